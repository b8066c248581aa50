// Package watch reports the files that change under a folder, a burst at a time.
//
// It watches folders and never files, so a save by rename is seen like any other.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is the pause that ends a burst: an editor's save is several events within a millisecond or two.
	quiet = 10 * time.Millisecond
	// patience is the longest that a burst may hold back its first change.
	patience = 250 * time.Millisecond
)

// Watcher watches one folder and those inside it.
type Watcher struct {
	dir     string
	wanted  func(name string) bool
	warn    func(error)
	events  *fsnotify.Watcher
	folders map[string]bool
	warned  bool
}

// New starts watching. Names are given from dir, with slashes; wanted chooses the files and folders that matter.
// warn is told when changes may go unseen.
func New(dir string, wanted func(name string) bool, warn func(error)) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, explain(err)
	}
	w := &Watcher{dir: dir, wanted: wanted, warn: warn, events: events, folders: map[string]bool{}}
	w.add(".")
	return w, nil
}

func explain(err error) error {
	advice := ""
	switch {
	case errors.Is(err, syscall.ENOSPC):
		advice = ": the system is out of file watches; raise the limit with `sudo sysctl fs.inotify.max_user_watches=524288`"
	case errors.Is(err, syscall.EMFILE):
		advice = ": raise the limit with `ulimit -n 65536`, or on Linux `sudo sysctl fs.inotify.max_user_instances=1024`"
	}
	return fmt.Errorf("some changes will not reload (%w)%s", err, advice)
}

func (w *Watcher) local(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

func (w *Watcher) add(folder string) {
	if err := w.events.Add(w.local(folder)); err != nil {
		if !errors.Is(err, fs.ErrNotExist) && !w.warned {
			w.warned = true
			w.warn(explain(err))
		}
		return
	}
	w.folders[folder] = true
	entries, _ := os.ReadDir(w.local(folder))
	for _, entry := range entries {
		if name := path.Join(folder, entry.Name()); entry.IsDir() && w.wanted(name) {
			w.add(name)
		}
	}
}

// Run calls changed with the names of each burst until ctx ends, and then stops watching. A name may be a folder,
// which stands for all that is or was in it; "." stands for everything.
func (w *Watcher) Run(ctx context.Context, changed func(names []string)) {
	defer w.events.Close()
	pending := map[string]bool{}
	var due <-chan time.Time
	var deadline time.Time
	note := func(name string) {
		if len(pending) == 0 {
			deadline = time.Now().Add(patience)
		}
		pending[name], due = true, time.After(min(quiet, time.Until(deadline)))
	}
	for {
		select {
		case <-ctx.Done():
			return
		case event := <-w.events.Events:
			name, err := filepath.Rel(w.dir, event.Name)
			if name = filepath.ToSlash(name); err == nil && w.wanted(name) {
				note(name)
			}
		case <-w.events.Errors: // events were lost
			note(".")
		case <-due:
			names := slices.Sorted(maps.Keys(pending))
			clear(pending)
			// Watch first: what is written to a new folder before that, the caller is about to read.
			w.follow(names)
			changed(names)
		}
	}
}

// follow moves the watches after folders that came, left or were renamed.
func (w *Watcher) follow(names []string) {
	for _, name := range names {
		if !w.folders[name] {
			continue
		}
		for folder := range w.folders {
			if name == "." || folder == name || strings.HasPrefix(folder, name+"/") {
				_ = w.events.Remove(w.local(folder)) // a folder that is gone has lost its watch already
				delete(w.folders, folder)
			}
		}
	}
	for _, name := range names {
		if info, err := os.Stat(w.local(name)); err == nil && info.IsDir() && !w.folders[name] && !isLink(w.local(name), name) {
			w.add(name)
		}
	}
}

// isLink reports whether a folder inside the watched one is a link, whose target has a watch of its own.
func isLink(local, name string) bool {
	_, err := os.Readlink(local)
	return err == nil && name != "."
}
