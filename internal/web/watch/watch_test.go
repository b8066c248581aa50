package watch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"kubepier-docs/internal/testutil/sitetest"
)

func everything(string) bool { return true }

// fewWatches is a system that has only so many left.
type fewWatches int

func (*fewWatches) Remove(string) error { return nil }

func (left *fewWatches) Add(string) error {
	if *left--; *left < 0 {
		return syscall.ENOSPC
	}
	return nil
}

func TestRunningOutOfWatchesIsSaidOnceWithTheCure(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a", "b", "c"} {
		sitetest.Must(t, os.Mkdir(filepath.Join(dir, name), 0o777))
	}
	var warnings []string
	f := newFolders(dir, new(fewWatches(2)), everything, func(err error) { warnings = append(warnings, err.Error()) })
	if len(warnings) != 1 || !strings.Contains(warnings[0], "sysctl fs.inotify.max_user_watches=") || len(f.watched) != 2 {
		t.Errorf("%d watches, and the warnings %q", len(f.watched), warnings)
	}
}

func TestAFolderThatMovesWhileItsNewParentIsReadStaysWatched(t *testing.T) {
	dir := t.TempDir()
	sitetest.Must(t, os.Mkdir(filepath.Join(dir, "old"), 0o777))
	w, err := New(dir, everything, func(err error) { t.Error(err) })
	sitetest.Must(t, err)
	sitetest.Must(t, os.Mkdir(filepath.Join(dir, "parent"), 0o777))
	sitetest.Must(t, os.MkdirAll(filepath.Join(dir, "old", "inner"), 0o777))
	w.folders.follow([]string{"old/inner"})
	sitetest.Must(t, os.Rename(filepath.Join(dir, "old"), filepath.Join(dir, "parent", "new")))
	w.folders.follow([]string{"parent"})
	w.folders.follow([]string{"old"})
	defer w.events.Close()

	sitetest.Must(t, os.WriteFile(filepath.Join(dir, "parent", "new", "inner", "a"), nil, 0o666))
	for timeout := time.After(time.Minute); ; {
		select {
		case event := <-w.events.Events:
			if strings.HasSuffix(filepath.ToSlash(event.Name), "parent/new/inner/a") {
				return
			}
		case <-timeout:
			t.Fatalf("no event; watching %q", slices.Sorted(slices.Values(w.events.WatchList())))
		}
	}
}

func TestChmodIsNoChange(t *testing.T) {
	dir := t.TempDir()
	sitetest.Must(t, os.WriteFile(filepath.Join(dir, "a"), []byte("text"), 0o666))
	w, err := New(dir, everything, func(err error) { t.Error(err) })
	sitetest.Must(t, err)
	sitetest.Must(t, os.Chmod(filepath.Join(dir, "a"), 0o600))
	sitetest.Must(t, os.WriteFile(filepath.Join(dir, "b"), []byte("text"), 0o666))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	w.Run(ctx, func(names []string) {
		if stop(); !slices.Equal(names, []string{"b"}) {
			t.Errorf("changed: %q", names)
		}
	})
}

func TestHalfASaveIsWaitedFor(t *testing.T) {
	w := &Watcher{folders: &folders{dir: t.TempDir()}}
	sitetest.Must(t, os.WriteFile(w.folders.local("written"), []byte("text"), 0o666))
	sitetest.Must(t, os.WriteFile(w.folders.local("emptied"), nil, 0o666))
	for names, want := range map[string]bool{"written": false, "gone written": false, ".": false, "gone": true, "emptied written": true} {
		if got := w.midSave(strings.Fields(names)); got != want {
			t.Errorf("%s: got %v", names, got)
		}
	}
}
