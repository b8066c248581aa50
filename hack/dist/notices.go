package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesFile = "THIRD-PARTY-NOTICES.txt"

var (
	licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying)([.-].+)?$`)
	noticeName  = regexp.MustCompile(`(?i)^(notices?|patents|copyright)(\.(txt|md))?$`)
)

func isLicence(name string) bool { return licenceName.MatchString(name) && path.Ext(name) != ".go" }
func isNotice(name string) bool  { return isLicence(name) || noticeName.MatchString(name) }

// linked is a package, as `go list` describes it.
type linked struct {
	Dir        string
	Module     *module
	EmbedFiles []string
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

// notices returns the licences and notices of all that a program links: those at the top of each module, those on the
// way down to each linked package, and those among the files that a package embeds, such as the theme's.
func notices(source, program string, env []string) ([]byte, error) {
	packages, err := linkedPackages(source, program, env)
	if err != nil {
		return nil, err
	}
	files := map[module][]string{}
	for _, p := range packages {
		found, err := p.noticeFiles()
		if err != nil {
			return nil, err
		}
		files[*p.Module] = append(files[*p.Module], found...)
	}
	// Many modules have the same text, which is written once under all their names.
	var texts []string
	holders := map[string][]string{}
	for _, m := range slices.SortedFunc(maps.Keys(files), func(a, b module) int { return cmp.Compare(a.Path, b.Path) }) {
		names := slices.Compact(slices.Sorted(slices.Values(files[m])))
		title := strings.TrimSpace(m.Path + " " + m.Version)
		if !m.Main && !slices.ContainsFunc(names, func(name string) bool { return path.Dir(name) == "." && isLicence(name) }) {
			return nil, fmt.Errorf("%s has no licence file in %s, so it cannot be shipped", title, m.Dir)
		}
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(m.Dir, name))
			if err != nil {
				return nil, err
			}
			text := string(data)
			if holders[text] == nil {
				texts = append(texts, text)
			}
			holders[text] = append(holders[text], title+": "+name)
		}
	}
	all, rule := []byte("This program holds the work of others. Each text below follows the names of the modules that carry it.\n"), strings.Repeat("=", 80)
	for _, text := range texts {
		all = fmt.Appendf(all, "\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, strings.Join(holders[text], "\n"), strings.TrimRight(text, "\r\n"))
	}
	return all, nil
}

// linkedPackages counts Go's own packages as one module.
func linkedPackages(source, program string, env []string) (packages []linked, err error) {
	ask := func(args ...string) ([]byte, error) {
		command := exec.Command("go", args...)
		command.Dir, command.Env, command.Stderr = source, env, os.Stderr
		return command.Output()
	}
	release, releaseErr := ask("env", "GOVERSION", "GOROOT")
	list, listErr := ask("list", "-deps", "-json=Dir,Module,EmbedFiles", program)
	if err := errors.Join(releaseErr, listErr); err != nil {
		return nil, fmt.Errorf("listing what %s links: %w", program, err)
	}
	version, root, _ := strings.Cut(strings.TrimSpace(string(release)), "\n")
	for decoder := json.NewDecoder(bytes.NewReader(list)); decoder.More(); {
		var p linked
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		p.Module = cmp.Or(p.Module, &module{Path: "Go", Version: version, Dir: root})
		packages = append(packages, p)
	}
	return packages, nil
}

// noticeFiles names them from the top of the package's module.
func (p linked) noticeFiles() (names []string, err error) {
	folder, err := filepath.Rel(p.Module.Dir, p.Dir)
	if err != nil {
		return nil, err
	}
	folder = filepath.ToSlash(folder)
	for _, name := range p.EmbedFiles {
		if isNotice(path.Base(name)) {
			names = append(names, path.Join(folder, name))
		}
	}
	for ; ; folder = path.Dir(folder) {
		entries, err := os.ReadDir(filepath.Join(p.Module.Dir, folder))
		for _, entry := range entries {
			if !entry.IsDir() && isNotice(entry.Name()) {
				names = append(names, path.Join(folder, entry.Name()))
			}
		}
		if err != nil || folder == "." {
			return names, err
		}
	}
}
