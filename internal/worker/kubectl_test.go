package worker

import (
	"bytes"
	"io"
	"runtime"
	"testing"
	"weak"
)

func TestACommandsOutputIsNotKept(t *testing.T) {
	job, out := newJob("kubectl config current-context"), &bytes.Buffer{}
	if code := newRunner(text("")).execute(&job, job.Pipelines[0].Kubectl, out, io.Discard); code != 0 || out.Len() == 0 {
		t.Fatalf("exit code %d, output %q", code, out)
	}
	kept := weak.Make(out)
	runtime.GC()
	if kept.Value() != nil {
		t.Error("the output is still reachable, so a warm worker grows with each check")
	}
}
