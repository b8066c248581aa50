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
// destructive fix is offered, since any of them may be its warning. evidence is the texts of what was found.
//
// Long advice keeps its opening, its last paragraph, its callouts, its lists and tables with the paragraph on each side, and
// what introduces an offered fix. Of the items that start with one of the page's labels in bold, those stay that the evidence names.
func (p *Page) ShortAdvice(advice Advice, offered, evidence []string) string {
	isOffered := func(fix string) bool { return slices.Contains(offered, fix) }
	whole := advice.Text(isOffered)
	if utf8.RuneCountInString(whole) <= wholeAdvice || slices.ContainsFunc(p.Fixes, func(f *Fix) bool { return f.Destructive && isOffered(f.ID) }) {
		return whole
	}
	lines := slices.DeleteFunc(slices.Clone(advice), func(line adviceLine) bool { return line.words(isOffered) == "" })
	isNamed := func(line adviceLine) bool {
		return line.lead != "" && slices.ContainsFunc(evidence, func(text string) bool { return strings.EqualFold(text, line.lead) })
	}
	isNarrowed := slices.ContainsFunc(lines, isNamed)
	isOtherCase := func(line adviceLine) bool {
		return isNarrowed && line.lead != "" && slices.ContainsFunc(p.Labels, func(l Label) bool { return strings.EqualFold(l.Text, line.lead) })
	}
	isOwn := func(i int) bool { return i >= 0 && i < len(lines) && !lines[i].isNested }
	isWholeList := func(i int) bool { return isOwn(i) && lines[i].isListed && !isNarrowed }

	var short Advice
	read := 0
	for i, line := range lines {
		switch {
		case line.isCallout, isOffered(line.fix), isNamed(line):
		case line.isNested, isOtherCase(line):
			continue
		case read < adviceOpening, !isOwn(i + 1), line.isListed, isWholeList(i - 1), isWholeList(i + 1):
		default:
			continue
		}
		short = append(short, line)
		read += utf8.RuneCountInString(line.text)
	}
	return short.Text(isOffered)
}
