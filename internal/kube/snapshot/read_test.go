package snapshot_test

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"kubepier-docs/internal/kube/cluster"
	"kubepier-docs/internal/kube/snapshot"
	"kubepier-docs/internal/testutil/sitetest"
)

// The files of testdata were written by the first release of their version, and are never made again.
const stored = "testdata/version1-cluster.zip"

func read(data []byte) (*snapshot.Snapshot, error) {
	return snapshot.Read(bytes.NewReader(data), int64(len(data)))
}

func TestEveryStoredSnapshotOpensWhole(t *testing.T) {
	names, _ := filepath.Glob("testdata/version*.zip")
	if len(names) < 3 {
		t.Fatalf("only %q are stored", names)
	}
	for _, name := range names {
		s, err := snapshot.Open(name)
		sitetest.Must(t, err)
		var again bytes.Buffer
		sitetest.Must(t, s.Write(&again))
		original, err := os.ReadFile(name)
		sitetest.Must(t, err)
		if !maps.Equal(sitetest.Unzip(t, again.Bytes()), sitetest.Unzip(t, original)) {
			t.Errorf("%s is not the same once it has been read and written", name)
		}
	}
}

func TestACutOrChangedFileIsRefused(t *testing.T) {
	whole, err := os.ReadFile(stored)
	sitetest.Must(t, err)
	for size := 0; size < len(whole); size += 397 {
		if _, err := read(whole[:size]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("the first %d bytes: %v", size, err)
		}
	}
	whole[200] ^= 1
	if _, err := read(whole); err == nil || !strings.Contains(err.Error(), "damaged: logs/") {
		t.Errorf("with one bit changed: %v", err)
	}
}

func TestABadFileGetsItsPlaceAndCause(t *testing.T) {
	whole, err := os.ReadFile(stored)
	sitetest.Must(t, err)
	const index, pods = "snapshot.json", "resources/core/v1/pods.jsonl"
	for _, c := range []struct{ file, old, new, want string }{
		{index, `"kubepier-docs snapshot"`, `"other"`, "this is not a snapshot"},
		{index, `"version": 1`, `"version": 2`, "format version 2, and this kubepier-docs reads up to 1"},
		{index, `"version": 1`, `"version": null`, "snapshot.json: it has no version"},
		{index, `"time": "`, `"time": "soon`, "snapshot.json: parsing time"},
		{index, `"context": "lab"`, `"context": "lab\nrm -r ~"`, "is not the name of a context"},
		{index, `"contextNamespace": "default"`, `"contextNamespace": "--all"`, "not a valid name"},
		{index, `"scopes": [`, `"scopes": [null,`, "a scope of events is null"},
		{index, `"scopes": [`, `"scopes": [{"refusal": {"code": 200}},`, "a refusal has the code 200"},
		{index, `"scopes": [`, `"scopes": [{"refusal": {"reason": "not-found"}},`, `the reason "not-found"`},
		{index, "v1/nodes.jsonl", "v1/pods.jsonl", pods + ": it is missing, or listed twice"},
		{index, pods, "../../etc/passwd", "../../etc/passwd: it is missing"},
		{pods, "\n", "\n{\n", pods + ":2: it is not JSON"},
		{pods, "\n", "\n" + strings.Repeat("[", 1<<20) + "\n", pods + ":2: it is not JSON"},
		{pods, "\n", "\n{}\n", pods + ":2: it has no object with a name"},
		{pods, "\n", strings.Repeat("\n", 5_000_000), "more than 4000000 objects and lines"},
	} {
		files := sitetest.Unzip(t, whole)
		files[c.file] = strings.Replace(files[c.file], c.old, c.new, 1)
		if _, err := read(sitetest.Zip(t, files)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.new, err, c.want)
		}
	}
	for _, foreign := range [][]byte{[]byte("apiVersion: v1\nkind: Config\n"), sitetest.Zip(t, map[string]string{"notes.txt": "hello"})} {
		if _, err := read(foreign); err == nil || !strings.Contains(err.Error(), "this is not a snapshot") {
			t.Errorf("%.20q: %v", foreign, err)
		}
	}
}

func TestWhatUnpacksPastTheLimitIsNotUnpacked(t *testing.T) {
	for want, sizes := range map[string][]uint64{"1024 MiB unpacked": {1, 1 << 29, 1 << 29}, "MiB unpacked": {1, 1 << 63, 1 << 63}, "snapshot.json is larger": {1 << 26}} {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		for i, size := range sizes {
			_, err := archive.CreateRaw(&zip.FileHeader{Name: []string{"snapshot.json", "a", "b"}[i], Method: zip.Deflate, UncompressedSize64: size})
			sitetest.Must(t, err)
		}
		sitetest.Must(t, archive.Close())
		if _, err := read(file.Bytes()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", sizes, err)
		}
	}
}

func TestTheGuardStandsBeforeASnapshotToo(t *testing.T) {
	whole, err := os.ReadFile(stored)
	sitetest.Must(t, err)
	files := sitetest.Unzip(t, whole)
	files["snapshot.json"] = strings.Replace(files["snapshot.json"], `"resource": "services"`, `"resource": "secrets"`, 1)
	s, err := read(sitetest.Zip(t, files))
	sitetest.Must(t, err)
	c, err := s.Cluster("")
	sitetest.Must(t, err)
	ask := func(method, path string) (string, *cluster.Failure) {
		request, err := http.NewRequestWithContext(t.Context(), method, c.Server()+path, nil)
		sitetest.Must(t, err)
		response, err := c.NewSession(cluster.CheckBudget).RoundTrip(request)
		if err != nil {
			return "", cluster.AsFailure(err)
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		return string(body), cluster.AsFailure(err)
	}
	if body, failure := ask(http.MethodGet, "/api/v1/namespaces/loja/pods/relatorios"); !strings.Contains(body, "relatorios") {
		t.Errorf("a Pod: %v", failure)
	}
	for _, refused := range [][]string{{"GET", "/api/v1/secrets"}, {"DELETE", "/api/v1/namespaces/loja/pods/relatorios"}, {"GET", "/api/v1/pods?watch=true"}} {
		if _, failure := ask(refused[0], refused[1]); failure == nil || !strings.Contains(failure.Detail, "kubepier-docs refused") {
			t.Errorf("%q: %v", refused, failure)
		}
	}
	if !slices.Equal(c.Flags, []string{"--context", "lab"}) || !c.Now().Equal(s.Time) {
		t.Errorf("the flags are %q, and the time is %s", c.Flags, c.Now())
	}
}

func TestAFileThatWasEditedOnWindowsOpens(t *testing.T) {
	whole, err := os.ReadFile(stored)
	sitetest.Must(t, err)
	var edited bytes.Buffer
	archive := zip.NewWriter(&edited)
	for name, text := range sitetest.Unzip(t, whole) {
		file, err := archive.Create(name)
		sitetest.Must(t, err)
		_, err = io.WriteString(file, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
		sitetest.Must(t, err)
	}
	sitetest.Must(t, archive.Close())
	want, err := read(whole)
	sitetest.Must(t, err)
	got, err := read(edited.Bytes())
	sitetest.Must(t, err)
	if !reflect.DeepEqual(got.Contents(), want.Contents()) {
		t.Errorf("got %+v", got.Contents())
	}
}
