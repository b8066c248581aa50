package snapshot

import (
	"maps"
	"net/http"
	"strings"

	"kubepier-docs/internal/kube/cluster"
)

// documentKey names what is no resource: the server's version, its discovery and its health.
type documentKey struct {
	Path         string `json:"path"`
	Query        string `json:"query,omitempty"`
	IsAggregated bool   `json:"aggregated,omitempty"` // discovery has two forms at one path
}

func documentKeyOf(r request) documentKey {
	query := maps.Clone(r.query)
	query.Del("timeout")
	return documentKey{r.access.Path, query.Encode(), strings.Contains(r.accept, "apidiscovery.k8s.io")}
}

type document struct {
	ContentType string   `json:"contentType,omitempty"`
	Text        *string  `json:"text,omitempty"`
	Refusal     *refusal `json:"refusal,omitempty"`
}

func (d *document) answer(r request) (*http.Response, error) {
	if d.Text == nil && d.Refusal == nil && r.live != nil {
		text, header, refused := r.fetch(r.live.NewSession(cluster.CheckBudget), r.query, r.accept)
		if d.Refusal = refused; refused == nil {
			d.Text, d.ContentType = &text, header.Get("Content-Type")
		}
	}
	switch {
	case d.Text != nil:
		return respond(http.StatusOK, d.ContentType, []byte(*d.Text)), nil
	case d.Refusal != nil:
		return d.Refusal.answer()
	}
	return nil, r.notCaptured()
}
