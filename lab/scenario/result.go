package scenario

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// result is what `kubepier-docs check -o json` prints. It is declared apart from the product's own type, so that a
// scenario holds the public format, not whatever that type happens to be.
type result struct {
	Verdict  string
	Complete bool
	Target   struct{ Found bool }
	Checks   []outcome
	Causes   []cause
	Fixes    []fixText
	exitCode int
}

// outcome is what checks and causes have in common.
type outcome struct{ ID, Status, Reason, Detail string }

type cause struct {
	outcome
	Evidence json.RawMessage
	Fixes    []fixText
}

type fixText struct{ ID, Text string }

func (r result) causesWith(status string) []string {
	ids := []string{}
	for _, c := range r.Causes {
		if c.Status == status {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// evidence returns a cause's evidence as text: a line for each string, or for each record with its values in order.
func (r result) evidence(id string) string {
	i := slices.IndexFunc(r.Causes, func(c cause) bool { return c.ID == id })
	if i < 0 {
		return ""
	}
	var items []json.RawMessage
	if json.Unmarshal(r.Causes[i].Evidence, &items) != nil {
		items = []json.RawMessage{r.Causes[i].Evidence}
	}
	var lines []string
	for _, item := range items {
		decoder := json.NewDecoder(bytes.NewReader(item))
		decoder.UseNumber()
		lines = append(lines, strings.Join(scalars(decoder), " "))
	}
	return strings.Join(lines, "\n")
}

// scalars consumes one JSON value, known to be valid, and returns what is in it apart from the keys.
func scalars(decoder *json.Decoder) []string {
	token, _ := decoder.Token()
	opening, nested := token.(json.Delim)
	if token == nil {
		return nil
	} else if !nested {
		return []string{fmt.Sprint(token)}
	}
	var values []string
	for decoder.More() {
		if opening == '{' {
			_, _ = decoder.Token()
		}
		values = append(values, scalars(decoder)...)
	}
	_, _ = decoder.Token()
	return values
}

// unknowns says what could not be checked, and why.
func (r result) unknowns() []string {
	all := slices.Clone(r.Checks)
	for _, c := range r.Causes {
		all = append(all, c.outcome)
	}
	var lines []string
	for _, o := range all {
		if o.Status == "unknown" {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s is unknown (%s) %s", o.ID, o.Reason, o.Detail)))
		}
	}
	return lines
}

func (r result) fix(id string) (string, error) {
	fixes := slices.Clone(r.Fixes)
	for _, c := range r.Causes {
		fixes = append(fixes, c.Fixes...)
	}
	var offered []string
	for _, f := range fixes {
		if f.ID == id {
			return f.Text, nil
		}
		offered = append(offered, f.ID)
	}
	return "", fmt.Errorf("the result offers no fix %q, only %v; it found %v", id, offered, r.causesWith("found"))
}
