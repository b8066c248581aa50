package guide

import (
	"slices"
	"strings"
	"sync"

	"kubepier-docs/internal/guide/script"
)

// Parser reads the pages of one site. Translations repeat their source's commands, so it parses each once, and the
// pages share the result. Its zero value is ready, and it is safe for concurrent use.
type Parser struct {
	scripts sync.Map // of *parsedScript, by scriptText
}

// scriptText is all that the parsing of a check or a fix depends on.
type scriptText struct {
	isCheck                  bool
	language, body, declared string
}

type parsedScript struct {
	check      *script.Check
	fix        script.Template
	undeclared []script.Reference
	errs       []script.Error
}

func (shared *Parser) script(isCheck bool, b block, declared []string) *parsedScript {
	key := scriptText{isCheck, b.language, b.body, strings.Join(declared, "\x00")}
	if known, ok := shared.scripts.Load(key); ok {
		return known.(*parsedScript)
	}
	parsed := &parsedScript{undeclared: script.Undeclared(b.language, b.body, declared)}
	if isCheck {
		// An undeclared variable is reported once for the page, and must not hide the check's other mistakes.
		names := slices.Clone(declared)
		for _, reference := range parsed.undeclared {
			names = append(names, reference.Name)
		}
		parsed.check, parsed.errs = script.ParseCheck(b.body, names)
	} else {
		parsed.fix, parsed.errs = script.ParseFix(b.language, b.body, declared)
	}
	shared.scripts.Store(key, parsed)
	return parsed
}
