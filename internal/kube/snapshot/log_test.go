package snapshot

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"testing"

	"kubepier-docs/internal/kube/cluster"
)

type kubelet struct{}

func (kubelet) Answer(context.Context, cluster.Access, url.Values, string) (*http.Response, error) {
	return respond(http.StatusOK, "text/plain", []byte("2026-01-02T03:04:05Z at last\n")), nil
}

func TestALogThatOneReaderGaveUpOnIsAskedForAgain(t *testing.T) {
	live, err := cluster.OpenStandIn(kubelet{}, cluster.Identity{Server: "https://cluster.invalid"}, "")
	if err != nil {
		t.Fatal(err)
	}
	recording, log := Record(live), cluster.Access{Version: "v1", Resource: "pods", Subresource: "log", Namespace: "shop", Name: "web"}
	late, giveUp := context.WithCancel(t.Context())
	giveUp()
	if response, err := recording.Answer(late, log, nil, ""); err == nil {
		defer response.Body.Close()
		t.Fatal("the first reader was answered")
	}
	response, err := recording.Answer(t.Context(), log, nil, "")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if text, _ := io.ReadAll(response.Body); string(text) != "at last\n" {
		t.Errorf("got %q", text)
	}
}
