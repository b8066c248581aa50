package scenario

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestMistakesAboutAKubeletHaveTheirLine(t *testing.T) {
	steps := func(text string) string { return header + text + "\n- nodes: {kubelet: true}\n- expect: clear" }
	image := func(text string) string { return steps("- images:\n    web:1: " + text) }
	for text, want := range map[string]string{
		"images: {web: {}}\n" + header + "- expect: clear": "s.yaml:1: only a real kubelet acts out `images`",
		header + "- images: {web: {}}\n- expect: clear":    "s.yaml:5: only a real kubelet acts out `images`",
		steps("- nodes: {defaultBackOff: true}"):           "s.yaml:5: nodes: only a real kubelet backs off",
		steps("- nodes: {kubelet: true, count: 11}"):       "s.yaml:5: nodes: count is 11: a lab runs at most 10",
		steps("- images: {Web: {}}"):                       `s.yaml:5: images: "Web" is no image`,
		steps("- images: {web: {}, web:latest: {}}"):       "s.yaml:5: images: web and web:latest are one image",

		image("{exti: 1}"):                             `s.yaml:6: web:1 has no key "exti": did you mean "exit"?`,
		image("{exit: {after: 1s}}"):                   "s.yaml:6: web:1: `exit` needs a `code`",
		image("{exit: 256}"):                           "s.yaml:6: web:1: an exit code is from 0 to 255",
		image("{startup: 5}"):                          "s.yaml:6: startup takes a duration",
		image("{startup: -5s}"):                        "s.yaml:6: web:1: -5s is in the past",
		image("{memory: much}"):                        `s.yaml:6: web:1: "much" is no amount`,
		image("{serves: 0}"):                           "s.yaml:6: web:1: 0 is no port",
		image("{serves: [80, 80]}"):                    "s.yaml:6: web:1: port 80 is served twice",
		image("{serves: {port: 80, paths: {a: 200}}}"): "s.yaml:6: web:1: `a: 200` is no path",
		image("{ignoreSIGTERM: true, shutdown: 1s}"):   "s.yaml:6: web:1: what ignores SIGTERM has no `shutdown`",
		image("{pull: {unlessSecret: true}}"):          "s.yaml:6: web:1: `unlessSecret` needs the `error`",

		steps("- apply: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{livenessProbe: {tcpSocket: {host: localhost}}}]}}"): "s.yaml:5: the lab dials only a Pod's own address",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestTheManualsImagesParse(t *testing.T) {
	manual, err := os.ReadFile("../../docs/write/scenarios.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)```yaml\n(images:.*?)```").FindSubmatch(manual)[1]
	s, err := parse("version: 1\nshows: Something.\n" + string(example) + "  - expect: clear")
	if err != nil || len(s.Images) == 0 {
		t.Errorf("got %v, with images %v", err, s.Images)
	}
}
