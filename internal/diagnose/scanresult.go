package diagnose

import (
	"cmp"
	"slices"
	"time"

	"kubepier-docs/internal/cause"
	"kubepier-docs/internal/cluster"
)

// Scan is the result of a scan, or of diagnosing a workload.
type Scan struct {
	SchemaVersion int `json:"schemaVersion"`
	Origin
	Namespace string `json:"namespace,omitempty"` // empty for all
	Selector  string `json:"selector,omitempty"`
	// Workload is the object that was asked about, with all that it owns.
	Workload *Target `json:"workload,omitempty"`

	Results   []*Result   `json:"results"` // one for each object whose verdict is not clear
	Unchecked []Unchecked `json:"unchecked"`
	Looked    []Looked    `json:"looked"`

	newestHarmless time.Time // when the last of the objects that Looked counts as harmless was created
}

// Unchecked is a guide that could not be applied, or an object that no guide covers.
type Unchecked struct {
	Guide  string `json:"guide,omitempty"`
	Title  string `json:"title,omitempty"`
	Target *Ref   `json:"target,omitempty"`
	cluster.Failure
	// Similar holds the nearest names, when the scan's namespace does not exist.
	Similar []string `json:"similar,omitempty"`
}

// Looked is what one guide was applied to.
type Looked struct {
	Guide string `json:"guide"`
	Title string `json:"title"`
	Kind  string `json:"kind"`
	Count int    `json:"count"`
	// Harmless counts the objects that show the symptom for a reason that is no alarm, such as starting.
	Harmless int `json:"harmless"`
}

// Verdict is a problem if any result is one, else unknown if anything is unknown or unchecked.
func (s *Scan) Verdict() Verdict {
	switch {
	case slices.ContainsFunc(s.Results, func(r *Result) bool { return r.Verdict == VerdictProblem }):
		return VerdictProblem
	case len(s.Results) > 0 || len(s.Unchecked) > 0:
		return VerdictUnknown
	default:
		return VerdictClear
	}
}

// HasNewcomers reports whether an object that was created since a time shows a symptom, so far harmlessly. In a
// workload any object counts: one that is leaving has yet to be replaced.
func (s *Scan) HasNewcomers(since time.Time) bool {
	if s.Workload != nil {
		return !s.newestHarmless.IsZero()
	}
	return !s.newestHarmless.Before(since.Truncate(time.Second))
}

func (s *Scan) sawHarmless(object cluster.Object) {
	if created := cluster.Meta(object).GetCreationTimestamp(); created.After(s.newestHarmless) {
		s.newestHarmless = created.Time
	}
}

// Group is results that a person reads as one: replicas of one owner with the same causes.
type Group []*Result

// Groups folds the results into groups, problems first, and within those as the scan found them.
func (s *Scan) Groups() []Group {
	type likeness struct {
		guide, causes string
		verdict       Verdict
		owner, lone   Ref
	}
	var groups []Group
	index := map[likeness]int{}
	for _, result := range s.Results {
		key := likeness{guide: result.Guide, verdict: result.Verdict, lone: result.Target.Ref}
		if result.Target.Owner != nil {
			key.owner, key.lone = *result.Target.Owner, Ref{}
		}
		for _, c := range result.CausesThatAre(cause.Found) {
			key.causes += c.ID + " "
		}
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], result)
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Compare(a[0].Verdict, b[0].Verdict) // "problem" sorts before "unknown"
	})
	return groups
}
