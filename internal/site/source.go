package site

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	kubepierdocs "kubepier-docs"
	"kubepier-docs/internal/guide/source"
)

// ConfigFile is the name of a site's optional configuration.
const ConfigFile = "kubepier.yaml"

// Source is where a site's files are.
type Source struct {
	FS  fs.FS
	Dir string // the absolute folder; "" for the guides built into the program
	// Root is the open folder, through which no link leads outside; nil for the built-in guides.
	Root *os.Root
	// Warnings tell of a file that was passed over in choosing the built-in guides.
	Warnings source.Problems
}

// Builtin returns the guides built into the program.
func Builtin() Source { return Source{FS: kubepierdocs.Site} }

// Open chooses the site: dir if given, else the Nearest, else the built-in guides.
func Open(dir string) (Source, error) {
	if dir == "" {
		if dir = Nearest(); dir == "" {
			return builtinUnlessMeant()
		}
	}
	absolute, err := absolutePath(dir)
	if err != nil {
		return Source{}, err
	}
	root, err := os.OpenRoot(absolute)
	if err != nil {
		return Source{}, fmt.Errorf("cannot open the site %s (%w): name the folder that holds content/", dir, source.WithoutPath(err))
	}
	return Source{FS: root.FS(), Dir: absolute, Root: root}, nil
}

// Nearest returns the relative path of the nearest folder, from the current one up, that holds kubepier.yaml; "" if none does.
// It does not climb into a shared folder such as /tmp, where anyone could have put one.
func Nearest() string {
	var below fs.FileInfo
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		folder, err := os.Stat(dir)
		if err != nil || below != nil && (os.SameFile(folder, below) || folder.Mode()&fs.ModeSticky != 0) {
			return ""
		}
		if _, err := os.Lstat(filepath.Join(dir, ConfigFile)); err == nil {
			return dir
		}
		// A misnamed configuration shows that this folder was meant.
		if len(misnamedConfig(dir)) > 0 {
			return ""
		}
		below = folder
	}
}

func misnamedConfig(dir string) source.Problems {
	return Misnamed(os.DirFS(dir)).Where(func(p source.Problem) bool { return meantAtRoot(p.File) == ConfigFile })
}

// builtinUnlessMeant refuses to answer with other guides in a site whose configuration is only misnamed.
func builtinUnlessMeant() (Source, error) {
	from := Builtin()
	from.Warnings = misnamedConfig(".")
	if _, err := os.Stat("content"); err == nil && len(from.Warnings) > 0 {
		return Source{}, from.Warnings[0]
	}
	return from, nil
}

// String says which site this is.
func (s Source) String() string {
	if s.Dir == "" {
		return "the built-in guides"
	}
	return "the site in " + s.Dir
}

// absolutePath climbs from where the current folder really is, which $PWD may name through a link.
func absolutePath(dir string) (string, error) {
	if filepath.Base(dir) != ".." || filepath.IsAbs(dir) {
		return filepath.Abs(dir)
	}
	current, err := os.Getwd()
	if err == nil {
		current, err = filepath.EvalSymlinks(current)
	}
	return filepath.Join(current, dir), err
}
