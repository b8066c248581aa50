package publish

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"kubepier-docs/internal/site"
)

const (
	// manifestFile lists what the last build wrote, one name a line.
	manifestFile  = ".kubepier-files"
	stagingFolder = ".kubepier-staging"
	// lockFile is held by the one build that may use the manifest and the staging folder.
	lockFile = ".kubepier-lock"
)

var errBusy = errors.New("another build is writing there: wait for it to end, or choose another --out")

// output is a folder that a site is written to. Files gather in a staging folder inside it, so on the same disk.
type output struct {
	named   string // as the user wrote it
	dir     string // its real path, to which a name can be joined
	root    *os.Root
	created bool
	unlock  func()
	earlier map[string]bool
	twins   []string // staged files that are there already, byte for byte, though no build wrote them

	folders sync.Map // that the staging folder is known to hold

	mu     sync.Mutex
	staged map[string]bool
}

func openOutput(named string) (*output, error) {
	dir := site.RealPath(named)
	_, missing := os.Stat(dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	unlock, err := lock(filepath.Join(dir, lockFile))
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	o := &output{named: named, dir: dir, root: root, created: missing != nil, unlock: unlock, earlier: map[string]bool{}, staged: map[string]bool{}}
	manifest, _ := root.ReadFile(manifestFile)
	for line := range strings.Lines(string(manifest)) {
		if name := strings.TrimRight(line, "\r\n"); fs.ValidPath(name) {
			o.earlier[name] = true
		}
	}
	if err := errors.Join(root.RemoveAll(stagingFolder), root.Mkdir(stagingFolder, 0o777)); err != nil {
		o.close()
		return nil, err
	}
	return o, nil
}

func (o *output) close() {
	_ = o.root.RemoveAll(stagingFolder)
	o.unlock()
	o.root.Close()
	if o.created {
		_ = os.Remove(o.dir) // only when a failed build left it empty
	}
}

func (o *output) stage(name string, content io.Reader) error {
	local, err := filepath.Localize(name)
	if err != nil || strings.Contains(name, "\n") {
		return fmt.Errorf("%q cannot be the name of a published file: rename its source", name)
	}
	// The staging folder is new, so it holds no link to guard against.
	if err := o.stageFolder(filepath.Dir(local)); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(o.dir, stagingFolder, local), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("two files need the address /%s, since this disk ignores capitals: rename one", name)
	} else if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	o.mu.Lock()
	o.staged[name] = true
	o.mu.Unlock()
	return errors.Join(err, file.Close())
}

func (o *output) stageAll(prefix string, files iter.Seq2[string, []byte]) error {
	for name, data := range files {
		if err := o.stage(prefix+name, bytes.NewReader(data)); err != nil {
			return err
		}
	}
	return nil
}

// stageFolder is os.MkdirAll, without asking the disk what is there.
func (o *output) stageFolder(local string) error {
	if _, known := o.folders.Load(local); known || local == "." {
		return nil
	}
	if err := o.stageFolder(filepath.Dir(local)); err != nil {
		return err
	}
	if err := os.Mkdir(filepath.Join(o.dir, stagingFolder, local), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	o.folders.Store(local, true)
	return nil
}

// commit moves the staged files into place.
func (o *output) commit() error {
	if err := o.checkRoom("."); err != nil {
		return err
	}
	for _, name := range o.twins {
		delete(o.staged, name)
	}
	// If the build is cut short from here on, the next one must still know every file as its own.
	both := maps.Clone(o.earlier)
	maps.Copy(both, o.staged)
	if err := o.writeManifest(both); err != nil {
		return err
	}
	for name := range o.earlier {
		if !o.staged[name] {
			o.removeStale(name)
		}
	}
	if err := o.leaveTwins(); err != nil {
		return err
	}
	if err := o.moveIn("."); err != nil {
		return err
	}
	return o.writeManifest(o.staged)
}

// leaveTwins keeps someone else's files theirs, so that no later build removes them.
func (o *output) leaveTwins() error {
	for _, name := range o.twins {
		if _, err := o.root.Lstat(name); err != nil {
			o.staged[name] = true // it was a stale file in other capitals, on a disk that ignores them
		} else if err := o.root.Remove(path.Join(stagingFolder, name)); err != nil {
			return err
		}
	}
	return nil
}

// checkRoom refuses to replace anything that no build wrote, and finds the twins.
func (o *output) checkRoom(folder string) error {
	entries, err := fs.ReadDir(o.root.FS(), path.Join(stagingFolder, folder))
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		present, statErr := o.root.Lstat(name)
		switch {
		case statErr != nil:
		case present.IsDir() && entry.IsDir():
			err = o.checkRoom(name)
		case o.isOurs(name):
		case o.isUnchanged(name):
			o.twins = append(o.twins, name)
		default:
			err = fmt.Errorf("%s is in the way, and no earlier build wrote it: move it, or choose another --out", filepath.Join(o.named, name))
		}
		if err != nil {
			break
		}
	}
	return err
}

// isOurs reports whether an earlier build wrote a file, or everything in a folder.
func (o *output) isOurs(name string) bool {
	return o.earlier[name] && !o.isFolder(name) || fs.WalkDir(o.root.FS(), name, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !o.earlier[name] {
			return fs.ErrExist
		}
		return err
	}) == nil
}

func (o *output) isFolder(name string) bool {
	info, err := o.root.Lstat(name)
	return err == nil && info.IsDir()
}

func (o *output) isUnchanged(name string) bool {
	present, err := o.root.ReadFile(name)
	staged, stagedErr := o.root.ReadFile(path.Join(stagingFolder, name))
	return err == nil && stagedErr == nil && bytes.Equal(present, staged)
}

// removeStale also removes the folders that the file leaves empty.
func (o *output) removeStale(name string) {
	for err := o.root.Remove(name); err == nil && path.Dir(name) != "."; err = o.root.Remove(name) {
		if name = path.Dir(name); !o.isFolder(name) {
			return
		}
	}
}

// moveIn moves a whole folder in one step where it is new.
func (o *output) moveIn(folder string) error {
	entries, err := fs.ReadDir(o.root.FS(), path.Join(stagingFolder, folder))
	for _, entry := range entries {
		if name := path.Join(folder, entry.Name()); entry.IsDir() && o.isFolder(name) {
			err = o.moveIn(name)
		} else {
			err = o.root.Rename(path.Join(stagingFolder, name), name)
		}
		if err != nil {
			break
		}
	}
	return err
}

func (o *output) writeManifest(names map[string]bool) error {
	const staged = manifestFile + ".new"
	if err := o.root.WriteFile(staged, []byte(strings.Join(slices.Sorted(maps.Keys(names)), "\n")+"\n"), 0o666); err != nil {
		return err
	}
	return o.root.Rename(staged, manifestFile)
}
