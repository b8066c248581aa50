package record

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/source"
)

// File is a page as it is on disk, with its own line ends, byte order mark and accents.
type File struct {
	Text     string
	path     string
	encoding encoding.Encoding
}

// Open reads the file of a page of the site in root. It fails if the file has changed since the page was parsed.
func Open(root *os.Root, page *guide.Page) (*File, error) {
	data, err := root.ReadFile(page.File)
	if err != nil {
		return nil, err
	}
	if clean, err := source.Decode(page.File, data); err != nil ||
		!strings.HasSuffix(clean, page.Body) || strings.Count(strings.TrimSuffix(clean, page.Body), "\n")+1 != page.BodyLine {
		return nil, fmt.Errorf("%s changed while its checks ran; record it again", page.File)
	}
	file := &File{encoding: encoding.Nop}
	if bytes.HasPrefix(data, []byte{0xFF, 0xFE}) {
		file.encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	} else if bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		file.encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	if file.Text, err = file.encoding.NewDecoder().String(string(data)); err != nil {
		return nil, err
	}
	// The read above has shown that no link leads out of the site. A rename would replace the link itself.
	file.path, err = filepath.EvalSymlinks(filepath.Join(root.Name(), filepath.FromSlash(page.File)))
	return file, err
}

// Write replaces the file's text in one step, so that a crash leaves the old page or the new one.
func (f *File) Write(text string) error {
	data, err := f.encoding.NewEncoder().String(text)
	if err != nil {
		return err
	}
	info, err := os.Stat(f.path)
	if err != nil {
		return err
	}
	return source.WriteWhole(f.path, []byte(data), info.Mode().Perm())
}
