package report

import (
	"slices"

	"kubepier-docs/internal/cluster"
	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/event"
	"kubepier-docs/internal/redact"
)

// Redacted returns a copy of a result that may leave the machine. redactor must have seen the run's answers.
func Redacted(original *diagnose.Result, redactor *redact.Redactor) *diagnose.Result {
	result := *original
	clean := func(texts ...*string) {
		for _, text := range texts {
			*text = redactor.Text(*text)
		}
	}
	cleanRecord := func(record map[string]string) map[string]string {
		cleaned := make(map[string]string, len(record))
		for key, value := range record {
			cleaned[key] = redactor.Text(value)
		}
		return cleaned
	}
	cleanFixes := func(fixes []diagnose.Fix) []diagnose.Fix {
		return edited(fixes, func(fix *diagnose.Fix) { clean(&fix.Text) })
	}
	result.Vars, result.Fixes = cleanRecord(result.Vars), cleanFixes(result.Fixes)
	result.Checks = edited(result.Checks, func(check *diagnose.Check) {
		// A filter's error can quote the start of a value.
		for _, printed := range []*string{&check.Stdout, &check.Stderr, &check.Detail} {
			*printed = redactor.Output(check.Command, *printed)
		}
		clean(&check.Command)
	})
	result.Causes = edited(result.Causes, func(c *diagnose.Cause) {
		clean(&c.Detail)
		c.Fixes = cleanFixes(c.Fixes)
		c.Evidence = edited(c.Evidence, func(item *any) {
			switch fact := (*item).(type) {
			case string:
				*item = redactor.Text(fact)
			case map[string]string:
				*item = cleanRecord(fact)
			}
		})
	})
	clean(&result.Detail)
	result.Unread = edited(result.Unread, func(failure *cluster.Failure) { clean(&failure.Detail) })
	if result.Events != nil {
		events := *result.Events
		events.Items = edited(events.Items, func(e *event.Event) { clean(&e.Message) })
		result.Events = &events
	}
	return &result
}

// RedactedScan is Redacted for a scan.
func RedactedScan(original *diagnose.Scan, redactor *redact.Redactor) *diagnose.Scan {
	scan := *original
	scan.Results = edited(scan.Results, func(result **diagnose.Result) { *result = Redacted(*result, redactor) })
	scan.Unchecked = edited(scan.Unchecked, func(u *diagnose.Unchecked) { u.Detail = redactor.Text(u.Detail) })
	return &scan
}

// edited returns a copy of items, each changed by edit.
func edited[T any](items []T, edit func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		edit(&items[i])
	}
	return items
}
