// Command dist builds the release archives and their checksums. `make dist` runs it, from the root of the source.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"kubepier-docs/internal/report/program"
)

const mainPackage = "./cmd/kubepier-docs"

var (
	versionText = regexp.MustCompile(`^[\w.+-]+$`)
	targetText  = regexp.MustCompile(`^\w+/\w+$`)
)

func main() {
	version := flag.String("version", "", "what the program's version command prints")
	out := flag.String("out", "", "the folder to write to")
	flag.Parse()
	if err := release(*out, *version, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func release(out, version string, targets []string) error {
	if err := validate(version, targets); err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	// An earlier list would no longer be true of a release that is cut short.
	checksums := filepath.Join(out, "checksums.txt")
	if err := os.Remove(checksums); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	var sums []byte
	for _, target := range targets {
		name, sum, err := archive(out, version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		fmt.Println(filepath.Join(out, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sum, name)
	}
	return os.WriteFile(checksums, sums, 0o666)
}

func validate(version string, targets []string) error {
	if !versionText.MatchString(version) {
		return fmt.Errorf("%q cannot be part of a file's name: write a version such as v1.2.0", version)
	}
	if len(targets) == 0 {
		return errors.New("there is no target: write one such as linux/amd64")
	}
	for _, target := range targets {
		if !targetText.MatchString(target) {
			return fmt.Errorf("%q is no target: write SYSTEM/ARCHITECTURE, such as linux/amd64, with spaces between several", target)
		}
	}
	return nil
}

// archive writes one target's archive, and returns its name and SHA-256.
func archive(out, version, target string) (name string, sum []byte, err error) {
	system, architecture, _ := strings.Cut(target, "/")
	env := environment(system, architecture)
	licences, err := notices(".", mainPackage, env)
	if err != nil {
		return "", nil, err
	}
	binary, err := compile(version, env)
	if err != nil {
		return "", nil, err
	}
	inside, extension, pack := program.Product, ".tar.gz", writeTarGz
	if system == "windows" {
		inside, extension, pack = program.Product+".exe", ".zip", writeZip
	}
	name = strings.Join([]string{program.Product, version, system, architecture}, "_") + extension
	file, err := os.Create(filepath.Join(out, name))
	if err != nil {
		return "", nil, err
	}
	hash := sha256.New()
	err = errors.Join(pack(io.MultiWriter(file, hash), entry{inside, 0o755, binary}, entry{noticesFile, 0o644, licences}), file.Close())
	return name, hash.Sum(nil), err
}

func environment(system, architecture string) []string {
	return append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
}

func compile(version string, env []string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "kubepier-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, program.Product)
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w -X kubepier-docs/internal/cli.version="+version,
		"-o", binary, mainPackage)
	build.Env, build.Stderr = env, os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}
