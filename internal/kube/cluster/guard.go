package cluster

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Access is what one request reads.
type Access struct {
	Group, Version        string
	Resource, Subresource string
	Namespace, Name       string
	Path                  string // set instead of the rest for discovery, version and health
}

// String names the verb and the resource as RBAC does.
func (a Access) String() string {
	if a.Path != "" {
		return "get " + a.Path
	}
	verb, resource := "list", a.Resource
	if a.Group != "" {
		resource += "." + a.Group
	}
	if a.Subresource != "" {
		resource += "/" + a.Subresource
	}
	if a.Name != "" {
		verb, resource = "get", resource+" "+a.Name
	}
	if a.Namespace != "" {
		resource += " -n " + a.Namespace
	}
	return verb + " " + resource
}

// URLPath is where a server has it.
func (a Access) URLPath() string {
	if a.Path != "" {
		return a.Path
	}
	root := path.Join("/apis", a.Group, a.Version)
	if a.Group == "" {
		root = path.Join("/api", a.Version)
	}
	if a.Namespace != "" {
		root = path.Join(root, "namespaces", a.Namespace)
	}
	return path.Join(root, a.Resource, a.Name, a.Subresource)
}

// These match only the shapes that reading needs, so a path that the server might read in another way is refused.
var (
	resourcePath    = regexp.MustCompile(`^/(?:api/v1|apis/([^/]+)/([^/]+))(?:/namespaces/([^/]+))?/([a-z0-9-]+)(?:/([^/]+)(?:/([^/]+))?)?$`)
	nonResourcePath = regexp.MustCompile(`^/(version|api(/v1)?|apis(/[^/]+){0,2}|(healthz|livez|readyz)(/[\w-]+)*)$`)

	readableSubresources = []string{"", "status", "scale", "resize", "log"}
)

var errWaits = errors.New("a check may not wait for changes, as logs does for a workload that has no Pod")

// admit is the guard: it accepts a request that only reads from server, and says what it reads.
// It shares nothing with the allow-list of package script, so that a hole in one is not a hole in both.
func admit(request *http.Request, server *url.URL) (Access, error) {
	target := request.URL
	if request.Method != http.MethodGet {
		return Access{}, errors.New("only GET is allowed, not " + request.Method)
	}
	apiPath, underServer := strings.CutPrefix(target.Path, server.Path)
	if target.Scheme != server.Scheme || target.Host != server.Host || target.Opaque != "" || !underServer {
		return Access{}, errors.New("only the cluster's own API server may be read")
	}
	if request.Header.Get("Upgrade") != "" {
		return Access{}, errors.New("a connection may not be upgraded")
	}
	query, err := url.ParseQuery(target.RawQuery)
	if err != nil {
		return Access{}, err
	}
	if query.Has("watch") || query.Has("follow") {
		return Access{}, errWaits
	}
	if apiPath != path.Clean(apiPath) || strings.ContainsAny(apiPath, `%\?#`) {
		return Access{}, errors.New("the path is not in its plain form")
	}
	if nonResourcePath.MatchString(apiPath) {
		return Access{Path: apiPath}, nil
	}
	match := resourcePath.FindStringSubmatch(apiPath)
	if match == nil || match[4] == "watch" || match[4] == "proxy" {
		return Access{}, errors.New(apiPath + " is not a resource that may be read")
	}
	access := Access{Group: match[1], Version: cmp.Or(match[2], "v1"), Namespace: match[3], Resource: match[4], Name: match[5], Subresource: match[6]}
	if access.Group == "" && access.Resource == "status" && access.Name == "" { // the one subresource whose path looks like a list's
		access = Access{Version: access.Version, Resource: "namespaces", Name: access.Namespace, Subresource: "status"}
	}
	if access.Resource == "secrets" {
		return Access{}, errors.New("secrets are never read")
	}
	if !slices.Contains(readableSubresources, access.Subresource) {
		return Access{}, errors.New(access.Resource + "/" + access.Subresource + " is never used")
	}
	return access, nil
}
