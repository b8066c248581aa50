package live

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestGate(t *testing.T) {
	g := newGate(1313, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) }))
	const passed = http.StatusTeapot
	cookie := "kubepier-1313=" + g.token
	for name, test := range map[string]struct {
		method, target string
		header         map[string]string
		want           int
	}{
		"no token":                {"GET", "http://127.0.0.1:1313/pt/", nil, 401},
		"no token for an asset":   {"GET", "http://127.0.0.1:1313/_theme/site.css", nil, 401},
		"an empty token":          {"GET", "http://127.0.0.1:1313/?token=", map[string]string{"Cookie": "kubepier-1313="}, 401},
		"a wrong token":           {"GET", "http://127.0.0.1:1313/?token=" + g.token[1:], nil, 401},
		"another server's cookie": {"GET", "http://127.0.0.1:1313/", map[string]string{"Cookie": "kubepier-1314=" + g.token}, 401},
		"the token on any page":   {"GET", "http://127.0.0.1:1313/pt/x/?POD=a&token=" + g.token, nil, passed},
		"the cookie":              {"POST", "http://localhost:1313/_kubepier/run", map[string]string{"Cookie": cookie, "Origin": "http://localhost:1313"}, passed},
		"through a tunnel":        {"GET", "http://[::1]:8080/", map[string]string{"Cookie": cookie}, passed},
		"a foreign host":          {"GET", "http://rebound.example:1313/?token=" + g.token, nil, 403},
		"a host that starts well": {"GET", "http://127.0.0.1.example:1313/?token=" + g.token, nil, 403},
		"a foreign origin":        {"POST", "http://127.0.0.1:1313/_kubepier/run", map[string]string{"Cookie": cookie, "Origin": "https://other.example"}, 403},
		"another port's origin":   {"POST", "http://127.0.0.1:1313/_kubepier/run", map[string]string{"Cookie": cookie, "Origin": "http://127.0.0.1:3000"}, 403},
		"a sandboxed origin":      {"POST", "http://127.0.0.1:1313/_kubepier/run", map[string]string{"Cookie": cookie, "Origin": "null"}, 403},
		"an image on another port": {"GET", "http://127.0.0.1:1313/", map[string]string{
			"Cookie": cookie, "Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image",
		}, 403},
		"a link from elsewhere": {"GET", "http://127.0.0.1:1313/?token=" + g.token, map[string]string{
			"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document",
		}, passed},
	} {
		t.Run(name, func(t *testing.T) {
			request, response := httptest.NewRequest(test.method, test.target, nil), httptest.NewRecorder()
			for key, value := range test.header {
				request.Header.Set(key, value)
			}
			g.ServeHTTP(response, request)
			if response.Code != test.want {
				t.Errorf("status %d, want %d", response.Code, test.want)
			}
			if test.want != passed && strings.Contains(response.Header().Get("Set-Cookie")+response.Body.String(), g.token) {
				t.Error("the refusal gives the token away")
			}
			if response.Header().Get("Referrer-Policy") != "no-referrer" || !strings.HasPrefix(response.Header().Get("Content-Security-Policy"), "default-src 'none'") {
				t.Errorf("headers: %v", response.Header())
			}
		})
	}
}

func TestCookieIsHiddenFromScriptsAndOtherSites(t *testing.T) {
	g, response := newGate(1313, http.NotFoundHandler()), httptest.NewRecorder()
	g.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://127.0.0.1:1313/?token="+g.token, nil))
	if got, want := response.Header().Get("Set-Cookie"), "kubepier-1313="+g.token+"; Path=/; HttpOnly; SameSite=Strict"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestContinueLinkStaysOnThisServer(t *testing.T) {
	request, response := httptest.NewRequest(http.MethodGet, `http://127.0.0.1:1313//other.example/?a="><b>`, nil), httptest.NewRecorder()
	request.Header.Set("Sec-Fetch-Site", "cross-site")
	request.Header.Set("Sec-Fetch-Dest", "document")
	newGate(1313, http.NotFoundHandler()).ServeHTTP(response, request)
	if want := `href="/other.example/?a=&#34;&gt;&lt;b&gt;"`; !strings.Contains(response.Body.String(), want) {
		t.Errorf("no %s in %s", want, response.Body)
	}
}

func TestRequireLoopback(t *testing.T) {
	for addr, want := range map[string]bool{
		"127.0.0.1:0": true, "localhost:1313": true, "[::1]:1313": true,
		":1313": false, "0.0.0.0:1313": false, "[::]:1313": false, "192.0.2.1:1313": false, "docs.example:1313": false,
	} {
		if err := RequireLoopback(addr); (err == nil) != want {
			t.Errorf("%s: %v", addr, err)
		}
	}
}

func TestLinkPutsTheTokenInTheQuery(t *testing.T) {
	h := &Handler{gate: &gate{token: "T"}}
	for address, want := range map[string]string{"/": "/?token=T", "/pt/x/?POD=a": "/pt/x/?POD=a&token=T", "/pt/x/#cordoned": "/pt/x/?token=T#cordoned"} {
		if got := h.Link(address); got != want {
			t.Errorf("%s: got %s, want %s", address, got, want)
		}
	}
}
