package cause

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// ParseProven takes this on trust.
func TestEveryShippedExpressionCompilesOnItsOwn(t *testing.T) {
	files, _ := filepath.Glob("../../../checks/*/causes.yaml")
	if len(files) == 0 {
		t.Fatal("there are no shipped rules")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		whole, problems := Parse(file, string(text))
		lazy, _ := ParseProven(file, string(text))
		if len(problems) > 0 || !lazy.isLazy || len(lazy.expressions) != len(whole.expressions) {
			t.Fatalf("%s: lazy is %t, with %d of %d expressions: %v", file, lazy.isLazy, len(lazy.expressions), len(whole.expressions), problems)
		}
		for i, x := range slices.Backward(lazy.expressions) {
			if _, err := lazy.analysis().programs[x](); err != nil || !slices.Equal(x.uses, whole.expressions[i].uses) {
				t.Errorf("%s:%d uses %v: %v", file, x.Line, x.uses, err)
			}
		}
	}
}

func TestARememberedDecodingCostsWhatTheFirstDid(t *testing.T) {
	m := &meter{ctx: t.Context(), decodings: NewDecodings()}
	pod := map[string]any{"spec": map[string]any{"containers": []any{map[string]any{"name": "app"}}}}
	first, _ := m.pod(pod)
	steps := m.total.steps
	if second, err := m.pod(pod); err != nil || second != first || m.total.steps != 2*steps {
		t.Errorf("%d steps, and then %d in all: %v", steps, m.total.steps, err)
	}
	if other, _ := m.pod(map[string]any{}); len(other.Spec.Containers) > 0 {
		t.Error("another object has the first one's containers")
	}
}
