package cluster

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// server is a loopback server that remembers what reached it.
type server struct {
	*httptest.Server
	mu       sync.Mutex
	requests []*http.Request
}

// table is an answer to any request for a resource.
const table = `{"kind":"Table"}`

func newServer(t *testing.T, handler http.HandlerFunc) *server {
	s := &server{}
	s.Server = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r)
		s.mu.Unlock()
		if handler != nil {
			handler(w, r)
		} else if !strings.HasSuffix(r.URL.Path, "/log") {
			fmt.Fprint(w, table)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) seen() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func writeKubeconfig(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const kubeconfig = `
current-context: test
contexts: [{name: test, context: {cluster: test, user: test, namespace: loja}}]
users: [{name: test, user: {token: hunter2}}]
clusters: [{name: test, cluster: {insecure-skip-tls-verify: true, server: %q}}]`

func connect(t *testing.T, address string, timeout time.Duration) *Cluster {
	t.Helper()
	c, err := Open(Options{Kubeconfig: writeKubeconfig(t, fmt.Sprintf(kubeconfig, address)), RequestTimeout: timeout})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// ask sends a request through a client that follows redirects, as kubectl's does. Headers come in pairs.
func ask(t *testing.T, session *Session, method, address string, headers ...string) (status int, failure *Failure) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader("body"))
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := (&http.Client{Transport: session}).Do(request)
	if err != nil {
		return 0, AsFailure(err)
	}
	defer response.Body.Close()
	return response.StatusCode, nil
}

func wantFailure(t *testing.T, got *Failure, reason Reason, detail string) {
	t.Helper()
	if got == nil || got.Reason != reason || !strings.Contains(got.Detail, detail) {
		t.Errorf("got %#v, want %s with %q", got, reason, detail)
	}
}

const pods = "/api/v1/namespaces/loja/pods"

func TestReadsPass(t *testing.T) {
	for _, prefix := range []string{"", "/k8s/clusters/c-1"} {
		s := newServer(t, nil)
		c := connect(t, s.URL+prefix+"/", 0)
		for path, want := range map[string]string{
			"/version":                         "get /version",
			"/apis/apps/v1":                    "get /apis/apps/v1",
			"/readyz/etcd?verbose":             "get /readyz/etcd",
			pods + "?labelSelector=watch%3Dme": "list pods -n loja",
			pods + "/secrets":                  "get pods secrets -n loja",
			pods + "/exec/log?container=proxy": "get pods/log exec -n loja",
			"/api/v1/namespaces/secrets":       "get namespaces secrets",
			"/api/v1/namespaces/watch/events":  "list events -n watch",
			"/apis/rbac.authorization.k8s.io/v1/clusterroles/system:node": "get clusterroles.rbac.authorization.k8s.io system:node",
		} {
			session := c.NewSession(CheckBudget)
			status, failure := ask(t, session, http.MethodGet, c.Server()+path)
			if seen := s.seen(); status != http.StatusOK || seen[len(seen)-1].RequestURI != prefix+path || session.Attempts()[0].Access.String() != want {
				t.Errorf("%s: %d, %v, %v", prefix+path, status, failure, session.Attempts())
			}
		}
	}
}

func TestEverythingElseIsRefusedBeforeItLeaves(t *testing.T) {
	s, other := newServer(t, nil), newServer(t, nil)
	for _, prefix := range []string{"", "/k8s/clusters/c-1"} {
		c := connect(t, s.URL+prefix, 0)
		refused := func(method, address string, headers ...string) {
			t.Helper()
			session := c.NewSession(CheckBudget)
			_, failure := ask(t, session, method, address, headers...)
			if failure == nil || !strings.HasPrefix(failure.Detail, "kubepier-docs refused ") || session.Attempts()[0].Failure != failure {
				t.Errorf("%s %s: got %v", method, address, failure)
			}
		}
		for _, method := range strings.Fields("POST PUT PATCH DELETE HEAD OPTIONS CONNECT get") {
			refused(method, c.Server()+pods)
		}
		for _, path := range strings.Fields(`
			P?watch=true P?watch P?watch=0&watch=1 P?w%61tch=1 P?a=1;watch=1 P/web/log?follow=true /api/v1/watch/pods /api/v1/watch/namespaces/loja/pods
			P/web/exec?command=id P/web/attach P/web/portforward P/web/proxy P/web/proxy/a P/web/%65xec P/web%2Fexec P/web/exec/ P/web/log/../exec
			/api/v1/nodes/a/proxy/logs /api/v1/proxy/nodes/a /api/v1/namespaces/loja/services/https:a:443/proxy /logs/ /metrics /debug/pprof/heap
			/api/v1/secrets /api/v1/secrets/ /api/v1/namespaces/loja/secrets /api/v1/namespaces/loja/secrets/a /api/v1/namespaces/loja/secrets/a/status
			/api/v1/Secrets /api/v1/%73ecrets /api/v1/%2573ecrets /api/v1/secrets%00 /api/v1/secrets%20 /api/v1/secrets;a /api/v1//secrets //api/v1/secrets
			/api/v1/./secrets P/../secrets P/%2e%2e/secrets P/..%2Fsecrets P/..%5Csecrets /api/v1/namespaces/loja%2Fsecrets/a /api/v1/watch/secrets
			/apis//v1/secrets /apis/core/v1/secrets /apis/../api/v1/secrets /healthz/../api/v1/secrets /api/v1/namespaces/namespaces/secrets`) {
			refused(http.MethodGet, c.Server()+strings.Replace(path, "P", pods, 1))
		}
		refused(http.MethodGet, c.Server()+pods, "Upgrade", "websocket", "Connection", "Upgrade")
		refused(http.MethodGet, other.URL+prefix+pods)
		refused(http.MethodGet, strings.Replace(c.Server(), "https", "http", 1)+pods)
		if prefix != "" {
			for _, path := range []string{"", "/k8s/clusters/c-10", "/k8s/clusters/c-1/../c-2"} {
				refused(http.MethodGet, s.URL+path+pods)
			}
		}
	}
	for _, r := range append(s.seen(), other.seen()...) {
		t.Errorf("%s %s reached a server", r.Method, r.RequestURI)
	}
}

func TestOnlyTheAddressAndAcceptAreSent(t *testing.T) {
	s := newServer(t, nil)
	_, _ = ask(t, connect(t, s.URL, 0).NewSession(CheckBudget), http.MethodGet, s.URL+pods,
		"Accept", "application/json", "Impersonate-User", "root", "Authorization", "Bearer other", "X-HTTP-Method-Override", "DELETE")
	r := s.seen()[0]
	r.Header.Del("Accept-Encoding")
	if want := "map[Accept:[application/json] Authorization:[Bearer hunter2] User-Agent:[kubepier-docs]]"; fmt.Sprint(r.Header) != want || r.ContentLength != 0 {
		t.Errorf("got %v and a body of %d bytes", r.Header, r.ContentLength)
	}
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	other := newServer(t, nil)
	for _, location := range []string{other.URL + pods, "/api/v1/secrets"} {
		s := newServer(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, location, http.StatusFound) })
		session := connect(t, s.URL, 0).NewSession(CheckBudget)
		_, _ = ask(t, session, http.MethodGet, s.URL+pods)
		wantFailure(t, session.Attempts()[0].Failure, Failed, "302 Found")
		if len(s.seen()) != 1 || len(other.seen()) != 0 {
			t.Errorf("followed the redirect to %s", location)
		}
	}
}

func TestBudgets(t *testing.T) {
	s := newServer(t, func(w http.ResponseWriter, r *http.Request) {
		for _, err := io.WriteString(w, table); err == nil && r.URL.Query().Has("endless"); {
			_, err = w.Write(make([]byte, 4096))
		}
	})
	c := connect(t, s.URL, 0)
	for detail, budget := range map[string]Budget{"more than 2 requests": {2, 1000}, "from the server": {1000, 2 * int64(len(table))}} {
		session := c.NewSession(budget)
		for range 2 {
			if _, failure := ask(t, session, http.MethodGet, s.URL+pods); failure != nil {
				t.Fatal(failure)
			}
		}
		_, failure := ask(t, session, http.MethodGet, s.URL+pods)
		wantFailure(t, failure, TooLarge, detail)
	}
	_, failure := ask(t, c.NewSession(Budget{1, 1 << 20}), http.MethodGet, s.URL+pods+"?endless")
	wantFailure(t, failure, TooLarge, "list pods -n loja: more than 1 MiB")
}

func TestHowARequestEnds(t *testing.T) {
	for _, c := range []struct {
		name, retryAfter string
		statuses         []int // the last one repeats
		asks, sent       int
		want             Reason
	}{
		{"forbidden", "", []int{403}, 1, 1, Forbidden},
		{"a renewed token", "", []int{401, 200}, 1, 2, ""},
		{"a token that stays bad", "", []int{401}, 1, 2, Unauthorized},
		{"busy for a moment", "0", []int{429, 503, 200}, 1, 3, ""},
		{"busy for ever", "0", []int{429}, 1, 1 + maxRetries, Failed},
		{"asked to wait beyond the timeout", "3600", []int{429}, 1, 1, Failed},
		{"an API that is down", "", []int{503}, 1, 1, Unavailable},
		{"a later command's success hides nothing", "", []int{500, 200}, 2, 2, Failed},
	} {
		t.Run(c.name, func(t *testing.T) {
			var s *server
			s = newServer(t, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Retry-After", c.retryAfter)
				w.WriteHeader(c.statuses[min(len(s.seen()), len(c.statuses))-1])
				fmt.Fprint(w, table)
			})
			session := connect(t, s.URL, 0).NewSession(CheckBudget)
			client, err := restClient(ClientConfig(s.URL, session))
			if err != nil {
				t.Fatal(err)
			}
			for range c.asks {
				client.Get().AbsPath(pods).Do(t.Context())
			}
			if failure := session.Attempts()[0].Failure; c.want != "" || failure != nil {
				wantFailure(t, failure, c.want, "list pods -n loja")
			}
			if sent := len(s.seen()); sent != c.sent {
				t.Errorf("%d requests, want %d", sent, c.sent)
			}
		})
	}
}

func TestABusyServerIsLeftAloneForAsLongAsItAsks(t *testing.T) {
	var free atomic.Pointer[time.Time]
	s := newServer(t, func(w http.ResponseWriter, _ *http.Request) {
		if free.CompareAndSwap(nil, new(time.Now().Add(time.Second))) {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		} else if early := time.Until(*free.Load()); early > 0 {
			t.Errorf("asked again %s too early", early)
		}
		fmt.Fprint(w, table)
	})
	if _, failure := ask(t, connect(t, s.URL, 0).NewSession(CheckBudget), http.MethodGet, s.URL+pods); failure != nil || len(s.seen()) != 2 {
		t.Errorf("got %v after %d requests", failure, len(s.seen()))
	}
}

func TestAnAnswerThatStopsHalfway(t *testing.T) {
	s := newServer(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "the first lines")
		w.(http.Flusher).Flush()
		if r.URL.Query().Has("die") {
			panic(http.ErrAbortHandler)
		}
		<-r.Context().Done()
	})
	_, failure := ask(t, connect(t, s.URL, 200*time.Millisecond).NewSession(CheckBudget), http.MethodGet, s.URL+pods+"/web/log")
	wantFailure(t, failure, Timeout, "--request-timeout")
	_, failure = ask(t, connect(t, s.URL, 0).NewSession(CheckBudget), http.MethodGet, s.URL+pods+"/web/log?die")
	wantFailure(t, failure, Unreachable, "get pods/log web -n loja")
}

func TestAServerThatIsNotKubernetes(t *testing.T) {
	s := newServer(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") })
	_, failure := connect(t, s.URL, 0).Version(t.Context())
	wantFailure(t, failure, Unreachable, "does not answer as a Kubernetes API server")
}

func TestNoCredentialIsShown(t *testing.T) {
	if c := connect(t, "https://ana:hunter2@127.0.0.1:1", 0); strings.Contains(c.Server()+fmt.Sprint(c.Flags), "hunter2") {
		t.Errorf("%s %s", c.Server(), c.Flags)
	}
	good := fmt.Sprintf(kubeconfig, "https://127.0.0.1:1")
	for _, text := range []string{
		strings.Replace(good, "server:", "proxy-url: 'ftp://ana:hunter2@127.0.0.1:1', server:", 1),
		strings.Replace(good, "{token: hunter2}", "{token: hunter2, username: ana, password: hunter2}", 1),
		fmt.Sprintf(kubeconfig, "https://ana:hunter2 x@127.0.0.1:1"),
		fmt.Sprintf(kubeconfig, "https://ana:hunter2/x@127.0.0.1:1"),
		strings.Replace(good, "{token: hunter2}", "{token: [hunter2]}", 1),
		strings.Replace(good, "{token: hunter2}", "{token: hunter2", 1),
		strings.Replace(good, "users: [", "users: [{name: test, user: {token: hunter2}}, ", 1),
	} {
		if _, err := Open(Options{Kubeconfig: writeKubeconfig(t, text)}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v for %s", err, text)
		}
	}
}

// FuzzAdmit reads an admitted path as the API server does: by its segments.
func FuzzAdmit(f *testing.F) {
	for _, path := range []string{pods + "/web/log?tailLines=1", "/apis/apps/v1/deployments", "/api/v1/namespaces/a/secrets/b", pods + "/a/exec"} {
		f.Add(path)
	}
	server := &url.URL{Scheme: "https", Host: "127.0.0.1:1"}
	f.Fuzz(func(t *testing.T, path string) {
		request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, server.String()+path, nil)
		if err != nil {
			return
		}
		if _, err := admit(request, server); err != nil {
			return
		}
		parts, core := strings.CutPrefix(request.URL.Path, "/api/v1/")
		segments := strings.Split(parts, "/")
		if len(segments) > 2 && segments[0] == "namespaces" {
			segments = segments[2:]
		}
		opens := len(segments) > 2 && slices.Contains([]string{"exec", "attach", "portforward", "proxy"}, segments[2])
		if request.URL.Query().Has("watch") || core && (opens || segments[0] == "secrets" || segments[0] == "watch") {
			t.Errorf("admitted %q", path)
		}
	})
}
