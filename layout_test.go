package kubepierdocs_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const internal = "kubepier-docs/internal/"

// arrows says which parts each part of internal/ may be built on, besides itself.
var arrows = map[string][]string{
	"guide":    {},
	"site":     {"guide"},
	"kube":     {"guide"},
	"diagnose": {"guide", "kube"},
	"report":   {"guide", "kube", "diagnose", "site"},
	"web":      {"guide", "kube", "diagnose", "site", "report"},
	"mcp":      {"guide", "kube", "diagnose", "site", "report"},
	"cli":      {"guide", "kube", "diagnose", "site", "report", "web", "mcp"},
	"testutil": {"guide", "site"},
}

// vocabulary reads no cluster and is built on nothing here, so any part may use it.
var vocabulary = []string{internal + "kube/event", internal + "kube/kinds"}

var (
	clients = []string{"k8s.io/client-go/", "k8s.io/kubectl/", "k8s.io/cli-runtime/"}
	html    = []string{"html/template", internal + "web"}
)

// unlinked says what the packages under a path may not link, even by way of others.
var unlinked = map[string][]string{
	"guide": clients, "site": clients, "diagnose": html,
	"web/render": clients, "web/publish": clients, "web/server": clients,
	"diagnose/result": {"k8s.io/", "kubepier-docs/"},
}

func TestImportsRunOneWay(t *testing.T) {
	list, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./internal/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	partOf := func(path string) string { return strings.Split(strings.TrimPrefix(path, internal), "/")[0] }
	for line := range strings.Lines(string(list)) {
		fields := strings.Fields(line)
		name, part := fields[0], partOf(fields[0])
		if arrows[part] == nil {
			t.Errorf("%s is in no part of the layout", name)
		}
		for _, linked := range fields[1:] {
			if strings.HasPrefix(linked, internal) && partOf(linked) != part && !slices.Contains(arrows[part], partOf(linked)) &&
				!slices.Contains(vocabulary, linked) {
				t.Errorf("%s links %s, against the arrows", name, linked)
			}
			for path, prefixes := range unlinked {
				if strings.HasPrefix(name, internal+path) && slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(linked, p) }) {
					t.Errorf("%s links %s", name, linked)
				}
			}
		}
	}
}
