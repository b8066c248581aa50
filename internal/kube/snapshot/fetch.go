package snapshot

import (
	"io"
	"net/http"
	"net/url"

	"kubepier-docs/internal/kube/cluster"
)

// refusal is why the cluster gave no answer: its own response, or else what kept that from arriving.
type refusal struct {
	Code        int    `json:"code,omitempty"`
	ContentType string `json:"contentType,omitempty"`

	Reason cluster.Reason `json:"reason,omitempty"`

	Text string `json:"text"`
}

func (f *refusal) answer() (*http.Response, error) {
	if f.Code != 0 {
		return respond(f.Code, f.ContentType, []byte(f.Text)), nil
	}
	return nil, &cluster.Failure{Reason: f.Reason, Detail: f.Text}
}

func refusalOf(err error) *refusal {
	failure := cluster.AsFailure(err)
	return &refusal{Reason: failure.Reason, Text: failure.Detail}
}

// fetch reads from the cluster what r is about, with another query and in another form.
func (r request) fetch(session *cluster.Session, query url.Values, accept string) (string, http.Header, *refusal) {
	address := r.live.Server() + (&url.URL{Path: r.access.URLPath(), RawQuery: query.Encode()}).String()
	outgoing, err := http.NewRequestWithContext(r.ctx, http.MethodGet, address, nil)
	if err != nil {
		return "", nil, refusalOf(err)
	}
	outgoing.Header.Set("Accept", accept)
	response, err := session.RoundTrip(outgoing)
	if err != nil {
		return "", nil, refusalOf(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return "", nil, refusalOf(err)
	case response.StatusCode >= http.StatusMultipleChoices:
		return "", nil, &refusal{Code: response.StatusCode, ContentType: response.Header.Get("Content-Type"), Text: string(body)}
	}
	return string(body), response.Header, nil
}
