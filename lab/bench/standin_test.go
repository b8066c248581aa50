package bench

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"kubepier-docs/internal/testutil/sitetest"
)

// The largest cluster that Kubernetes supports. The lab's own servers would need several times this machine's time and memory.
const (
	largestNodes      = 5000
	largestPods       = 150_000
	largestNamespaces = namespaces * largestPods / pods
)

// multiplied are the lists that the stand-in makes longer.
var multiplied = []string{
	"/api/v1/nodes", "/api/v1/namespaces", "/api/v1/pods", "/api/v1/services", "/api/v1/events", "/apis/apps/v1/deployments", "/apis/apps/v1/replicasets",
	"/apis/discovery.k8s.io/v1/endpointslices", "/apis/policy/v1/poddisruptionbudgets",
}

// copyOfTeam is the prefix of a namespace in a copy. The first copy is the original.
var copyOfTeam = regexp.MustCompile(`team\d+-`)

// standIn serves five copies of the large lab's nodes, and seven and a half of its namespaces with all their troubles,
// in compressed pages that are made beforehand. It passes any other request on to the lab, and returns its kubeconfig.
func standIn(b *testing.B, lab *rest.Config) string {
	b.Helper()
	pages := map[string][][]byte{}
	for _, list := range multiplied {
		pages[list] = multiplyList(b, lab, list)
	}
	address, err := url.Parse(lab.Host)
	sitetest.Must(b, err)
	proxy := httputil.NewSingleHostReverseProxy(address)
	proxy.Transport, err = rest.TransportFor(lab)
	sitetest.Must(b, err)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		switch page, _ := strconv.Atoi(query.Get("continue")); {
		case pages[r.URL.Path] == nil:
			r.URL.Path = copyOfTeam.ReplaceAllString(r.URL.Path, "team-")
			proxy.ServeHTTP(w, r)
		case query.Has("fieldSelector") || query.Has("labelSelector"):
			b.Errorf("the stand-in has no selectors, and was asked for %s", r.URL)
		default:
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(pages[r.URL.Path][page]) // the scan says so if it gets less
		}
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	b.Cleanup(server.Close)
	kubeconfig := filepath.Join(b.TempDir(), "kubeconfig")
	sitetest.Must(b, os.WriteFile(kubeconfig, fmt.Appendf(nil, `
current-context: largest
contexts: [{name: largest, context: {cluster: largest}}]
clusters: [{name: largest, cluster: {insecure-skip-tls-verify: true, server: %q}}]`, server.URL), 0o600))
	return kubeconfig
}

func multiplyList(b *testing.B, lab *rest.Config, address string) (pages [][]byte) {
	b.Helper()
	body, err := kubernetes.NewForConfigOrDie(lab).RESTClient().Get().AbsPath(address).SetHeader("Accept", "application/json").DoRaw(b.Context())
	sitetest.Must(b, err)
	var list struct {
		Kind, APIVersion string
		Items            []json.RawMessage
	}
	sitetest.Must(b, json.Unmarshal(body, &list))

	const pageSize = 500
	var page [][]byte
	flush := func(next string) {
		var compressed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&compressed, gzip.BestSpeed) // as an API server does
		fmt.Fprintf(w, `{"kind":%q,"apiVersion":%q,"metadata":{"continue":%q},"items":[%s]}`, list.Kind, list.APIVersion, next, bytes.Join(page, []byte(",")))
		sitetest.Must(b, w.Close())
		pages, page = append(pages, compressed.Bytes()), nil
	}
	team := regexp.MustCompile(`"(?:name|namespace)":"team-(\d+)"`)
	for n := 0; n*namespaces < largestNamespaces; n++ {
		for _, item := range list.Items {
			isWanted := n == 0 || path.Base(address) == "nodes" && n*nodes < largestNodes
			if match := team.FindSubmatch(item); match != nil {
				number, _ := strconv.Atoi(string(match[1]))
				isWanted = n*namespaces+number < largestNamespaces
			}
			if !isWanted {
				continue
			}
			if len(page) == pageSize {
				flush(strconv.Itoa(len(pages) + 1))
			}
			page = append(page, inCopy(item, n))
		}
	}
	flush("")
	return pages
}

// inCopy gives an object the namespace, the node and the UIDs of the nth copy.
func inCopy(object []byte, n int) []byte {
	if n == 0 {
		return object
	}
	object = bytes.ReplaceAll(object, []byte("team-"), fmt.Appendf(nil, "team%d-", n))
	if set := n % (largestNodes / nodes); set > 0 {
		for _, pool := range pools {
			object = bytes.ReplaceAll(object, []byte(pool.Name+"-"), fmt.Appendf(nil, "%s%d-", pool.Name, set))
		}
	}
	return bytes.ReplaceAll(object, []byte(`"uid":"`), fmt.Appendf(nil, `"uid":"%d`, n))
}
