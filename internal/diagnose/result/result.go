// Package result is what a run or a scan found, as plain types. Their JSON is public, and the page, the terminal and
// every export are written from them. The redact tags say how each field is masked.
package result

import (
	"strings"
	"time"
)

// SchemaVersion is the version of the JSON form of Result and Scan. Fields and values may be added within one.
const SchemaVersion = 1

// Verdict is what a run concludes.
type Verdict string

// The verdicts.
const (
	VerdictProblem Verdict = "problem"
	VerdictClear   Verdict = "clear"
	VerdictUnknown Verdict = "unknown"
	VerdictRan     Verdict = "ran" // nothing in the guide judges
)

// Origin says where and when something was read.
type Origin struct {
	Lang          string    `json:"lang" redact:"-"`
	Context       string    `json:"context" redact:"-"`
	ServerVersion string    `json:"serverVersion" redact:"-"`
	Time          time.Time `json:"time"`
	// Snapshot says that it was read from a snapshot, whose time Time is.
	Snapshot bool `json:"snapshot,omitempty"`
}

// Result is one run of one guide.
type Result struct {
	SchemaVersion int    `json:"schemaVersion"`
	Guide         string `json:"guide" redact:"-"`
	Title         string `json:"title" redact:"-"`
	Origin
	Target *Target           `json:"target,omitempty"`
	Vars   map[string]string `json:"vars" redact:"command"`

	Verdict  Verdict `json:"verdict"`
	Failure          // why the verdict is unknown
	Complete bool    `json:"complete"`
	// Unread is everything that could not be read, each once.
	Unread []Failure `json:"unread,omitempty"`

	Checks []Check `json:"checks,omitzero"` // absent in a scan
	Causes []Cause `json:"causes"`
	Fixes  []Fix   `json:"fixes,omitempty"` // those that no cause offers
	Fit    *Fit    `json:"fit,omitempty"`
	Events *Events `json:"events,omitempty"`
	// FixSections has the Fixes of a guide without causes by their sections, each with its words as Advice.
	FixSections []Cause `json:"-"`

	// Builtin is the result, without checks, of the built-in guide that judges for a page with its alert and no causes.
	Builtin *Result `json:"builtin,omitempty"`
	// IsReplaced says of that guide that an own page has its id, so that it can be neither read nor run by itself.
	IsReplaced bool `json:"-"`

	Elsewhere *Elsewhere `json:"elsewhere,omitempty"`
	// ExplainedBy holds the problems of the same scan that this one follows from.
	ExplainedBy []Link `json:"explainedBy,omitempty"`
}

// Judged is the result that holds the causes: the built-in guide's if there is one, else r.
func (r *Result) Judged() *Result {
	if r.Builtin != nil {
		return r.Builtin
	}
	return r
}

// OwnFixes is for a guide that tells no causes apart, where every fix is for the one problem that its own checks found.
func (r *Result) OwnFixes() []Cause {
	if r.Verdict != VerdictProblem || r.Builtin != nil && r.Builtin.Verdict == r.Verdict {
		return nil
	}
	return r.FixSections
}

// Link names a result of a scan.
type Link struct {
	Guide string `json:"guide" redact:"-"`
	Ref
}

// Link is how the other results of its scan name a result.
func (r *Result) Link() Link { return Link{r.Guide, r.Target.Ref} }

// Elsewhere is what else is wrong with a target that its guide found clear, or with something that it owns.
type Elsewhere struct {
	Under  Ref `json:"-"` // what was asked about, which on an alert's page may be another object than the target
	Target Ref `json:"target"`
	// Either another guide has found a problem,
	Guide string `json:"guide,omitempty" redact:"-"`
	Title string `json:"title,omitempty" redact:"-"`
	// or Kubernetes says so.
	State  State  `json:"state,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Ref names an object.
type Ref struct {
	Kind      string `json:"kind" redact:"-"`
	Namespace string `json:"namespace,omitempty" redact:"-"`
	Name      string `json:"name" redact:"-"`
}

// String is the object as kubectl takes it: pod/web-1.
func (r Ref) String() string { return strings.ToLower(r.Kind) + "/" + r.Name }

// Target is the object that a run is about.
type Target struct {
	Ref
	// Value names it to its guide: the name, or KIND/NAME for a guide of several kinds.
	Value string `json:"-" redact:"-"`
	Found bool   `json:"found"`
	// Owner is the last of the chain of controllers that could be read.
	Owner *Ref `json:"owner,omitempty"`
	// Similar holds the nearest names, when there is no such object.
	Similar []string `json:"similar,omitempty" redact:"-"`
	// MissingNamespace says that Namespace itself does not exist; Similar then holds namespaces.
	MissingNamespace bool `json:"missingNamespace,omitempty"`
	// Replaces is the object that a wait began with, when its owner has made this one since.
	Replaces string `json:"replaces,omitempty" redact:"-"`
}

// CheckStatus is what a check's output showed.
type CheckStatus string

// The statuses of a check.
const (
	CheckProblem CheckStatus = "problem"
	CheckOK      CheckStatus = "ok"
	CheckNoMatch CheckStatus = "no-match"
	CheckRan     CheckStatus = "ran"
	CheckSkipped CheckStatus = "skipped"
	CheckUnknown CheckStatus = "unknown"
)

// Check is one check's part of a result.
type Check struct {
	ID       string            `json:"id" redact:"-"`
	Command  string            `json:"command" redact:"command"`
	Status   CheckStatus       `json:"status"`
	Failure  `redact:"output"` // a filter's error can quote the start of a value
	Stdout   string            `json:"stdout" redact:"output"`
	Stderr   string            `json:"stderr" redact:"output"`
	ExitCode int               `json:"exitCode"`
}

// Severity says how much a found cause matters.
type Severity string

// The severities, gravest first.
const (
	SeverityProblem   Severity = "problem"
	SeveritySuspected Severity = "suspected"
	SeverityInfo      Severity = "info"
)

// CauseStatus is what a run says of a cause.
type CauseStatus string

// The statuses of a cause.
const (
	CauseFound    CauseStatus = "found"
	CauseUnknown  CauseStatus = "unknown"
	CauseRuledOut CauseStatus = "ruled-out"
	CauseSkipped  CauseStatus = "skipped" // the target does not show the symptom
)

// Cause is one cause's part of a result.
type Cause struct {
	ID       string      `json:"id" redact:"-"`
	Title    string      `json:"title" redact:"-"`
	Severity Severity    `json:"severity"`
	Status   CauseStatus `json:"status"`
	// Failure is why the cause is unknown, or why a found one lacks its evidence.
	Failure
	Evidence     []any    `json:"evidence"`               // each a string, or a record with the keys of Columns
	MoreEvidence int      `json:"moreEvidence,omitempty"` // how many items were left out
	Columns      []Column `json:"columns,omitempty"`      // in the page's order
	Objects      []Ref    `json:"objects,omitempty"`      // those whose own problems explain it
	// Advice is the words of a found cause's section, a line for each paragraph, item or row.
	Advice string `json:"advice,omitempty" redact:"-"`
	// ShortAdvice is the lines of Advice that a reader with little room needs: all of them, if a fix is destructive.
	ShortAdvice string `json:"-" redact:"-"`
	Fixes       []Fix  `json:"fixes"` // the destructive ones last
	// Withheld holds the ids of its section's fixes that are not known to work here.
	Withheld []string `json:"withheld,omitempty" redact:"-"`
}

// Column is one key of the records in some evidence.
type Column struct {
	Key   string `json:"key" redact:"-"`
	Title string `json:"title" redact:"-"`
}

// Fix is a change for the reader to copy, with the run's values in it.
type Fix struct {
	ID       string `json:"id" redact:"-"`
	Text     string `json:"text" redact:"command"`
	Language string `json:"language" redact:"-"`
	Risk     string `json:"risk,omitempty" redact:"-"`
	// Needs lists the variables that are still unset in it.
	Needs []string `json:"needs,omitempty" redact:"-"`
}

// RiskDestructive marks a fix that can lose data or safety.
const RiskDestructive = "destructive"

// CausesThatAre returns the causes with a status, in order.
func (r *Result) CausesThatAre(status CauseStatus) []Cause {
	causes := r.Causes[:0:0]
	for i := range r.Causes {
		if r.Causes[i].Status == status {
			causes = append(causes, r.Causes[i])
		}
	}
	return causes
}

// Passage is a paragraph of some advice, or a list.
type Passage struct {
	Text  string
	Items []string
}

// Passages lays the advice out.
func (c Cause) Passages() []Passage {
	var passages []Passage
	for line := range strings.Lines(c.Advice) {
		text, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		switch last := len(passages) - 1; {
		case !isItem:
			passages = append(passages, Passage{Text: text})
		case last >= 0 && passages[last].Items != nil:
			passages[last].Items = append(passages[last].Items, text)
		default:
			passages = append(passages, Passage{Items: []string{text}})
		}
	}
	return passages
}
