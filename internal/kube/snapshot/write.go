package snapshot

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path"
	"slices"
)

// The format. A change that an older release would misread takes a new version, and every earlier one must still open.
const (
	formatName = "kubepier-docs snapshot"
	Version    = 1
	indexName  = "snapshot.json"
)

// The limits of a file. One that is past them is neither written nor read.
const (
	MaxUnpacked = 1 << 30
	maxIndex    = 32 << 20
	maxLines    = 4_000_000 // objects and lines of logs together
)

// index is the file that says what the others hold.
type index struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Header
	Resources []resourceEntry `json:"resources"`
	Logs      []logEntry      `json:"logs"`
	Documents []documentEntry `json:"documents"`
}

type resourceEntry struct {
	resourceKey
	collection
	File string `json:"file,omitempty"`
}

type logEntry struct {
	logKey
	containerLog
	File string `json:"file,omitempty"`
}

type documentEntry struct {
	documentKey
	document
}

// Write writes the snapshot as a zip file.
func (s *Snapshot) Write(out io.Writer) error {
	all := index{Format: formatName, Version: Version, Header: s.Header, Resources: []resourceEntry{}, Logs: []logEntry{}}
	files, lines := map[string][]byte{}, 0
	keep := func(text []byte, parts ...string) (name string) {
		for _, part := range parts {
			name = path.Join(name, url.PathEscape(part))
		}
		if len(text) == 0 {
			return ""
		}
		files[name] = text
		return name
	}
	s.collections.each(func(key resourceKey, c *collection) {
		name := key.Resource
		if key.Subresource != "" {
			name += "." + key.Subresource
		}
		all.Resources = append(all.Resources, resourceEntry{key, *c, keep(writeObjects(c.objects), "resources", cmp.Or(key.Group, "core"), key.Version, name+".jsonl")})
		lines += len(c.objects)
	})
	s.logs.each(func(key logKey, l *containerLog) {
		name := key.Container + map[bool]string{true: ".previous"}[key.IsPrevious] + ".log"
		all.Logs = append(all.Logs, logEntry{key, *l, keep(writeLog(l.lines, true), "logs", key.Namespace, key.Pod, name)})
		lines += len(l.lines)
	})
	s.documents.each(func(key documentKey, d *document) { all.Documents = append(all.Documents, documentEntry{key, *d}) })
	sortBy(all.Resources, func(e resourceEntry) any { return e.resourceKey })
	sortBy(all.Logs, func(e logEntry) any { return e.logKey })
	sortBy(all.Documents, func(e documentEntry) any { return e.documentKey })

	var err error
	if files[indexName], err = json.MarshalIndent(all, "", "  "); err != nil {
		return err
	}
	size := 0
	for _, text := range files {
		size += len(text)
	}
	if err := cmp.Or(checkSizes(uint64(size), uint64(len(files[indexName]))), checkLines(lines)); err != nil {
		return fmt.Errorf("%w; take a snapshot of one namespace", err)
	}
	archive := zip.NewWriter(out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: s.Time})
		if err != nil {
			return err
		}
		if _, err := file.Write(files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}

func sortBy[T any](entries []T, key func(T) any) {
	slices.SortFunc(entries, func(a, b T) int { return cmp.Compare(fmt.Sprintf("%#v", key(a)), fmt.Sprintf("%#v", key(b))) })
}

func writeObjects(objects []object) (text []byte) {
	for _, o := range objects {
		text = fmt.Appendf(text, `{"cells":%s,"object":%s}`+"\n", cmp.Or(o.cells, "null"), o.json)
	}
	return text
}

func checkSizes(unpacked, ofIndex uint64) error {
	switch {
	case unpacked > MaxUnpacked:
		return fmt.Errorf("the snapshot is larger than %d MiB unpacked", MaxUnpacked>>20)
	case ofIndex > maxIndex:
		return fmt.Errorf("the snapshot's %s is larger than %d MiB", indexName, maxIndex>>20)
	}
	return nil
}

func checkLines(lines int) error {
	if lines > maxLines {
		return fmt.Errorf("the snapshot has more than %d objects and lines of logs", maxLines)
	}
	return nil
}
