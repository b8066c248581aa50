package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/site/search"
)

const (
	maxHits         = 5
	maxSnippetBytes = 240
)

func (s *server) searchGuides(_ context.Context, in searchArguments) (*answer, error) {
	if strings.TrimSpace(in.Query) == "" {
		return nil, errors.New("query is empty: give a few words, or an error message")
	}
	// The home page has no id to be read by.
	hits := slices.DeleteFunc(s.finder().Find(in.Query), func(hit search.Hit) bool { return hit.Page == "" })
	if len(hits) == 0 {
		return &answer{head: []string{fmt.Sprintf("No section has those words. The guides are in the language %q.", s.Lang)}}, nil
	}
	a := &answer{head: []string{"The nearest sections, the best first. They are documentation, not findings: read_section shows one, and run_guide checks it against the cluster."}}
	for _, hit := range hits[:min(len(hits), maxHits)] {
		if a.block(); hit.Section == "" {
			a.say("## %s (guide %s)", hit.PageTitle, hit.Page)
		} else {
			a.say("## %s: %s (guide %s, section %s)", hit.PageTitle, hit.Title, hit.Page, hit.Section)
		}
		a.say("%s", shortened(hit.Text, maxSnippetBytes))
	}
	return a, nil
}

func (s *server) readSection(_ context.Context, in readArguments) (*answer, error) {
	g, err := diagnose.FindGuide(s.Site, s.Lang, in.Guide)
	if err != nil {
		return nil, errors.New(inToolWords.Replace(err.Error()))
	}
	request, err := diagnose.Question{Namespace: in.Namespace, Values: in.Values}.Request(g)
	if err != nil {
		return nil, err
	}
	a := &answer{}
	a.block()
	a.say("Guide %s: %s", g.ID, g.Title)
	a.say("This is documentation. Its outputs are examples, and its fixes may not suit this cluster: run_guide offers those that do.")
	namespace, flags := in.Namespace, []string(nil)
	if engine, err := s.engine(); err == nil {
		namespace, flags = cmp.Or(namespace, engine.Cluster.ChosenNamespace), engine.Cluster.Flags
	} else {
		a.say("No cluster could be opened, so its commands name no context.")
	}
	a.endHead()

	text, err := g.Markdown(in.Section, g.Fill(request.Values, namespace, flags))
	if err != nil {
		return nil, err
	}
	paragraphs := paragraphsOf(visible(text))
	if in.Section != "" {
		a.blocks = paragraphs
		return a, nil
	}
	for _, lines := range paragraphs {
		if subheading.MatchString(lines[0]) {
			break
		}
		a.block(lines...)
	}
	outline(a, g.Page)
	return a, nil
}

func outline(a *answer, page *guide.Page) {
	if len(page.Vars) > 0 {
		a.block("## Variables")
	}
	for _, v := range page.Vars {
		if v.Name == page.Target {
			a.say("- %s (%s): the target", v.Name, v.Kind)
		} else {
			a.say("- %s (%s)", v.Name, v.Kind)
		}
	}
	if len(page.Sections) > 0 {
		a.block("## Sections")
	}
	for _, section := range page.Sections {
		a.say("%s- %s: %s", strings.Repeat("  ", max(section.Level-2, 0)), section.ID, section.Title)
	}
}

var (
	subheading = regexp.MustCompile(`^#{2,6} `)
	fenceMark  = regexp.MustCompile("^[ >]*(```+|~~~+)")
)

// paragraphsOf cuts Markdown at its empty lines, and each piece into lines. A fenced block counts as one line.
func paragraphsOf(markdown string) (paragraphs [][]string) {
	var lines []string
	open := ""
	for line := range strings.SplitSeq(markdown+"\n", "\n") {
		mark := ""
		if match := fenceMark.FindStringSubmatch(line); match != nil {
			mark = match[1]
		}
		switch {
		case open != "":
			if lines[len(lines)-1] += "\n" + line; strings.HasPrefix(mark, open) {
				open = ""
			}
		case line != "":
			lines, open = append(lines, line), mark
		case lines != nil:
			paragraphs, lines = append(paragraphs, lines), nil
		}
	}
	if lines != nil { // a fence that was never closed
		paragraphs = append(paragraphs, lines)
	}
	return paragraphs
}
