package scenario

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const header = "version: 1\nshows: Something.\ntarget: pod/web\nsteps:\n"

func parse(text string) (*Scenario, error) {
	s := &Scenario{File: "s.yaml"}
	return s, s.parse([]byte(text))
}

func TestMistakesHaveTheirLine(t *testing.T) {
	steps := func(text string) string { return header + text + "\n- expect: clear" }
	for text, want := range map[string]string{
		"":                                  "s.yaml:1: this lab reads version 1",
		"version: 1\nsteps: [expect: ran]":  "s.yaml:1: say in a sentence",
		"version: 1\nshwos: x":              `s.yaml:2: a scenario has no key "shwos": did you mean "shows"?`,
		"version: 1\ntarget: pod web":       `s.yaml:2: target: "pod web" names no object`,
		"version: 1\nneeds: latest":         `s.yaml:2: needs: "latest" is no release of Kubernetes`,
		"version: 1\ndemo: perhaps":         "s.yaml:2: demo takes true or false",
		header + "- age: 7m":                "s.yaml:4: the scenario asserts nothing",
		header + "- expect: ran\n- fix: a":  "s.yaml:6: nothing checks what this fix does",
		steps("- wiat: Ready"):              `s.yaml:5: there is no step "wiat": did you mean "wait"?`,
		steps("- wait:\n  phase: Running"):  "s.yaml:5: a step has one key",
		steps("- wait:\n    fase: Running"): `s.yaml:6: wait has no key "fase"`,
		steps("- wait: {until: a ==}"):      "s.yaml:5: until: Syntax error",
		steps("- age: soon"):                `s.yaml:5: age: "soon" is no duration`,
		steps("- nodes: {cpu: many}"):       `s.yaml:5: nodes: cpu is "many"`,
		steps("- nodes: {taints: spot}"):    `s.yaml:5: nodes: "spot" is no taint`,
		steps("- apply: {kind: Pod}"):       "s.yaml:5: apply: an object needs apiVersion",
		steps("- apply: pod.yaml"):          "s.yaml:5: apply takes a mapping",
		steps("- kubectl: get 'pods"):       "s.yaml:5: kubectl: write kubectl's arguments",
		steps("- expect: fine"):             `s.yaml:5: expect: there is no verdict "fine"`,
		steps("- expect: {record: after}"):  "s.yaml:5: only a scenario with `record: true`",

		steps("- expect: {evidence: {a: b}}"):                 "s.yaml:5: expect: evidence is asked of \"a\"",
		steps("- event: {reason: A, message: b}"):             "s.yaml:5: this step plays a component's part",
		steps("- status: {patch: {phase: Failed}}"):           "s.yaml:5: this step plays a component's part",
		"version: 1\nshows: x\nsteps: [age: 1m, expect: ran]": "s.yaml:3: age names no object",

		steps("- expect: {fixes: {a: {then: [age: 1m]}}}"):                                     "s.yaml:5: a: nothing checks where this fix leads",
		steps("- expect: {fixes: {a: {then: [wiat: Ready]}}}"):                                 `s.yaml:5: there is no step "wiat"`,
		steps("- expect: {fixes: {a: {then: [expect: {fixes: {b: {}}}]}}}"):                    "s.yaml:5: a: an `expect` in `then` starts no trials",
		steps("- expect: {fixes: {a: {then: [event: {reason: A, message: b}, expect: ran]}}}"): "s.yaml:5: this step plays a component's part",
		"owners: [Statefulset]\n" + steps(""):                                                  `s.yaml:1: owners: a Deployment cannot be staged as "Statefulset": did you mean "StatefulSet"?`,
		"owners: [{kind: Deployment, cause: a}]\n" + steps(""):                                 "s.yaml:1: owners: the Deployment is the scenario itself",
		"owners: [Job]\n" + steps(""):                                                          "s.yaml:1: owners: no `expect` has `causes`",
		"owners: [Job]\n" + steps("- expect: {causes: a}"):                                     "s.yaml:1: owners: apply one Deployment before line 6",

		steps("- apply: {apiVersion: v, kind: K, metadata: {name: a}, webhooks: [{clientConfig: {service: {name: a}}}]}"): "s.yaml:5: apply: the lab dials only loopback",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestTheManualsExampleParsesAsWindowsSavesIt(t *testing.T) {
	manual, err := os.ReadFile("../../docs/write/scenarios.md")
	if err != nil {
		t.Fatal(err)
	}
	example := string(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(manual)[1])
	s, err := parse("\ufeff" + strings.ReplaceAll(example, "\n", "\r\n"))
	if err != nil || len(s.steps) != 7 || s.Target.Labels != "app=web" {
		t.Errorf("got %+v, %v", s, err)
	}
	for name := range actions() {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("the manual does not describe the step %s", name)
		}
	}
}

func TestLoadChoosesByGuideNameAndPattern(t *testing.T) {
	site := t.TempDir()
	for _, id := range []string{"pods/scenarios/one", "pods/scenarios/two", "team/db/scenarios/one", "pods/causes"} {
		file := filepath.Join(site, "checks", id+".yaml")
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(header+"- expect: clear"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for patterns, want := range map[string]string{
		"":                 "pods/one pods/two team/db/one",
		"team/db pods/t*":  "team/db/one pods/two",
		"pods/two pods":    "pods/two pods/one",
		"pods/one pods/on": `there is no scenario "pods/on": did you mean "pods/one"?`,
	} {
		scenarios, err := Load(site, strings.Fields(patterns)...)
		var got []string
		for _, s := range scenarios {
			got = append(got, s.ID())
		}
		if err != nil {
			got = append(got, err.Error())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %s", patterns, got, want)
		}
	}
}
