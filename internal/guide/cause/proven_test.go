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

// A live page asks, for the built-in guides too, which variables steer its rules.
func TestLazyRulesNameWhatTheyReadBeforeTheyRun(t *testing.T) {
	rules, _ := ParseProven("causes.yaml", "let:\n  chosen: vars.CONTAINER\ncauses:\n  - {id: a, when: \"chosen == word('none')\"}\n")
	if vars := rules.VarsRead(); len(vars) != 1 || vars[0].Name != "CONTAINER" {
		t.Errorf("they read the variables %v", vars)
	}
	if words := rules.Words(); len(words) != 1 || words[0].Name != "none" {
		t.Errorf("they use the words %v", words)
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

func TestNoDecodingStandsInForWhatIsNotAnObject(t *testing.T) {
	m := &meter{ctx: t.Context(), decodings: NewDecodings()}
	if _, err := m.pod(map[string]any(nil)); err != nil {
		t.Fatal(err)
	}
	if _, err := m.pod("web"); err == nil {
		t.Error("a text passed for a Pod")
	}
}

// Else each Pod of a scan could leave behind as much as one evaluation may build.
func TestADecodingIsNotRememberedWithARulesLargeWork(t *testing.T) {
	for object, want := range map[string]int{"target": 1, "{'metadata': {'name': m}}": 0, "{'unknown': m}": 0} {
		decodings := NewDecodings()
		rules := mustParse(t, bulky+"symptom: \"controller("+object+").name == ''\"\n")
		if _, err := rules.Begin(t.Context(), &world{}, Subject{Target: pod(t), Decodings: decodings}).Symptom(); err != nil {
			t.Fatal(err)
		}
		if got := decodings.recent.Len(); got != want {
			t.Errorf("of %s, %d decodings are kept, want %d", object, got, want)
		}
	}
}
