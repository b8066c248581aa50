package cluster

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// StandIn answers in the place of an API server. It is asked only what the guard has let through, and its error is a *Failure.
type StandIn interface {
	Answer(ctx context.Context, access Access, query url.Values, accept string) (*http.Response, error)
}

// Identity is the cluster that a stand-in answers for, and the moment.
type Identity struct {
	Server                    string // never dialled
	Context, ContextNamespace string
	Time                      time.Time
}

// OpenStandIn returns a cluster that reads no kubeconfig and opens no connection, and whose clock stands still.
func OpenStandIn(standIn StandIn, identity Identity, chosenNamespace string) (*Cluster, error) {
	server, err := url.Parse(identity.Server)
	if err != nil || server.Scheme != "https" && server.Scheme != "http" || server.Host == "" || server.User != nil {
		return nil, fmt.Errorf("%q is not the address of an API server", identity.Server)
	}
	c := &Cluster{Context: identity.Context, ChosenNamespace: chosenNamespace, ContextNamespace: identity.ContextNamespace, server: server}
	if c.Context != InCluster {
		c.Flags = []string{"--context", c.Context}
	}
	c.clock.local = func() time.Time { return identity.Time }
	c.transport = roundTripperFunc(func(request *http.Request) (*http.Response, error) {
		access, err := admit(request, server)
		if err != nil {
			return nil, err
		}
		return standIn.Answer(request.Context(), access, request.URL.Query(), request.Header.Get("Accept"))
	})
	return c, c.startCatalog()
}
