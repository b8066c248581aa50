package diagnose

import (
	"slices"

	"kubepier-docs/internal/diagnose/result"
)

// conclude sets the verdict, and says whether anything could not be read.
func (r *run) conclude() {
	for _, check := range r.result.Checks {
		if check.Status == result.CheckUnknown {
			r.noteReported(&check.Failure)
		}
	}
	altered, masking := r.alteration()
	r.noteReported(masking)
	r.result.Unread, r.result.Complete = slices.Clone(r.unread), len(r.unread) == 0

	var why *result.Failure
	switch {
	case r.noTarget != nil && (r.guide.HasSymptom() || r.noTarget.Reason == result.NotFound):
		r.result.Verdict, why = result.VerdictUnknown, r.noTarget
	case r.symptomErr != nil:
		r.result.Verdict, why = result.VerdictUnknown, r.symptomErr
	case r.guide.HasSymptom():
		r.result.Verdict, why = verdictBySymptom(r.result)
	default:
		r.result.Verdict, why = verdictByParts(r.result.Result, r.noTarget)
	}
	if len(r.guide.Builtin) > 0 {
		r.result.Verdict, why = r.verdictWithBackers(r.result.Verdict)
	}
	if r.unconsulted != nil && r.result.Verdict == result.VerdictClear {
		r.result.Verdict, why = result.VerdictUnknown, r.unconsulted
	}
	if masking != nil && string(r.result.Verdict) != altered.Verdict {
		r.result.Verdict, why = result.VerdictUnknown, masking
	}
	r.result.Failure = result.Failure{}
	if why != nil {
		r.result.Failure = *why
	}
}

func alarming(c result.Cause) bool {
	return c.Status == result.CauseFound && c.Severity != result.SeverityInfo
}

// verdictBySymptom lets the symptom decide, unless all that explains it is harmless.
func verdictBySymptom(res *finding) (result.Verdict, *result.Failure) {
	switch unknown := res.CausesThatAre(result.CauseUnknown); {
	case !res.symptom:
		return result.VerdictClear, nil
	case len(res.CausesThatAre(result.CauseFound)) == 0 || slices.ContainsFunc(res.Causes, alarming):
		return result.VerdictProblem, nil
	case len(unknown) > 0:
		return result.VerdictUnknown, &unknown[0].Failure
	default:
		return result.VerdictClear, nil
	}
}

// verdictByParts is for a guide with no symptom. gap is a reason for unknown that is already known, or nil.
func verdictByParts(res *result.Result, gap *result.Failure) (result.Verdict, *result.Failure) {
	judged := len(res.Causes) > 0
	for _, check := range res.Checks {
		switch {
		case check.Status == result.CheckProblem:
			return result.VerdictProblem, nil
		case check.Status == result.CheckOK, check.Status == result.CheckNoMatch:
			judged = true
		case gap == nil && (check.Status == result.CheckUnknown || check.Reason == result.NeedsInput):
			gap = &check.Failure
		}
	}
	if unknown := res.CausesThatAre(result.CauseUnknown); gap == nil && len(unknown) > 0 {
		gap = &unknown[0].Failure
	}
	switch {
	case slices.ContainsFunc(res.Causes, alarming):
		return result.VerdictProblem, nil
	case gap != nil:
		return result.VerdictUnknown, gap
	case judged:
		return result.VerdictClear, nil
	case len(res.Checks) > 0 && !slices.ContainsFunc(res.Checks, func(c result.Check) bool { return c.Status != result.CheckSkipped }):
		return result.VerdictUnknown, &result.Failure{Reason: result.Manual}
	default:
		return result.VerdictRan, nil
	}
}
