package diagnose

import (
	"fmt"
	"slices"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/kube/cluster"
)

// maxTraced bounds the objects that a scan judges outside its scope.
const maxTraced = 200

// traceCauses makes one finding of one fault: it joins each problem with those that explain it.
func (s *scanner) traceCauses() {
	if !s.request.AllNamespaces || s.request.Selector != "" {
		s.judgeExplainers()
	}
	s.findings = rootsFirst(s.findings)
	for i, found := range s.findings {
		s.scan.Results[i] = found.Result
	}
}

// judgeExplainers follows the objects that causes name, such as a Pod's node, out of the scan's scope. The reader did
// not ask about them, so only their problems are kept, and one that cannot be read is passed over, unless for a limit.
func (s *scanner) judgeExplainers() {
	seen := map[result.Ref]*cluster.Failure{} // with the limit that its reading passed, if any
	tooMany := &cluster.Failure{Reason: cluster.TooLarge, Detail: fmt.Sprintf("a scan follows at most %d objects out of its scope; check this object alone, or scan with -A", maxTraced)}
	for i := 0; i < len(s.findings); i++ { // the list grows
		for _, c := range s.findings[i].Causes {
			for _, ref := range c.Objects {
				if !alarming(c) || s.problems[ref] {
					continue
				}
				if _, isSeen := seen[ref]; !isSeen && len(seen) < maxTraced {
					seen[ref] = s.judgeExplainer(ref)
				}
				if passed, isSeen := seen[ref]; isSeen {
					s.findings[i].leaveOut(passed)
				} else {
					s.findings[i].leaveOut(tooMany)
				}
			}
		}
	}
}

// leaveOut says that a result lacks something. It does nothing for nil.
func (f *finding) leaveOut(failure *cluster.Failure) {
	if failure != nil && !slices.Contains(f.Unread, *reported(failure)) {
		f.Unread, f.Complete = append(f.Unread, *reported(failure)), false
	}
}

// judgeExplainer returns the limit that kept the object from being read, if one did.
func (s *scanner) judgeExplainer(ref result.Ref) *cluster.Failure {
	for _, g := range s.request.Guides {
		kind, resource := s.targetKindOf(g, ref)
		if kind == "" {
			continue
		}
		objects, failure := s.find(cluster.Query{Resource: resource, Namespace: ref.Namespace, Name: ref.Name})
		if failure != nil && failure.Reason == cluster.TooLarge {
			return failure
		}
		for _, object := range objects {
			if found := s.judge(g, object); found.Verdict == result.VerdictProblem {
				s.keep(found)
				s.traced[found.Target.Ref] = true
			}
		}
	}
	return nil
}

// rootsFirst sets ExplainedBy, and orders the findings so that each comes after those that explain it.
func rootsFirst(findings []*finding) []*finding {
	problems := map[result.Ref][]*finding{}
	for _, found := range findings {
		if found.Verdict == result.VerdictProblem {
			problems[found.Target.Ref] = append(problems[found.Target.Ref], found)
		}
	}
	depths := map[*finding]int{}
	const visiting = -1
	var visit func(*finding) int
	visit = func(found *finding) int {
		if depth, known := depths[found]; known {
			return depth
		}
		depths[found] = visiting
		depth := 0
		var links []result.Link
		for _, c := range slices.DeleteFunc(slices.Clone(found.Causes), func(c result.Cause) bool { return !alarming(c) }) {
			isExplained := false
			for _, ref := range c.Objects {
				for _, other := range problems[ref] {
					if itsDepth := visit(other); itsDepth != visiting { // else the two would explain each other
						depth, isExplained = max(depth, itsDepth+1), true
						if link := other.Link(); !slices.Contains(links, link) {
							links = append(links, link)
						}
					}
				}
			}
			// A cause of its own needs a row of its own.
			if !isExplained {
				depth, links = 0, nil
				break
			}
		}
		found.ExplainedBy, depths[found] = links, depth
		return depth
	}
	for _, found := range findings {
		visit(found)
	}
	return slices.SortedStableFunc(slices.Values(findings), func(a, b *finding) int { return depths[a] - depths[b] })
}
