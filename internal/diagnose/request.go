package diagnose

import (
	"errors"
	"fmt"
	"strings"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/kube/kinds"
)

// Request asks for one run of a guide.
type Request struct {
	Guide  Guide
	Values map[string]string // the reader's
	Manual []string          // ids of the manual checks to run as well
	// Namespace stands in for the cluster's. A value of the guide's own variable for it comes first.
	Namespace string
	// Others are the site's guides. They are asked about a target that this one finds clear, and what its rules ask them.
	Others []Guide
	Wait   Wait
	// Seen is the Sighting of an earlier run, for a target that may have left since.
	Seen *Sighting

	// These are called as the run goes, one at a time, if set.
	Planned func(*result.Result) // the values and commands are known, and no check has a status yet
	Checked func(result.Check)   // again, if another check has since shown that some of its output is a credential
	Judged  func(*result.Result) // the causes and the verdict, where they do not depend on the checks
	Each    func(*Diagnosis)     // after each run of a wait

	// mayBeGone says that a missing target has left as it should.
	mayBeGone bool
}

// SetTarget aims the request at an object, by its name or as kubectl prints it: pod/web-1.
func (r *Request) SetTarget(name string) error {
	g := r.Guide
	if kind, bare, ok := strings.Cut(name, "/"); ok && len(g.TargetKinds()) == 1 && kinds.Alike(kind, g.TargetKinds()[0]) {
		name = bare
	}
	switch given := r.Values[g.Target]; {
	case g.Target == "":
		return fmt.Errorf("%s has no target; leave out %q, or give a value with --var", g.ID, name)
	case name == "":
		return errors.New("the target is empty; leave it out to scan, or give a name")
	case given != "" && g.TargetVar().Canonical(given) != g.TargetVar().Canonical(name):
		return fmt.Errorf("%s is given twice, as %q and as %q", g.Target, name, given)
	}
	r.Values[g.Target] = name
	return nil
}

// Validate refuses a request that asks for something that its guide lacks. It reads no cluster.
func (r Request) Validate() error {
	for _, id := range r.Manual {
		if _, ok := r.Guide.Check(id); !ok {
			return fmt.Errorf("%s has no check %q: %s", r.Guide.ID, id, source.Suggest(id, r.Guide.CheckIDs()))
		}
	}
	return errors.Join(r.Wait.validate(), validateNamespace(r.Namespace), r.Guide.Validate(r.Values), r.Seen.validate(r.Guide))
}
