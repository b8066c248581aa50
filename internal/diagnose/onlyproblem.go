package diagnose

import (
	"slices"

	"kubepier-docs/internal/diagnose/result"
)

// OnlyProblem is the request that runs the whole guide on what a scan found, if that is one problem and nothing else is
// unhealthy. Of replicas, it takes the first.
func (s *Survey) OnlyProblem() (Request, bool) {
	groups := s.Groups()
	if len(groups) != 1 || groups[0][0].Verdict != result.VerdictProblem || len(s.Unhealthy()) > 0 {
		return Request{}, false
	}
	return s.scanner.request.wholeGuideOf(groups[0][0]), true
}

// wholeGuideOf is the request that runs the guide of one of the scan's results, checks and all.
func (r ScanRequest) wholeGuideOf(found *result.Result) Request {
	g := r.Guides[slices.IndexFunc(r.Guides, func(g Guide) bool { return g.ID == found.Guide })]
	values := g.Given(r.Values)
	if found.Target.Namespace != "" {
		delete(values, g.NamespaceVar())
	}
	values[g.Target] = found.Target.Value
	return Request{Guide: g, Namespace: found.Target.Namespace, Values: values, Others: slices.Concat(r.Guides, r.Others)}
}
