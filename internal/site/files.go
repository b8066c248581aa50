package site

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site/parallel"
	"kubepier-docs/internal/site/translation"
)

// MaxFileSize is the largest page, configuration or theme file, in bytes. Assets have no limit.
const MaxFileSize = 2 << 20

// Folders are those that a site is read from.
var Folders = []string{"checks", "content", "themes"}

var roots = append([]string{ConfigFile, translation.LockFile}, Folders...)

// file is what one file gives by itself. A reload shares it with the site before.
type file struct {
	name     string
	role     role
	reread   string // what every update reads again: the link that leads to the file, or a file that could not be read
	isLink   bool
	page     *guide.Page
	anchors  func() []string              // of the page, sorted when first needed
	sections func() []translation.Section // of the page, hashed when first needed
	lock     translation.Lock
	rules    *rulesFile
	data     []byte // of the configuration and of theme files
	problems source.Problems
}

type role int

const (
	roleNone role = iota
	roleConfig
	roleLock
	rolePage
	roleAsset
	roleCauses
	roleScenarios // a folder, whose files are the lab's to read
	roleStray     // any other file under checks/
	roleTheme
)

func roleOf(name string) role {
	top, rest, _ := strings.Cut(name, "/")
	switch {
	case name == ConfigFile:
		return roleConfig
	case name == translation.LockFile:
		return roleLock
	case rest == "":
		return roleNone
	case top == "content" && path.Ext(name) == ".md":
		return rolePage
	case top == "content":
		return roleAsset
	case top == "checks" && path.Base(name) == causesFile:
		return roleCauses
	case top == "checks":
		return roleStray
	case top == "themes":
		return roleTheme
	}
	return roleNone
}

// Reads reports whether a file or folder, named from the site's root, can be part of a site.
// Scenarios, hidden files and what editors leave about are not.
func Reads(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	if !slices.Contains(roots, top) {
		return meantAtRoot(name) != "" // so that a preview warns of it
	}
	if top == "checks" && strings.Contains(strings.TrimPrefix(name, "checks/")+"/", "/scenarios/") {
		return false
	}
	for part := range strings.SplitSeq(name, "/") {
		if strings.HasPrefix(part, ".") && part != ".well-known" || isScratch(part) {
			return false
		}
	}
	return true
}

func isScratch(name string) bool {
	switch path.Ext(name) {
	case ".swp", ".swx", ".bak", ".tmp", ".orig":
		return true
	}
	return strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		strings.Contains(name, "___jb_") || name == "Thumbs.db" || name == "4913" // Vim's probe
}

// scanner finds the files under some names.
type scanner struct {
	fsys  fs.FS
	found []*file
}

// scan reads everything at or under the names, on all cores.
func scan(fsys fs.FS, names []string) []*file {
	s := &scanner{fsys: fsys}
	for _, name := range names {
		if info, err := fs.Lstat(fsys, name); err == nil {
			s.visit(name, info.Mode(), "")
		} else if errors.Is(err, fs.ErrPermission) {
			s.unreadable(name, "", err)
		}
	}
	var pages guide.Parser
	parallel.All(s.found, func(f *file) { f.read(fsys, &pages) })
	return s.found
}

// visit is given the outermost symbolic link that leads to name, if there is one.
func (s *scanner) visit(name string, mode fs.FileMode, link string) {
	if mode.IsDir() && strings.HasPrefix(parentID(name), "checks/") && path.Base(name) == scenariosFolder {
		s.found = append(s.found, &file{name: name, role: roleScenarios, reread: cmp.Or(link, name)})
	}
	if !Reads(name) {
		return
	}
	isLink := mode&fs.ModeSymlink != 0
	if isLink {
		info, err := fs.Stat(s.fsys, name)
		if err != nil {
			s.reject(link, source.Errorf(name, 0, "cannot follow this link (%v): a link must be relative, and stay inside the site", source.WithoutPath(err)))
			return
		}
		if info.IsDir() && link != "" {
			s.reject(link, source.Warningf(name, 0, "this link to a folder is inside another, and is left out: copy the folder instead"))
			return
		}
		mode, link = info.Mode(), cmp.Or(link, name)
	}
	if mode.IsRegular() && roleOf(name) != roleNone {
		s.found = append(s.found, &file{name: name, role: roleOf(name), reread: link, isLink: isLink})
	}
	if !mode.IsDir() {
		return
	}
	if link == name { // it may be empty now, and not later
		s.found = append(s.found, &file{name: name, reread: link, isLink: true})
	}
	entries, err := fs.ReadDir(s.fsys, name)
	if err != nil {
		s.unreadable(name, link, err)
	}
	for _, entry := range entries {
		s.visit(name+"/"+entry.Name(), entry.Type(), link)
	}
}

func (s *scanner) reject(link string, problem source.Problem) {
	s.found = append(s.found, &file{name: problem.File, reread: cmp.Or(link, problem.File), problems: source.Problems{problem}})
}

func (s *scanner) unreadable(name, link string, err error) {
	s.reject(link, source.Errorf(name, 0, "cannot be read: %v", source.WithoutPath(err)))
}

func (f *file) read(fsys fs.FS, pages *guide.Parser) {
	switch f.role {
	case roleNone, roleScenarios:
		return
	case roleAsset:
		f.problems = misnamedAsset(f.name)
		return
	case roleStray:
		f.problems = misnamedInChecks(fsys, f.name)
		return
	case roleLock:
		lock, err := translation.ReadLock(fsys)
		f.lock, f.problems = lock, source.AsProblems(f.name, err)
		return
	}
	data, err := readLimited(fsys, f.name)
	text := ""
	if err == nil && (f.role == rolePage || f.role == roleCauses) {
		text, err = source.Decode(f.name, data)
	}
	f.problems = source.AsProblems(f.name, err)
	switch {
	case f.role == rolePage:
		// A page that cannot be read keeps its address, so that a preview can show why.
		lang, rest, _ := strings.Cut(strings.TrimPrefix(f.name, "content/"), "/")
		page, problems := pages.Parse(f.name, lang, pageID(rest), text)
		f.page, f.problems = page, append(f.problems, problems...)
		f.anchors = sync.OnceValue(func() []string { return anchorsOf(page) })
		f.sections = sync.OnceValue(func() []translation.Section { return translation.Sections(page) })
	case err != nil:
	case f.role != roleCauses:
		f.data = data
	default:
		if f.problems = pastedInCauses(f.name, text); f.problems == nil {
			f.rules = &rulesFile{name: f.name, text: text}
		}
	}
}

func readLimited(fsys fs.FS, name string) ([]byte, error) {
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, source.Errorf(name, 0, "cannot be read: %v", source.WithoutPath(err))
	}
	defer opened.Close()
	var data bytes.Buffer
	if info, err := opened.Stat(); err == nil {
		data.Grow(int(min(info.Size(), MaxFileSize)) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(opened, MaxFileSize+1))
	if data.Len() > MaxFileSize {
		return nil, source.Errorf(name, 1, "this file is larger than the limit of %d MiB: split it", MaxFileSize>>20)
	}
	return data.Bytes(), err
}

// PageID returns the id that a user means by a page's name or by its path under content/<lang>/: "" for "index".
func PageID(name string) string { return pageID(strings.TrimSuffix(name, "/")) }

// pageID turns a path under content/<lang>/ into the id of its page.
func pageID(name string) string {
	id := norm.NFC.String(strings.TrimSuffix(name, ".md"))
	switch path.Base(id) {
	case "index", "_index", "README":
		return parentID(id)
	}
	return id
}

func parentID(id string) string { return id[:max(strings.LastIndexByte(id, '/'), 0)] }
