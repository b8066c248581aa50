package snapshot

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/util/validation"

	"kubepier-docs/internal/kube/cluster"
)

var errForeign = errors.New("this is not a snapshot; `kubepier-docs snapshot --out FILE` makes one")

// Open reads a snapshot's file.
func Open(name string) (*Snapshot, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: a snapshot is one zip file, not a folder or a pipe", name)
	}
	s, err := Read(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

// Read reads a snapshot, and trusts nothing in it.
func Read(from io.ReaderAt, size int64) (*Snapshot, error) {
	files, err := openArchive(from, size)
	if err != nil {
		return nil, err
	}
	all, err := files.index()
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Header: all.Header}
	for _, e := range all.Documents {
		s.documents.at(e.documentKey, true).value = e.document
	}
	for _, e := range all.Resources {
		if e.objects, err = files.objects(e.File); err != nil {
			return nil, err
		}
		for _, scope := range e.Scopes {
			slices.Sort(scope.Members)
			scope.prepare(e.String())
		}
		s.collections.at(e.resourceKey, true).value = e.collection
	}
	for _, e := range all.Logs {
		text, err := files.take(e.File)
		if err != nil {
			return nil, err
		}
		e.lines = parseLog(text)
		s.logs.at(e.logKey, true).value = e.containerLog
	}
	return s, nil
}

// archive is the files that have yet to be read. Nothing of it is ever written to disk.
type archive struct {
	files map[string]*zip.File
	lines int
}

func openArchive(from io.ReaderAt, size int64) (*archive, error) {
	if err := checkSizes(uint64(size), 0); err != nil {
		return nil, err
	}
	reader, err := zip.NewReader(from, size)
	if err != nil {
		start := make([]byte, 4)
		if _, _ = from.ReadAt(start, 0); size == 0 || string(start) == "PK\x03\x04" {
			return nil, errors.New("the file is cut short; copy it again")
		}
		return nil, errForeign
	}
	// The library refuses a file that unpacks to more than it declares.
	a, unpacked := &archive{files: map[string]*zip.File{}}, uint64(0)
	for _, file := range reader.File {
		a.files[file.Name] = file
		unpacked += min(file.UncompressedSize64, MaxUnpacked+1)
	}
	if a.files[indexName] == nil {
		return nil, errForeign
	}
	return a, checkSizes(unpacked, a.files[indexName].UncompressedSize64)
}

func damaged(place string, cause any) error {
	return fmt.Errorf("the snapshot is damaged: %s: %v", place, cause)
}

// take reads a file only once, so that an index cannot multiply what the limits allow.
func (a *archive) take(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	file := a.files[name]
	if file == nil {
		return "", damaged(name, "it is missing, or listed twice")
	}
	delete(a.files, name)
	content, err := file.Open()
	if err != nil {
		return "", damaged(name, err)
	}
	defer content.Close()
	var text strings.Builder
	text.Grow(int(file.UncompressedSize64))
	if _, err := io.Copy(&text, content); err != nil {
		return "", damaged(name, err)
	}
	a.lines += strings.Count(text.String(), "\n")
	return strings.TrimPrefix(text.String(), "\ufeff"), checkLines(a.lines) // someone may have edited a file before sharing it
}

func (a *archive) index() (*index, error) {
	text, err := a.take(indexName)
	if err != nil {
		return nil, err
	}
	a.lines = 0
	switch version := gjson.Get(text, "version").Int(); {
	case gjson.Get(text, "format").Str != formatName:
		return nil, errForeign
	case version > Version:
		return nil, fmt.Errorf("the snapshot has format version %d, and this kubepier-docs reads up to %d; install a newer one", version, Version)
	case version < 1:
		return nil, damaged(indexName, "it has no version")
	}
	all := &index{}
	if err := json.Unmarshal([]byte(text), all); err != nil {
		return nil, damaged(indexName, err)
	}
	if err := cmp.Or(all.validate(), all.validateRefusals()); err != nil {
		return nil, damaged(indexName, err)
	}
	return all, nil
}

// validate guards what goes into the commands that a reader is offered.
func (h Header) validate() error {
	isNamespace := func(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }
	switch {
	case h.Time.IsZero():
		return errors.New("it has no time")
	case h.Context == "" || strings.ContainsFunc(h.Context, unicode.IsControl):
		return fmt.Errorf("%q is not the name of a context", h.Context)
	case !isNamespace(h.ContextNamespace) || !isNamespace(cmp.Or(h.Subject.Namespace, h.ContextNamespace)):
		return errors.New("its namespace is not a valid name")
	}
	return nil
}

var savedReasons = []cluster.Reason{
	cluster.Forbidden, cluster.Unauthorized, cluster.Unreachable, cluster.Timeout, cluster.Unavailable, cluster.TooLarge, cluster.NotCaptured, cluster.Failed,
}

func (all *index) validateRefusals() error {
	var refusals []*refusal
	for _, e := range all.Resources {
		if slices.Contains(e.Scopes, nil) {
			return fmt.Errorf("a scope of %s is null", e.resourceKey)
		}
		for _, scope := range e.Scopes {
			refusals = append(refusals, scope.Refusal)
		}
	}
	for _, e := range all.Logs {
		refusals = append(refusals, e.Refusal)
	}
	for _, e := range all.Documents {
		refusals = append(refusals, e.Refusal)
	}
	for _, f := range refusals {
		if f != nil && (f.Code < http.StatusMultipleChoices || f.Code > 599) && (f.Code != 0 || !slices.Contains(savedReasons, f.Reason)) {
			return fmt.Errorf("a refusal has the code %d and the reason %q", f.Code, f.Reason)
		}
	}
	return nil
}

func (a *archive) objects(name string) (objects []object, err error) {
	text, err := a.take(name)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(text) {
		place := func() string { return fmt.Sprintf("%s:%d", name, len(objects)+1) }
		if !json.Valid([]byte(line)) {
			return nil, damaged(place(), "it is not JSON")
		}
		cells := gjson.Get(line, "cells")
		if !cells.IsArray() {
			cells.Raw = ""
		}
		o, isNamed := newObject(gjson.Get(line, "object").Raw, cells.Raw)
		if !isNamed {
			return nil, damaged(place(), "it has no object with a name")
		}
		objects = append(objects, o)
	}
	sortObjects(objects)
	return objects, nil
}
