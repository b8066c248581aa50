package sitetest

import (
	"archive/zip"
	"bytes"
	"io"
	"testing"
)

// Unzip returns the files of a zip archive, by name.
func Unzip(t testing.TB, data []byte) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	Must(t, err)
	return Files(t, archive)
}

// Zip is the reverse of Unzip.
func Zip(t testing.TB, files map[string]string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range files {
		file, err := archive.Create(name)
		Must(t, err)
		_, err = io.WriteString(file, text)
		Must(t, err)
	}
	Must(t, archive.Close())
	return data.Bytes()
}
