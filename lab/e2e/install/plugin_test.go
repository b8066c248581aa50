//go:build install

package install_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
)

// testPlugin renames the program as the manual says, so that nothing called kubepier-docs is left to run.
func testPlugin(t *testing.T, binary string) {
	bin := filepath.Dir(binary)
	sitetest.Must(t, os.Rename(binary, filepath.Join(bin, "kubectl-kubepier")))
	sitetest.Must(t, os.Symlink("kubectl-kubepier", filepath.Join(bin, "kubectl_complete-kubepier")))
	lab := shared.Get(t)
	plugin := besideALab(t, lab, filepath.Join(lab.BinDir(), "kubectl"), "kubepier")
	plugin.env = append(plugin.env, "PATH="+bin+string(os.PathListSeparator)+lab.BinDir())

	plugin.works(t)
	t.Run("help", plugin.helpNamesThePlugin)
	t.Run("hints", plugin.hintsNameThePlugin)
	t.Run("copied line", plugin.copiedLineRuns)
	t.Run("completion", plugin.kubectlCompletes)
}

var ownName = regexp.MustCompile(`kubepier-docs (build|serve|check|record|init|new|translations|rbac|version|completion|help|\[)`)

func namesThePlugin(t *testing.T, text string, parts ...string) {
	t.Helper()
	labtest.Holds(t, text, parts...)
	if found := ownName.FindString(text); found != "" {
		t.Errorf("%q cannot be typed, in\n%s", found, text)
	}
}

func (i installed) helpNamesThePlugin(t *testing.T) {
	help := i.run(t, 0, "--help")
	namesThePlugin(t, help, "kubectl kubepier [command]")
	commands := regexp.MustCompile(`(?m)^  (\w+)  +[A-Z]`).FindAllStringSubmatch(help, -1)
	if len(commands) < 9 {
		t.Fatalf("the help lists only %q", commands)
	}
	for _, command := range commands {
		namesThePlugin(t, i.run(t, 0, command[1], "--help"), "Usage:\n  kubectl kubepier "+command[1])
	}
	labtest.Holds(t, i.run(t, 0, "help", "check"), "\n  kubectl kubepier check deploy/web -n loja\n")
}

func (i installed) hintsNameThePlugin(t *testing.T) {
	namesThePlugin(t, i.run(t, 2, "chekc"), `unknown command "chekc" for "kubectl kubepier"`)
	namesThePlugin(t, i.run(t, 2, "check", "--nonsense"), "see kubectl kubepier check --help")
	namesThePlugin(t, i.run(t, 2, "new", "a-guide"), "`kubectl kubepier init DIR`")
	namesThePlugin(t, i.run(t, 2, "translations", "--accept", "es/pod-pending"), "`kubectl kubepier init --from-builtin DIR`")
	site := t.TempDir()
	namesThePlugin(t, i.run(t, 0, "init", site), "`kubectl kubepier serve`")
	namesThePlugin(t, i.run(t, 0, "translations", "--source", site), "`kubectl kubepier new GUIDE --lang LANG`")
	namesThePlugin(t, i.run(t, 3, "check", "pod-pending", "relatorios", "-n", "loja", "--as", "nobody"), "“kubectl kubepier rbac”")
}

func (i installed) copiedLineRuns(t *testing.T) {
	scan := i.run(t, 1, "check", "-n", "loja")
	line := regexp.MustCompile(`kubectl kubepier (check .*)`).FindStringSubmatch(scan)
	if line == nil {
		t.Fatalf("the scan offers no command:\n%s", scan)
	}
	labtest.Holds(t, i.run(t, 1, strings.Fields(line[1])...), "(insufficient-resources)", "kubectl kubepier show ")
}

func (i installed) kubectlCompletes(t *testing.T) {
	kubectl := installed{words: []string{i.words[0], "__complete", "kubepier"}, env: i.env}
	for typed, want := range map[string]string{
		"ch":                           "check",
		"check pod-p":                  "pod-pending",
		"check -n lo":                  "loja",
		"check -n loja pod-pending re": "relatorios",
	} {
		printed := labtest.Run(t, kubectl.command(t, strings.Fields(typed)...))
		if !slices.Contains(strings.Fields(printed.Stdout), want) {
			t.Errorf("%q: want %s, got %+v", typed, want, printed)
		}
	}
}
