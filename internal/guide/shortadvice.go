package guide

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// In characters: advice up to wholeAdvice is not worth cutting, and longer advice keeps the paragraphs that start within adviceOpening.
const (
	wholeAdvice   = 900
	adviceOpening = 300
)

// ShortAdvice is Advice.Text for a reader with little room. It leaves out whole paragraphs and items, and none at all if a
// fix is offered that is destructive, in a subsection, or introduced by no sentence, since any of them may be its warning.
// evidence has the texts of each item that was found.
//
// Long advice keeps its opening, its last paragraph, its callouts, its lists and tables with the paragraph on each side, and
// all from its first fix on. An item that starts in bold is a case. If each item of the evidence names
// one, those stand for the other cases, and for the opening.
func (p *Page) ShortAdvice(advice Advice, offered []string, evidence [][]string) string {
	isOffered := func(fix string) bool { return slices.Contains(offered, fix) }
	whole := advice.Text(isOffered)
	needsAll := func(f *Fix) bool {
		isIntroduced := slices.ContainsFunc(advice, func(line adviceLine) bool { return line.fix == f.ID && !line.isNested })
		return isOffered(f.ID) && (f.Destructive || !isIntroduced)
	}
	if utf8.RuneCountInString(whole) <= wholeAdvice || slices.ContainsFunc(p.Fixes, needsAll) {
		return whole
	}
	names := func(item []string, line adviceLine) bool {
		return line.lead != "" && slices.ContainsFunc(item, func(text string) bool { return strings.EqualFold(text, line.lead) })
	}
	isNamed := func(line adviceLine) bool {
		return slices.ContainsFunc(evidence, func(item []string) bool { return names(item, line) })
	}
	hasCase := len(evidence) > 0 && !slices.ContainsFunc(evidence, func(item []string) bool {
		return !slices.ContainsFunc(advice, func(line adviceLine) bool { return names(item, line) })
	})
	isOwn := func(i int) bool { return i >= 0 && i < len(advice) && !advice[i].isNested }
	isListed := func(i int) bool { return isOwn(i) && advice[i].isListed }

	var short Advice
	read, isAmongFixes := 0, false
	for i, line := range advice {
		isAmongFixes = isAmongFixes || line.fix != ""
		isContext := !hasCase && (read < adviceOpening || isListed(i-1) || isListed(i+1))
		switch {
		case line.isCallout, isNamed(line), isOffered(line.fix):
		case line.isNested, hasCase && line.lead != "":
			continue
		case !isAmongFixes && !isContext && !line.isListed && isOwn(i+1):
			continue
		}
		short = append(short, line)
		read += utf8.RuneCountInString(line.text)
	}
	return short.Text(isOffered)
}
