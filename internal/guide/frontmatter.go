package guide

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"kubepier-docs/internal/guide/source"
)

// TOMLFrontMatter matches the front matter of Hugo and Zola. Its group is the TOML.
var TOMLFrontMatter = regexp.MustCompile(`^\s*\+\+\+[ \t]*\n((?:.*\n)*?)\+\+\+[ \t]*(?:\n|$)`)

var (
	startsWithKey = regexp.MustCompile(`^(\s*#.*\n)*\s*["']?[\w-]+["']?\s*:`)
	tomlTitleLine = regexp.MustCompile(`^\s*title\s*=\s*(?:("(?:\\.|[^"\\])*")|'([^']*)')`)
	tomlDraftLine = regexp.MustCompile(`(?im)^\s*["']?draft["']?\s*=\s*["']?true\b`)
	tomlTable     = regexp.MustCompile(`(?m)^\s*\[+[\w."' -]+\]+\s*(#.*)?$`)
)

// tomlTitle returns the title of Hugo's or Zola's front matter, if it is on one line and above any table.
func tomlTitle(text string) string {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "[") {
			break
		}
		if match := tomlTitleLine.FindStringSubmatch(line); match != nil {
			if title, err := strconv.Unquote(match[1]); err == nil {
				return strings.TrimSpace(title)
			}
			return strings.TrimSpace(match[2])
		}
	}
	return ""
}

// frontMatter reads the YAML between the opening dashes, and leaves the rest as the page's body.
func (p *parser) frontMatter(text string) {
	p.page.Body, p.page.BodyLine = text, 1
	trimmed := strings.TrimLeft(text, " \t\n")
	opening, rest, _ := strings.Cut(trimmed, "\n")
	if !isDashes(opening) {
		if match := TOMLFrontMatter.FindStringSubmatch(text); match != nil {
			p.page.Body, p.page.BodyLine = text[len(match[0]):], strings.Count(match[0], "\n")+1
			p.page.Title = tomlTitle(match[1])
			p.page.Draft = tomlDraftLine.MatchString(tomlTable.Split(match[1], 2)[0])
		}
		return
	}
	firstLine := strings.Count(text[:len(text)-len(rest)], "\n") + 1
	line, length := firstLine, 0
	for content := range strings.Lines(rest) {
		line++
		if isDashes(content) {
			if p.header(rest[:length], firstLine) {
				p.page.Body, p.page.BodyLine = rest[length+len(content):], line
			}
			return
		}
		length += len(content)
	}
	if startsWithKey.MatchString(rest) {
		p.errorf(firstLine-1, "the front matter never ends: close it with a line of ---")
		p.varsUnread = true
	}
}

func isDashes(line string) bool { return strings.TrimRight(source.Visible(line), " \t\n") == "---" }

// header reports false for prose that merely stands between two rules.
func (p *parser) header(text string, firstLine int) bool {
	root, problems := source.YAML(p.page.File, text, firstLine)
	if root == nil || root.Kind != yaml.MappingNode {
		if !startsWithKey.MatchString(text) {
			return false
		}
		if root != nil {
			p.errorf(firstLine, "the front matter must be `key: value` lines, with a space after each colon")
		}
	}
	p.problems = append(p.problems, problems...)
	p.varsUnread = root == nil || root.Kind != yaml.MappingNode
	targetLine := 0
	for _, field := range source.Fields(root) {
		if field.Key == "target" {
			targetLine = field.Line
		}
		p.field(field)
	}
	if _, declared := p.page.Var(p.page.Target); p.page.Target != "" && !declared {
		advice := "declare it there"
		if near := source.Nearest(p.page.Target, p.page.VarNames()); near != "" {
			advice = "did you mean " + strconv.Quote(near) + "?"
		}
		problem := source.Errorf(p.page.File, targetLine, "the target %q is not under vars: %s", p.page.Target, advice)
		p.uses = append(p.uses, use{p.page.Target, problem})
	}
	return true
}

func (p *parser) field(field source.Field) {
	text, isText := field.Text()
	switch field.Key {
	case "title":
		p.page.Title = strings.TrimSpace(p.text(field))
	case "description":
		p.page.Description = strings.Join(strings.Fields(p.text(field)), " ")
	case "sidebar_label", "linkTitle":
		p.page.SidebarLabel = p.text(field)
	case "sidebar_group":
		p.page.SidebarGroup = strings.TrimSpace(p.text(field))
	case "keywords":
		p.keywords(field)
	case "weight", "sidebar_position":
		if weight, err := strconv.ParseFloat(text, 64); err == nil {
			p.page.Weight = &weight
		} else if text != "" || !isText {
			p.errorf(field.Line, "%s must be a number, such as 10", field.Key)
		}
	case "aliases":
		p.aliases(field)
	case "alerts":
		p.alerts(field)
	case "target":
		if p.page.Target = text; !isText {
			p.foreignf(field.Line, "target must be the name of a variable, such as POD")
		}
	case "vars":
		before := len(p.foreign.Errors())
		for _, entry := range p.mapping(field, "POD: {kind: pod}") {
			p.variable(entry)
		}
		p.refuseTakenAliases()
		p.varsUnread = p.varsUnread || len(p.foreign.Errors()) > before
	case "labels":
		for _, entry := range p.mapping(field, "node: Node") {
			p.page.Labels = append(p.page.Labels, Label{Key: entry.Key, Text: p.text(entry)})
		}
	default:
		p.noteStrayVars(field)
		if source.Nearest(field.Key, []string{"draft"}) != "" {
			p.draft(field)
		} else if near := source.Nearest(field.Key, []string{"title", "target", "vars", "labels", "aliases", "alerts", "description"}); near != "" {
			p.foreign = append(p.foreign, source.Warningf(p.page.File, field.Line, "the key %q is ignored: did you mean %q?", field.Key, near))
		}
	}
}

// noteStrayVars remembers a key that holds variables and is not vars. It may be another generator's, so it counts only
// if a command then lacks its variable.
func (p *parser) noteStrayVars(field source.Field) {
	hasKind := func(entry source.Field) bool {
		return slices.ContainsFunc(source.Fields(entry.Value), func(inner source.Field) bool { return inner.Key == "kind" })
	}
	switch {
	case hasKind(field):
		p.strayVars = append(p.strayVars, source.Errorf(p.page.File, field.Line, "the variable %s is outside vars: indent it under `vars:`", field.Key))
	case source.Nearest(field.Key, []string{"vars"}) != "", slices.ContainsFunc(source.Fields(field.Value), hasKind):
		p.strayVars = append(p.strayVars, source.Errorf(p.page.File, field.Line, `the key %q is ignored: did you mean "vars"?`, field.Key))
	}
}

// draft takes no doubtful value for false, since what is published cannot be taken back. As in Hugo, the key may
// have capitals.
func (p *parser) draft(field source.Field) {
	text, isText := field.Text()
	text = strings.ToLower(text)
	yes := slices.Contains([]string{"true", "yes", "on"}, text)
	switch {
	case !strings.EqualFold(source.Visible(field.Key), "draft"):
		if yes {
			p.problems = append(p.problems, source.Warningf(p.page.File, field.Line,
				`the key %q is ignored, so the page is published: did you mean "draft"?`, field.Key))
		}
	case yes:
		p.page.Draft = true
	case !isText || !slices.Contains([]string{"false", "no", "off", ""}, text):
		p.errorf(field.Line, "draft must be true or false")
	}
}

func (p *parser) foreignf(line int, format string, args ...any) {
	p.foreign = append(p.foreign, source.Errorf(p.page.File, line, format, args...))
}

func (p *parser) text(field source.Field) string {
	text, ok := field.Text()
	if !ok {
		p.errorf(field.Line, "%s must be text: put it in quotes", field.Key)
	}
	return text
}

func (p *parser) mapping(field source.Field, example string) []source.Field {
	if field.Value.Kind != yaml.MappingNode && field.Value.Tag != "!!null" {
		p.foreignf(field.Line, "%s must hold indented entries such as `%s`", field.Key, example)
	}
	return source.Fields(field.Value)
}

// keywords takes a list or, as other generators do, one text with commas.
func (p *parser) keywords(field source.Field) {
	for _, entry := range append([]*yaml.Node{field.Value}, field.Value.Content...) {
		if entry.Kind == yaml.ScalarNode && entry.Tag != "!!null" {
			p.page.Keywords = append(p.page.Keywords, SplitKeywords(entry.Value)...)
		} else if entry.Kind == yaml.MappingNode {
			p.foreignf(entry.Line, "keywords must be a list of texts, such as [drain, cordon]; put one that has a colon in quotes")
			return
		}
	}
}

// SplitKeywords cuts a text at its commas.
func SplitKeywords(text string) (keywords []string) {
	for keyword := range strings.SplitSeq(text, ",") {
		if keyword = strings.TrimSpace(keyword); keyword != "" {
			keywords = append(keywords, keyword)
		}
	}
	return keywords
}

func (p *parser) aliases(field source.Field) {
	entries := []*yaml.Node{field.Value}
	if field.Value.Kind == yaml.SequenceNode {
		entries = field.Value.Content
	}
	for _, entry := range entries {
		if entry.Kind != yaml.ScalarNode {
			p.errorf(entry.Line, "aliases must be a list of addresses, such as [/old-name/]")
		} else if entry.Tag != "!!null" {
			p.page.Aliases = append(p.page.Aliases, Link{Address: entry.Value, Line: entry.Line})
		}
	}
}
