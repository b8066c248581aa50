//go:build linux

package kubelet_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/kubelet/behavior"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

// kubelets returns the folders in /proc of the kubelets that were given a path in dir.
func kubelets(dir string) (found []string) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if args, _ := os.ReadFile(file); strings.HasPrefix(string(args), "kubelet\x00"+dir+"/") {
			found = append(found, filepath.Dir(file))
		}
	}
	return found
}

func TestARealKubeletLivesBesideKwokUntilTheReset(t *testing.T) {
	lab := shared.Get(t)
	lab.SetImages(t, map[string]behavior.Image{"crash:1": {Exit: behavior.Exit{Code: new(int32(1))}}})
	lab.Steps(t, "shop", `
- nodes:
  - {name: simulated}
  - {name: real, kubelet: true, defaultBackOff: true, cpu: 1500m, memory: 2Gi, pods: 9, labels: {pool: a}, taints: "spot:PreferNoSchedule"}`)
	shows(t, lab, "describe node real", "kubernetes.io/hostname=real", "pool=a", "Taints: spot:PreferNoSchedule", "InternalIP: 127.0.0.1",
		"Allocatable: cpu: 1500m ephemeral-storage: 100Gi memory: 2Gi pods: 9", "containerd://2.2.0")
	shows(t, lab, "get node real", "real Ready <none> 12d v1.37")
	lab.Apply(t, "shop", pod("simulated", "image: crash:1", "nodeName: simulated")+pod("crash", "image: crash:1", "nodeName: real")+
		pod("web", "image: web:1", "nodeName: real"))
	reports(t, lab, "simulated", "ready:true", "podIP:10.244.")
	reports(t, lab, "web", "ready:true")
	if err := lab.Hold(t.Context(), stage.Ref{Resource: "pod", Namespace: "shop", Name: "web"}); err == nil {
		t.Error("a Pod of a real kubelet was held")
	}

	t.Run("Kubernetes' back-off", func(t *testing.T) {
		// The status names the back-off only if the Pod is synced during it, as it is when it changes.
		tick := 0
		labtest.Eventually(t, func(context.Context) error {
			tick++
			status := lab.Kubectl(t, "annotate", "-n", "shop", "pod/crash", "--overwrite", "tick="+strconv.Itoa(tick), "-o", "jsonpath={.status}")
			if !strings.Contains(status, "0s restarting failed container") {
				return fmt.Errorf("no back-off of 10 s or more in %s", status)
			}
			return nil
		})
	})
	t.Run("off and on", func(t *testing.T) {
		lab.Steps(t, "shop", `
- age: {object: pod/web, by: 3d}
- nodeOff: real
- wait: {object: pod/web, condition: Ready=False}
- kubectl: delete pod crash --wait=false
- wait: {object: node/real, condition: Ready=Unknown}
- wait: {object: pod/crash, until: has(object.metadata.deletionTimestamp)}
- nodeOn: real
- wait: {object: pod/crash, gone: true}
- kubectl: annotate pod web sync=now
- wait: {object: pod/web, condition: Ready}`)
	})
	t.Run("an aged Pod stays old", func(t *testing.T) {
		// The kubelet has just written this status, to make the Pod ready again.
		lab.Steps(t, "shop", `
- wait:
    object: pod/web
    until: >-
      [object.status.startTime, object.status.containerStatuses[0].state.running.startedAt].all(time,
        timestamp(time) - timestamp(object.metadata.creationTimestamp) < duration("1h"))`)
		shows(t, lab, "get pod web", "1/1 Running 0 3d")
	})

	if running := kubelets(lab.Dir); len(running) != 1 {
		t.Errorf("want one kubelet, got %v", running)
	}
	lab.Reset(t)
	if left := kubelets(lab.Dir); len(left) > 0 {
		t.Errorf("after the reset: %v", left)
	}
	lab.AddNodes(t, stage.Node{Name: "real"})
	lab.Apply(t, "shop", pod("crash", "image: crash:1", ""))
	reports(t, lab, "crash", "ready:true", "podIP:10.244.")
}

// A frozen kubelet cannot see its owner die, so it is the hardest case.
func TestAKubeletDiesWithTheLab(t *testing.T) {
	shared.Get(t).AddNodes(t, stage.Node{Kubelet: true}) // skips where none can run
	tmp := filepath.Join(t.TempDir(), strings.Repeat("longer-than-a-socket-path-", 4))
	sitetest.Must(t, os.Mkdir(tmp, 0o700))
	up := exec.CommandContext(t.Context(), labtest.LabBinary(t), "up", "--source", site, "unready/memory")
	up.Env, up.Stderr = []string{"TMPDIR=" + tmp}, os.Stderr
	stdout, err := up.StdoutPipe()
	sitetest.Must(t, err)
	sitetest.Must(t, up.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	sitetest.Must(t, err)
	running := kubelets(tmp)
	if len(running) != 1 {
		t.Fatalf("want one kubelet, got %v", running)
	}
	pid, err := strconv.Atoi(filepath.Base(running[0]))
	sitetest.Must(t, err)
	sitetest.Must(t, syscall.Kill(pid, syscall.SIGSTOP))
	sitetest.Must(t, up.Process.Kill())
	_ = up.Wait() // it was killed
	labtest.Eventually(t, func(context.Context) error {
		files, err := os.ReadDir(tmp)
		if left := kubelets(tmp); len(left)+len(files) > 0 {
			return fmt.Errorf("left: %v %v", left, files)
		}
		return err
	})
}

func TestWithoutUserNamespacesAScenarioIsSkippedExceptInCI(t *testing.T) {
	shared.Get(t).AddNodes(t, stage.Node{Kubelet: true}) // skips where the test cannot make its own namespace
	for ci, want := range map[string]struct {
		code int
		text string
	}{
		"":     {0, "skip  unready/memory (a real kubelet cannot run here: it needs Linux, and user namespaces"},
		"true": {1, "CI=true forbids a skip"},
	} {
		cmd := exec.CommandContext(t.Context(), labtest.LabBinary(t), "test", "--source", site, "--kubepier-docs", labtest.DocsBinary(t), "unready/memory")
		cmd.Env = []string{"TMPDIR=" + t.TempDir(), "CI=" + ci}
		// In a user namespace that maps no user, the kernel allows no further one.
		cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER}
		if got := labtest.Run(t, cmd); got.ExitCode != want.code || !strings.Contains(got.Stdout, want.text) {
			t.Errorf("CI=%s: got %+v, want %+v", ci, got, want)
		}
	}
}
