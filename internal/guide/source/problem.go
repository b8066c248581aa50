package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// Problem is a mistake in a file, with what to write instead.
type Problem struct {
	File    string
	Line    int // 1-based; 0 when it is about the whole file
	Message string
	Warning bool
	// Recordable marks a documented output that is missing or breaks its rule: recording it again may cure it.
	Recordable bool
}

// Errorf returns a problem that stops a build.
func Errorf(file string, line int, format string, args ...any) Problem {
	return Problem{File: file, Line: line, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a problem that stops only a strict build.
func Warningf(file string, line int, format string, args ...any) Problem {
	return Problem{File: file, Line: line, Message: fmt.Sprintf(format, args...), Warning: true}
}

func (p Problem) Error() string { return p.Place() + ": " + p.Message }

// Report is the problem as a terminal shows it, where a warning must differ from an error.
func (p Problem) Report() string {
	if p.Warning {
		return p.Place() + ": warning: " + p.Message
	}
	return p.Error()
}

// Place is "file:line", or the file alone.
func (p Problem) Place() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problems are all the mistakes found in one run.
type Problems []Problem

// AsProblems returns the problems that err holds, or else err as one problem of the file.
func AsProblems(file string, err error) Problems {
	if err == nil {
		return nil
	}
	if many, ok := errors.AsType[Problems](err); ok {
		return many
	}
	if one, ok := errors.AsType[Problem](err); ok {
		return Problems{one}
	}
	return Problems{{File: file, Message: err.Error()}}
}

// Error lists the problems in order, one a line.
func (ps Problems) Error() string {
	lines := make([]string, 0, len(ps))
	for _, p := range ps.Sorted() {
		lines = append(lines, p.Error())
	}
	return strings.Join(lines, "\n")
}

// Sorted returns the problems by file and line, each once.
func (ps Problems) Sorted() Problems {
	return slices.Compact(slices.SortedFunc(slices.Values(ps), func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	}))
}

// Errors returns the problems that are not warnings.
func (ps Problems) Errors() Problems { return ps.Where(func(p Problem) bool { return !p.Warning }) }

// Warnings returns the problems that are.
func (ps Problems) Warnings() Problems { return ps.Where(func(p Problem) bool { return p.Warning }) }

// BeyondRecording returns the problems that recording the outputs again cannot cure.
func (ps Problems) BeyondRecording() Problems {
	return ps.Where(func(p Problem) bool { return !p.Recordable })
}

// Where returns the problems that keep accepts.
func (ps Problems) Where(keep func(Problem) bool) Problems {
	var kept Problems
	for _, p := range ps {
		if keep(p) {
			kept = append(kept, p)
		}
	}
	return kept
}

// Err returns the errors among the problems, or nil when there is none.
func (ps Problems) Err() error {
	if errs := ps.Errors(); len(errs) > 0 {
		return errs
	}
	return nil
}

// WithoutPath leaves out the file's name from an error of the file system, for a message that gives it already.
func WithoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
