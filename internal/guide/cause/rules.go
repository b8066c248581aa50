// Package cause reads a guide's causes.yaml, compiles its CEL expressions and evaluates them.
// It knows no cluster: a Host fetches what an expression asks for.
package cause

import "slices"

// Severity says how much a found cause matters.
type Severity string

// The severities, gravest first.
const (
	Problem   Severity = "problem"
	Suspected Severity = "suspected"
	Info      Severity = "info"
)

var severities = []Severity{Problem, Suspected, Info}

// Rules is one causes.yaml.
type Rules struct {
	File        string
	Symptom     *Expression // nil when the guide has none
	GoneIsClear bool        // a wait succeeds once a target that it has seen is gone
	Vars        []Named
	Lets        []Named
	Related     []Related
	Causes      []Cause

	isLazy      bool // see ParseProven
	uses        []string
	expressions []*Expression
	analysis    func() *analysis
}

// Named is an expression with a name: a page's variable, or a value that other expressions share.
type Named struct {
	Name  string
	Line  int
	Value *Expression
}

// Related is a list of objects that expressions may use. Each expression may be nil.
type Related struct {
	Name          string
	Line          int
	Resource      string
	ResourceLine  int
	AllNamespaces bool

	Names, Namespace, Labels, Fields *Expression
}

// Cause is one explanation of the symptom. Each expression may be nil, When only for a fallback.
type Cause struct {
	ID       string
	Line     int
	Severity Severity
	Fallback bool

	When, Rank, Evidence *Expression
	ExplainedBy          *Expression
	Blocks               *Expression // for a constraint of the fit: it must hold after When
	Fixes                []Named     // by the fix's id: when it suits the case
}

// Uses reports whether any expression reads a variable, such as "events", or calls a function, such as "fit()".
func (r *Rules) Uses(name string) bool {
	if r.isLazy {
		return slices.ContainsFunc(r.expressions, func(x *Expression) bool { return x.compile() == nil && slices.Contains(x.uses, name) })
	}
	return slices.Contains(r.uses, name)
}

// NeedsTarget reports whether the rules only make sense on a page that has a target.
func (r *Rules) NeedsTarget() bool { return r.Uses(targetName) || r.Uses(eventsName) }
