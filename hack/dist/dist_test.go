package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
)

// The tar archive is unpacked and run by `make test-install`.
func TestTheZipHoldsTheProgramAndItsNotices(t *testing.T) {
	var packed bytes.Buffer
	if err := writeZip(&packed, entry{"program.exe", 0o755, []byte("MZ")}, entry{noticesFile, 0o644, []byte("Terms")}); err != nil {
		t.Fatal(err)
	}
	files, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"program.exe": "MZ", noticesFile: "Terms"} {
		if data, err := fs.ReadFile(files, name); string(data) != want || len(files.File) != 2 {
			t.Errorf("%s: got %q among %d files: %v", name, data, len(files.File), err)
		}
	}
}

func TestMistakesAreRefusedBeforeAnythingIsCompiled(t *testing.T) {
	for _, test := range []struct{ version, targets, want string }{
		{"release/1", "linux/amd64", "write a version"},
		{"v1", "", "there is no target"},
		{"v1", "linux/amd64 windows", `"windows" is no target`},
		{"v1", "linux/amd64,linux/arm64", "with spaces between several"},
	} {
		if err := release(t.TempDir(), test.version, strings.Fields(test.targets)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}
