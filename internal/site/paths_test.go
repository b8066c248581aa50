package site_test

import (
	"testing"

	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
)

func TestIsWithin(t *testing.T) {
	top := sitetest.Folder(t, "-- manual/deep/a.md --\n-- other/b.md --\n")
	sitetest.Must(t, top.Root.Symlink("manual/deep", "in"))
	sitetest.Must(t, top.Root.Symlink("../other", "manual/out"))
	for _, c := range []struct {
		from, name, folder string
		want               bool
	}{
		{"", "manual", "manual/", true},
		{"", "manual/deep/a.md", top.Dir + "/manual", true},
		{"", "manual", "manual/deep", false},
		{"", "manual-2", "manual", false},
		{"", "other", "/", true},
		{"", "in/new/newer", "manual", true},
		{"", "manual/out/new", "manual", false},

		// Folders that do not exist.
		{"", "new/newer", "new", true},
		{"", "in/new/newer", "manual/deep/new", true},
		{"", "manual/new", "manual/newer", false},
		{"", "manual", "manual/new", false},
		{"", "new/../in/newer", "manual", true},
		{"", "manual/new/../../newer", "manual", false},

		// ".." after a link.
		{"", "in/..", "manual", true},
		{"", "in/../new", "manual", true},
		{"", "manual/out/../new", "manual", false},
		{"", "other", "in/..", false},
		{"in", "../new", top.Dir + "/manual", true},
		{"manual/out", "../new", top.Dir + "/manual", false},
	} {
		t.Chdir(top.Dir + "/" + c.from)
		if got := site.IsWithin(c.name, c.folder); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
