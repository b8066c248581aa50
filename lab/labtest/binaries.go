package labtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
)

var (
	labBinary  = sync.OnceValues(func() (string, error) { return binary("KUBEPIER_LAB_BIN", "lab", "kubepier-lab") })
	docsBinary = sync.OnceValues(func() (string, error) { return binary("KUBEPIER_DOCS_BIN", ".", "kubepier-docs") })
)

// LabBinary returns the path of kubepier-lab: $KUBEPIER_LAB_BIN, or else the checkout's bin/kubepier-lab, freshly built.
func LabBinary(t testing.TB) string {
	t.Helper()
	path, err := labBinary()
	must(t, err)
	return path
}

// DocsBinary returns the path of kubepier-docs: $KUBEPIER_DOCS_BIN, or else the checkout's bin/kubepier-docs, freshly built.
func DocsBinary(t testing.TB) string {
	t.Helper()
	path, err := docsBinary()
	must(t, err)
	return path
}

// Repo returns the root of the checkout, which is also the site of the shipped guides.
func Repo(t testing.TB) string {
	t.Helper()
	dir, err := repo()
	must(t, err)
	return dir
}

func repo() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "lab", "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.Join(err, errors.New("the working folder is not inside a checkout of kubepier-docs"))
}

func binary(variable, module, name string) (string, error) {
	if path := os.Getenv(variable); path != "" {
		return filepath.Abs(path)
	}
	root, err := repo()
	if err != nil {
		return "", err
	}
	path := filepath.Join(root, "bin", name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	// Packages are tested side by side: one links the program, and the others find it up to date.
	lock, err := os.Create(filepath.Join(root, "bin", "."+name+".lock"))
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", err
	}
	// Without debug information, the lab links in half the time.
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "./cmd/"+name)
	build.Dir = filepath.Join(root, module)
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, output)
	}
	return path, nil
}
