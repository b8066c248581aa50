package cause

import (
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"go.yaml.in/yaml/v3"

	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/guide/source"
)

// Version is the newest format of causes.yaml that this release reads.
const Version = "1"

// The limits of a causes.yaml. An alias counts as what it stands for.
const (
	MaxFileSize = 256 << 10
	maxExpanded = 2 * MaxFileSize // its keys and values
	maxKeys     = 4000            // each expression has a program of its own
)

type parser struct {
	rules    *Rules
	env      *cel.Env
	source   source.Text
	problems source.Problems

	checking, patterns int // spent of the limits of compiling
}

// Parse reads and compiles a causes.yaml. It reports every mistake; the rules must then not be evaluated.
func Parse(file, text string) (*Rules, source.Problems) { return parse(file, text, false) }

// ParseProven is Parse for a file that is known to have no mistake. Each expression is compiled when it is first
// evaluated, which most never are, and there are no Warnings.
func ParseProven(file, text string) (*Rules, source.Problems) {
	// A comparison with null changes how other expressions read the list, so all of them have to be known.
	return parse(file, text, !strings.Contains(text, "null"))
}

func parse(file, text string, isLazy bool) (*Rules, source.Problems) {
	p := &parser{rules: (&Rules{File: file, isLazy: isLazy}).About(), source: source.NewText(text)}
	if len(text) > MaxFileSize {
		p.errorf(1, "the file is larger than %d KiB; split the guide", MaxFileSize>>10)
		return p.rules, p.problems
	}
	var root *yaml.Node
	if root, p.problems = source.YAML(file, text, 1); root == nil {
		return p.rules, p.problems
	}
	if size := (expansion{}); !size.add(root, 0) {
		p.errorf(size.line, "with its aliases written out, the file has more than %d keys or %d KiB; split the guide, or share values with let", maxKeys, maxExpanded>>10)
		return p.rules, p.problems
	}
	top := p.mapping(source.Field{Key: "the file", Line: root.Line, Value: root}, "version", "symptom", "gone", "vars", "let", "related", "causes")
	if version, ok := top["version"]; ok && p.text(version) != Version {
		p.errorf(version.Line, "this release reads version %s of causes.yaml; write version: %[1]s, or upgrade kubepier-docs", Version)
		return p.rules, p.problems
	}
	lets, related := p.entries(top["let"]), p.entries(top["related"])
	if !p.declare(lets, related) {
		return p.rules, p.problems
	}

	p.rules.Symptom = p.expression(top["symptom"], cel.BoolType)
	if gone, ok := top["gone"]; ok {
		p.rules.GoneIsClear = p.oneOf(gone, "clear", "unknown") == "clear"
	}
	for _, field := range p.entries(top["vars"]) {
		p.rules.Vars = append(p.rules.Vars, Named{field.Key, field.Line, p.expression(field, nil)})
	}
	for _, field := range lets {
		p.rules.Lets = append(p.rules.Lets, Named{field.Key, field.Line, p.expression(field, nil)})
	}
	for _, field := range related {
		p.related(field)
	}
	p.causes(top["causes"])
	if !isLazy {
		p.refuseCycles()
	}
	return p.rules, p.problems
}

// expansion is the size of a file with its aliases written out, up to some line.
type expansion struct{ keys, bytes, line int }

// add reports false once a limit is passed. It goes only as deep as a causes.yaml is read, so an alias may hold itself.
func (x *expansion) add(node *yaml.Node, depth int) bool {
	const deepest = 4 // the file, its causes, a cause, its fixes, a fix
	x.line = max(x.line, node.Line)
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if x.bytes += 1 + len(node.Value); node.Kind == yaml.MappingNode {
		x.keys += len(node.Content) / 2
	}
	if x.keys > maxKeys || x.bytes > maxExpanded {
		return false
	}
	return depth == deepest || !slices.ContainsFunc(node.Content, func(child *yaml.Node) bool { return !x.add(child, depth+1) })
}

func (p *parser) errorf(line int, format string, args ...any) {
	p.problems = append(p.problems, source.Errorf(p.rules.File, line, format, args...))
}

// entries returns the fields of a mapping that may be absent or empty.
func (p *parser) entries(field source.Field) []source.Field {
	if field.Value != nil && field.Value.Kind != yaml.MappingNode && field.Value.Tag != "!!null" {
		p.errorf(field.Line, "%s must be a mapping: write one \"key: value\" a line", field.Key)
	}
	return source.Fields(field.Value)
}

// mapping returns a mapping's fields by key, and reports any key but the known ones.
func (p *parser) mapping(field source.Field, known ...string) map[string]source.Field {
	fields := map[string]source.Field{}
	for _, entry := range p.entries(field) {
		if !slices.Contains(known, entry.Key) {
			p.errorf(entry.Line, "unknown key %q; %s", entry.Key, source.Suggest(entry.Key, known))
		}
		fields[entry.Key] = entry
	}
	return fields
}

func (p *parser) text(field source.Field) string {
	if field.Value == nil {
		return ""
	}
	text, ok := field.Text()
	if !ok {
		p.errorf(field.Line, "%s must be one value, not a list or a mapping", field.Key)
	}
	return text
}

func (p *parser) oneOf(field source.Field, options ...string) string {
	text := p.text(field)
	if field.Value != nil && !slices.Contains(options, text) {
		p.errorf(field.Line, "%s cannot be %q; %s", field.Key, text, source.Suggest(text, options))
	}
	return text
}

func (p *parser) flag(field source.Field) bool {
	var value bool
	if field.Value != nil && field.Value.Decode(&value) != nil {
		p.errorf(field.Line, "%s must be true or false", field.Key)
	}
	return value
}

var identifier = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

// declare makes the names of let and related known to every expression.
func (p *parser) declare(lets, related []source.Field) bool {
	taken := slices.Concat(builtinNames, reservedWords)
	var variables []cel.EnvOption
	for i, field := range slices.Concat(lets, related) {
		switch {
		case !identifier.MatchString(field.Key):
			p.errorf(field.Line, "%q cannot be used in an expression; name it with letters, digits and _", field.Key)
		case slices.Contains(taken, field.Key):
			p.errorf(field.Line, "the name %q is taken; choose another", field.Key)
		case i < len(lets):
			variables = append(variables, cel.Variable(field.Key, cel.DynType))
		default:
			variables = append(variables, cel.Variable(field.Key, cel.ListType(cel.DynType)))
		}
		taken = append(taken, field.Key)
	}
	env, err := baseEnv()
	if err == nil {
		p.env, err = env.Extend(variables...)
	}
	if err != nil {
		p.errorf(1, "%v", err)
	}
	return err == nil
}

func (p *parser) related(field source.Field) {
	entry := p.mapping(field, "resource", "allNamespaces", "name", "namespace", "labels", "fields")
	related := Related{
		Name: field.Key, Line: field.Line,
		Resource:      p.text(entry["resource"]),
		ResourceLine:  entry["resource"].Line,
		AllNamespaces: p.flag(entry["allNamespaces"]),
		Names:         p.expression(entry["name"], nil),
		Namespace:     p.expression(entry["namespace"], cel.StringType),
		Labels:        p.expression(entry["labels"], nil),
		Fields:        p.expression(entry["fields"], cel.StringType),
	}
	switch {
	case related.Resource == "":
		p.errorf(field.Line, "%s needs a resource, such as resource: nodes", field.Key)
	case script.IsSecret(related.Resource):
		p.errorf(entry["resource"].Line, "Secrets are never read; look for the events that name the Secret")
	case related.AllNamespaces && (related.Namespace != nil || related.Names != nil):
		p.errorf(field.Line, "%s cannot have allNamespaces together with a name or a namespace; select by fields instead", field.Key)
	}
	p.rules.Related = append(p.rules.Related, related)
}

func (p *parser) causes(field source.Field) {
	if field.Value == nil || field.Value.Tag == "!!null" {
		return
	}
	if field.Value.Kind != yaml.SequenceNode {
		p.errorf(field.Line, `causes must be a list: start each with "- id: …"`)
		return
	}
	for _, item := range field.Value.Content {
		entry := p.mapping(source.Field{Key: "a cause", Line: item.Line, Value: item}, "id", "severity", "when", "fit", "fallback", "rank", "evidence", "explainedBy", "fixes")
		entry = p.expandFit(entry)
		cause := Cause{
			ID: p.text(entry["id"]), Line: item.Line,
			Severity: Problem,
			Fallback: p.flag(entry["fallback"]),
			When:     p.expression(entry["when"], cel.BoolType),
			Blocks:   p.expression(entry["fit"], cel.BoolType),
			Rank:     p.expression(entry["rank"], cel.IntType),
			Evidence: p.expression(entry["evidence"], nil),

			ExplainedBy: p.expression(entry["explainedBy"], nil),
		}
		for _, fix := range p.entries(entry["fixes"]) {
			cause.Fixes = append(cause.Fixes, Named{fix.Key, fix.Line, p.expression(fix, cel.BoolType)})
		}
		if severity := p.oneOf(entry["severity"], string(Problem), string(Suspected), string(Info)); severity != "" {
			cause.Severity = Severity(severity)
		}
		earlier := slices.IndexFunc(p.rules.Causes, func(other Cause) bool { return other.ID == cause.ID })
		switch {
		case cause.ID == "":
			p.errorf(item.Line, "the cause needs an id: that of the heading which explains it")
			continue
		case earlier >= 0:
			p.errorf(item.Line, "the cause %q is already on line %d; join their conditions with ||", cause.ID, p.rules.Causes[earlier].Line)
		case entry["when"].Value == nil && !cause.Fallback:
			p.errorf(item.Line, "the cause %q needs a when, or fallback: true", cause.ID)
		}
		p.rules.Causes = append(p.rules.Causes, cause)
	}
}

// refuseCycles reports each let or related entry that needs itself.
func (p *parser) refuseCycles() {
	needs, lines := map[string][]string{}, map[string]int{}
	add := func(name string, line int, expressions ...*Expression) {
		lines[name] = line
		for _, expression := range expressions {
			if expression != nil {
				needs[name] = append(needs[name], expression.uses...)
			}
		}
	}
	for _, let := range p.rules.Lets {
		add(let.Name, let.Line, let.Value)
	}
	for _, r := range p.rules.Related {
		add(r.Name, r.Line, r.Names, r.Namespace, r.Labels, r.Fields)
	}
	for name, line := range lines {
		seen := map[string]bool{}
		for queue := slices.Clone(needs[name]); len(queue) > 0 && !seen[name]; queue = queue[1:] {
			if !seen[queue[0]] {
				seen[queue[0]] = true
				queue = append(queue, needs[queue[0]]...)
			}
		}
		if seen[name] {
			p.errorf(line, "%s depends on itself; work it out from target or from other entries", name)
		}
	}
}
