//go:build install

package install_test

import (
	"debug/buildinfo"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"kubepier-docs/internal/kube/worker"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
)

const host = runtime.GOOS + "/" + runtime.GOARCH

// unpacked copies the product's source to a folder that git does not know.
func unpacked(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	tool(t, labtest.Repo(t), nil, "cp", "-R", "Makefile", "go.mod", "go.sum", "embed.go", "demo.zip", "kubepier.yaml", "translations.lock",
		"checks", "cmd", "content", "hack", "internal", "schemas", "themes", dir)
	return dir
}

// goInstall asks for Go's default stamping, whatever the machine's GOFLAGS say.
func goInstall(t *testing.T, source string) (binary string) {
	t.Helper()
	bin := t.TempDir()
	tool(t, source, []string{"GOBIN=" + bin}, "go", "install", "-buildvcs=auto", "./cmd/kubepier-docs")
	return filepath.Join(bin, "kubepier-docs")
}

func wantVersion(t *testing.T, binary, version string) {
	t.Helper()
	got := installed{words: []string{binary}, env: []string{}}.run(t, 0, "version")
	if want := fmt.Sprintf("kubepier-docs %s\nkubectl %s\n%s %s\n", version, worker.KubectlVersion, runtime.Version(), host); got != want {
		t.Errorf("version: got\n%swant\n%s", got, want)
	}
}

// commit makes a clone of an unpacked source, at a tag.
func commit(t *testing.T, source, tag string) {
	t.Helper()
	env := []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	for _, args := range []string{"init", "add .", "-c user.name=test -c user.email=test@example.com commit -m source", "tag " + tag} {
		tool(t, source, env, "git", strings.Fields(args)...)
	}
}

func TestGoInstall(t *testing.T) {
	source := unpacked(t)
	wantVersion(t, goInstall(t, source), "(devel)")

	commit(t, source, "v1.2.3")
	binary := goInstall(t, source)
	sitetest.Must(t, os.RemoveAll(source))
	wantVersion(t, binary, "v1.2.3")
	besideALab(t, shared.Get(t), binary).works(t)
}

func TestMakeDist(t *testing.T) {
	source, dist, bin := unpacked(t), t.TempDir(), t.TempDir()
	// Go's own stamp ignores a tag that is no module version, so this one can only come from the linker's flag.
	const version = "2026.1"
	labtest.Holds(t, tool(t, source, nil, "make", "--dry-run", "dist"), `-version "devel"`)
	commit(t, source, version)
	tool(t, source, nil, "make", "dist", "TARGETS="+host, "DIST="+dist)
	sitetest.Must(t, os.RemoveAll(source))

	archive := fmt.Sprintf("kubepier-docs_%s_%s_%s.tar.gz", version, runtime.GOOS, runtime.GOARCH)
	labtest.Holds(t, tool(t, dist, []string{"LC_ALL=C"}, "sha256sum", "--strict", "-c", "checksums.txt"), archive+": OK")
	tool(t, bin, nil, "tar", "-xzf", filepath.Join(dist, archive))
	binary := filepath.Join(bin, "kubepier-docs")
	wantVersion(t, binary, version)
	wantNotices(t, binary, filepath.Join(bin, "THIRD-PARTY-NOTICES.txt"))
	if runtime.GOOS == "linux" {
		wantStatic(t, binary)
	}
	t.Run("by its own name", func(t *testing.T) { besideALab(t, shared.Get(t), binary).works(t) })
	t.Run("as a plugin", func(t *testing.T) { testPlugin(t, binary) })
}

// wantNotices takes the list of modules from the program itself, where the linker wrote it.
func wantNotices(t *testing.T, binary, file string) {
	t.Helper()
	built, err := buildinfo.ReadFile(binary)
	sitetest.Must(t, err)
	notices, err := os.ReadFile(file)
	sitetest.Must(t, err)
	wanted := []string{"\nGo " + built.GoVersion + ": LICENSE\n", "\nk8s.io/kubectl v", "Apache License", ": NOTICE\n"}
	for _, module := range built.Deps {
		wanted = append(wanted, "\n"+module.Path+" "+module.Version+": ")
	}
	for _, want := range wanted {
		if !strings.Contains(string(notices), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
}

func wantStatic(t *testing.T, binary string) {
	t.Helper()
	file, err := elf.Open(binary)
	sitetest.Must(t, err)
	defer file.Close()
	if slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP || p.Type == elf.PT_DYNAMIC }) {
		t.Error("the program is linked dynamically")
	}
}
