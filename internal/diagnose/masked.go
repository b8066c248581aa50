package diagnose

import (
	"kubepier-docs/internal/diagnose/redact"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/kube/cluster"
)

// Rules are judged on the real text. All that leaves this package then passes through shown or exported, which mask
// every string in it, so that a new field is covered without being listed.

// shown is a copy for the reader's own eyes.
func shown[T any](e *Engine, redactor *redact.Redactor, value T) T {
	if e.ShowCredentials {
		return redact.Masked(redactor, redact.Nothing, value)
	}
	return redact.Masked(redactor, redact.Credentials, value)
}

// exported is a copy that may leave the machine.
func exported[T any](redactor *redact.Redactor, value T) T {
	return redact.Masked(redactor, redact.Export, value)
}

// keepWords spares a command's own words: only its variables can hold a value from the cluster.
func (view *clusterView) keepWords(command script.Template) {
	for _, segment := range command {
		if segment.Kind == script.Text {
			view.redactor.Authored(segment.Source)
		}
	}
}

// finding is a result before it is masked, with what it was worked out from.
type finding struct {
	*result.Result
	symptom bool
	// isAftermath says that the object that was stuck has left. The values are still its own, for undoing what was done about it.
	isAftermath bool
	object      cluster.Object                            // nil when there is no target, or it could not be read
	again       func() (cluster.Object, *cluster.Failure) // in a scan, in place of object
	backer      *guide.Page                               // whose result Builtin is
}

// Diagnosis is the result of a run, as the reader may see it.
type Diagnosis struct {
	*result.Result
	Ending Ending
	Seen   *Sighting // nil if the target has never been found

	engine   *Engine
	redactor *redact.Redactor
	finding  *finding
}

func (view *clusterView) diagnosis(found *finding) *Diagnosis {
	return &Diagnosis{Result: shown(view.Engine, view.redactor, found.Result), engine: view.Engine, redactor: view.redactor, finding: found}
}

// Export is the result for a ticket or a page, without literal env values either.
func (d *Diagnosis) Export() *result.Result { return exported(d.redactor, d.finding.Result) }

// Survey is the result of a scan, as the reader may see it.
type Survey struct {
	*result.Scan
	Ending Ending

	scanner *scanner
}

func (s *scanner) survey() *Survey {
	return &Survey{Scan: shown(s.Engine, s.redactor, s.scan), scanner: s}
}

// Export is the scan for a ticket, without literal env values either.
func (s *Survey) Export() *result.Scan { return exported(s.scanner.redactor, s.scanner.scan) }

// Diagnosis is the result at an index of Results.
func (s *Survey) Diagnosis(index int) *Diagnosis {
	found := *s.scanner.findings[index]
	if found.again != nil {
		found.object, _ = found.again() // it has been decoded before
	}
	return s.scanner.diagnosis(&found)
}

// ExportText readies for a page what a command printed outside any run.
func ExportText(text []byte) string {
	redactor := &redact.Redactor{}
	redactor.Learn(text)
	return exported(redactor, string(text))
}
