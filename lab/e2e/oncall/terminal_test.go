package oncall_test

import (
	"regexp"
	"strings"
	"testing"

	"kubepier-docs/lab/labtest"
)

func TestTheAnswerFitsATerminal(t *testing.T) {
	lab := shared.Get(t)
	lab.Stage(t, labtest.Repo(t), "pod-pending/story")
	me := reader(lab)

	for _, lang := range []string{"pt", "es", "ru", "en"} {
		for _, columns := range []string{"80", ""} {
			command := lab.Docs(t, lab.Reader, "check", "pod-pending", "relatorios", "-n", "loja", "--lang", lang)
			command.Env = append(command.Env, "COLUMNS="+columns)
			text := labtest.Run(t, command).Stdout
			labtest.Holds(t, text, "(insufficient-resources)", "--subresource=resize", "scheduler-message: ")
			if lines := strings.Count(text, "\n"); lines > 50 {
				t.Errorf("%d lines in %s, at %q columns:\n%s", lines, lang, columns, text)
			}
		}
	}

	short := me.run(t, 1, "check pod/relatorios -n loja --var REQUEST=2 --context lab").Stdout
	labtest.Holds(t, short, "Never fits: ", "Never lower a request without measuring", "{cpu: '2'}", "✗ placement: shows the problem")
	labtest.Lacks(t, short, "Full now", "kubepier-docs check", "Documented")
	whole := me.run(t, 1, "check pod/relatorios -n loja --verbose").Stdout
	labtest.Holds(t, whole, "Full now", "causes ruled out", "FailedScheduling", "Your cluster:", "Documented, with the problem:")
	labtest.Holds(t, me.run(t, 1, "check pod/relatorios -n loja --manual taints").Stdout, "get nodes -o", "EFFECT")
	me.scan(t, 1, "relatorios: problem insufficient-resources", "pod/relatorios -n loja")

	_, pointer, _ := strings.Cut(regexp.MustCompile(`kubepier-docs show .*`).FindString(short), " ")
	labtest.Holds(t, me.run(t, 0, strings.ReplaceAll(pointer, "'", "")).Stdout, "Full now", "kubectl --context lab -n loja patch pod relatorios")
}
