package site

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// RealPath returns where a path leads once its missing folders are made: absolute, and with no link in it.
func RealPath(name string) string {
	// Elsewhere than on Windows, ".." climbs from where a link leads, so the path must not be cleaned first.
	if runtime.GOOS == "windows" {
		name, _ = filepath.Abs(name)
	} else if !filepath.IsAbs(name) {
		current, _ := os.Getwd()
		name = current + "/" + name
	}
	parent, last := filepath.Split(strings.TrimRight(name, string(filepath.Separator)))
	if last == "" {
		return filepath.Clean(name)
	}
	name = filepath.Join(RealPath(parent), last)
	resolved, _ := filepath.EvalSymlinks(name)
	return cmp.Or(resolved, name)
}

// IsWithin reports whether name is folder or lies in it, by whatever links. Neither need exist yet.
func IsWithin(name, folder string) bool {
	name, folder = RealPath(name), RealPath(folder)
	wanted, _ := os.Stat(folder)
	for ; name != folder; name = filepath.Dir(name) {
		// A file system may ignore case.
		if info, _ := os.Stat(name); os.SameFile(info, wanted) {
			return true
		}
		if filepath.Dir(name) == name {
			return false
		}
	}
	return true
}
