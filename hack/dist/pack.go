package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"time"
)

// entry is a file of an archive.
type entry struct {
	name string
	mode fs.FileMode
	data []byte
}

// modified is fixed, so that the same source and Go release give the same checksums.
func modified() time.Time { return time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC) }

func writeTarGz(out io.Writer, entries ...entry) error {
	compressed := gzip.NewWriter(out)
	files := tar.NewWriter(compressed)
	for _, e := range entries {
		err := files.WriteHeader(&tar.Header{Name: e.name, Mode: int64(e.mode), Size: int64(len(e.data)), ModTime: modified()})
		if err == nil {
			_, err = files.Write(e.data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(files.Close(), compressed.Close())
}

func writeZip(out io.Writer, entries ...entry) error {
	files := zip.NewWriter(out)
	for _, e := range entries {
		header := &zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: modified()}
		header.SetMode(e.mode)
		file, err := files.CreateHeader(header)
		if err == nil {
			_, err = file.Write(e.data)
		}
		if err != nil {
			return err
		}
	}
	return files.Close()
}
