package result

import (
	"cmp"
	"slices"
)

// Group is results that a person reads as one: replicas of one owner with the same causes.
type Group []*Result

// Groups folds the results that no other explains, problems first, and within those as the scan found them.
func (s *Scan) Groups() []Group {
	return grouped(slices.DeleteFunc(slices.Clone(s.Results), func(r *Result) bool { return len(r.ExplainedBy) > 0 }))
}

// Fault is one row of a scan: a group, with all that follows from it.
type Fault struct {
	Group    Group
	Affected []Group
}

// Faults gives each of Groups what it explains, directly or not. What has two roots is beneath both.
func (s *Scan) Faults() []Fault {
	explains := map[Link][]*Result{}
	for _, result := range s.Results {
		for _, link := range result.ExplainedBy {
			explains[link] = append(explains[link], result)
		}
	}
	var faults []Fault
	for _, group := range s.Groups() {
		reached, seen := slices.Clone(group), map[*Result]bool{}
		for i := 0; i < len(reached); i++ { // the list grows
			for _, next := range explains[reached[i].Link()] {
				if !seen[next] {
					reached, seen[next] = append(reached, next), true
				}
			}
		}
		faults = append(faults, Fault{group, grouped(reached[len(group):])})
	}
	return faults
}

// Covering returns a copy of a result on the fault's first object, whose Unread also holds what could not be read for the others.
func (f Fault) Covering(first *Result) *Result {
	covering, seen := *first, map[Failure]bool{}
	covering.Unread = nil
	for _, res := range slices.Concat(append([]Group{{first}, f.Group[1:]}, f.Affected...)...) {
		for _, failure := range res.Unread {
			if !seen[failure] {
				covering.Unread, seen[failure] = append(covering.Unread, failure), true
			}
		}
	}
	return &covering
}

func grouped(results []*Result) []Group {
	type likeness struct {
		guide, causes string
		verdict       Verdict
		owner, lone   Ref
	}
	var groups []Group
	index := map[likeness]int{}
	for _, result := range results {
		key := likeness{guide: result.Guide, verdict: result.Verdict, lone: result.Target.Ref}
		if result.Target.Owner != nil {
			key.owner, key.lone = *result.Target.Owner, Ref{}
		}
		for _, c := range result.CausesThatAre(CauseFound) {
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

// longScan is the number of rows from which a scan no longer fits a screen.
const longScan = 6

// Total counts the rows of a scan that one cause leads, and their objects.
type Total struct {
	Title, Cause  string
	Rows, Objects int
}

// Totals sums up the problems of a long scan, the commonest first. A short one has none.
func (s *Scan) Totals() []Total {
	groups := slices.DeleteFunc(s.Groups(), func(group Group) bool { return group[0].Verdict != VerdictProblem })
	if len(groups) < longScan {
		return nil
	}
	var totals []Total
	for _, group := range groups {
		key := Total{Title: group[0].Title}
		if found := group[0].CausesThatAre(CauseFound); len(found) > 0 {
			key.Cause = found[0].Title
		}
		i := slices.IndexFunc(totals, func(t Total) bool { return t.Title == key.Title && t.Cause == key.Cause })
		if i < 0 {
			i, totals = len(totals), append(totals, key)
		}
		totals[i].Rows++
		totals[i].Objects += len(group)
	}
	slices.SortStableFunc(totals, func(a, b Total) int { return cmp.Or(b.Rows-a.Rows, b.Objects-a.Objects) })
	return totals
}
