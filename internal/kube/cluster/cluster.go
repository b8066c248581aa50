// Package cluster is the only code that talks to an API server. It finds credentials as kubectl does, and
// lets requests through only by way of a Session, which refuses everything but reading.
package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/version"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // OIDC, as kubectl has it
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// DefaultRequestTimeout bounds one request. kubectl has no bound, which would turn a hung server into a hung page.
const DefaultRequestTimeout = 15 * time.Second

// loginTimeout leaves a person time to answer a login plugin.
const loginTimeout = 2 * time.Minute

// InCluster stands for the context's name when the credentials are a Pod's service account.
const InCluster = "in-cluster"

// Options are kubectl's connection flags.
type Options struct {
	Kubeconfig     string
	Context        string
	Namespace      string
	As             string
	AsGroups       []string
	RequestTimeout time.Duration // 0 for DefaultRequestTimeout
	// LocalTime is this machine's clock, which the server's then corrects. The default is time.Now.
	LocalTime func() time.Time
}

// Cluster is one context of a kubeconfig, fixed when it is opened.
type Cluster struct {
	Context          string
	ChosenNamespace  string   // from -n, if it was given
	ContextNamespace string   // where a kubectl with no -n would look
	Flags            []string // what a pasted kubectl needs to reach this cluster as this user

	server    *url.URL
	transport http.RoundTripper // holds the credentials
	timeout   time.Duration     // of one request
	catalog   *Catalog
	clock     clock
}

// Open reads the kubeconfig. It makes no request.
func Open(options Options) (*Cluster, error) {
	c, err := open(options)
	return c, withoutCredentials(err)
}

var urlPassword = regexp.MustCompile(`://(?:[^"\\\n]|\\.)*@`)

// withoutCredentials cuts what client-go quotes of a bad kubeconfig: a URL whole, and for a name that is
// repeated, every user with its token and key.
func withoutCredentials(err error) error {
	if err == nil {
		return nil
	}
	message, _, _ := strings.Cut(err.Error(), " in list: ")
	return errors.New(urlPassword.ReplaceAllString(message, "://"))
}

func loader(options Options) clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = options.Kubeconfig
	rules.MigrationRules = nil // they write files
	rules.WarnIfAllMissing = false
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: options.Context})
}

// Contexts lists the contexts of the kubeconfig.
func Contexts(options Options) ([]string, error) {
	raw, err := loader(options).RawConfig()
	return slices.Sorted(maps.Keys(raw.Contexts)), withoutCredentials(err)
}

func open(options Options) (*Cluster, error) {
	loader := loader(options)
	raw, err := loader.RawConfig()
	if err != nil {
		return nil, fmt.Errorf("cannot read the kubeconfig: %w", err)
	}
	name := cmp.Or(options.Context, raw.CurrentContext)
	known := cmp.Or(strings.Join(slices.Sorted(maps.Keys(raw.Contexts)), ", "), "none")
	if _, ok := raw.Contexts[name]; name != "" && !ok {
		return nil, fmt.Errorf("the kubeconfig has no context %q; its contexts: %s", name, known)
	}
	config, err := loader.ClientConfig()
	switch {
	case clientcmd.IsEmptyConfig(err) && len(raw.Contexts) > 0 && name == "":
		return nil, fmt.Errorf("the kubeconfig has no current context; choose one with --context: %s", known)
	case clientcmd.IsEmptyConfig(err) && name == "":
		return nil, fmt.Errorf("no kubeconfig found (looked in %s); pass --kubeconfig or set KUBECONFIG",
			strings.Join(loader.ConfigAccess().GetLoadingPrecedence(), ", "))
	case err != nil:
		return nil, fmt.Errorf("cannot use the kubeconfig's context %q: %w", name, err)
	}

	c := &Cluster{Context: cmp.Or(name, InCluster), ChosenNamespace: options.Namespace}
	c.clock.local = time.Now
	if options.LocalTime != nil {
		c.clock.local = options.LocalTime
	}
	if c.ContextNamespace, _, err = loader.Namespace(); err != nil {
		return nil, err
	}
	if c.Flags, err = PasteFlags(name, options); err != nil {
		return nil, err
	}
	if err := c.connect(config, options); err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig's context %q: %w", c.Context, err)
	}
	return c, nil
}

// PasteFlags is what a pasted kubectl needs to reach a context as the options do. It reads no kubeconfig.
func PasteFlags(contextName string, options Options) ([]string, error) {
	var flags []string
	if options.Kubeconfig != "" {
		// Absolute, because the command is pasted in some other folder.
		path, err := filepath.Abs(options.Kubeconfig)
		if err != nil {
			return nil, err
		}
		flags = append(flags, "--kubeconfig", path)
	}
	if contextName != "" {
		flags = append(flags, "--context", contextName)
	}
	if options.As != "" {
		flags = append(flags, "--as", options.As)
	}
	for _, group := range options.AsGroups {
		flags = append(flags, "--as-group", group)
	}
	return flags, nil
}

func (c *Cluster) connect(config *rest.Config, options Options) (err error) {
	if options.As != "" {
		config.Impersonate.UserName = options.As
	}
	if len(options.AsGroups) > 0 {
		config.Impersonate.Groups = options.AsGroups
	}
	config.UserAgent = "kubepier-docs"
	c.timeout = cmp.Or(options.RequestTimeout, DefaultRequestTimeout)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return &wire{next: next, timeout: c.timeout}
	})
	if c.server, _, err = rest.DefaultServerUrlFor(config); err != nil {
		return err
	}
	c.server.User = nil
	c.server.Path = strings.TrimSuffix(c.server.Path, "/")
	if c.transport, err = transportFor(config); err != nil {
		return err
	}
	return c.startCatalog()
}

func (c *Cluster) startCatalog() (err error) {
	// A new session for each request, because the catalog outlives every budget.
	c.catalog, err = NewCatalog(ClientConfig(c.Server(), roundTripperFunc(func(request *http.Request) (*http.Response, error) {
		return c.NewSession(CheckBudget).RoundTrip(request)
	})))
	return err
}

// Namespace is the one from -n, else the context's.
func (c *Cluster) Namespace() string { return cmp.Or(c.ChosenNamespace, c.ContextNamespace) }

// Server is the API server's address, with no credential in it.
func (c *Cluster) Server() string { return c.server.String() }

// ClientConfig is the configuration of a client that holds no credential and sends everything through transport.
func ClientConfig(server string, transport http.RoundTripper) *rest.Config {
	return &rest.Config{
		Host:           server,
		Transport:      transport,
		QPS:            -1, // budgets bound the requests; a rate limit would only make the reader wait
		WarningHandler: rest.NoWarnings{},
	}
}

// Version asks the server for its version. As the first request of a run, it is also where a login happens.
func (c *Cluster) Version(ctx context.Context) (string, *Failure) {
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	client, err := restClient(ClientConfig(c.Server(), c.NewSession(CheckBudget)))
	if err != nil {
		return "", AsFailure(err)
	}
	body, err := client.Get().AbsPath("/version").Do(ctx).Raw()
	if err != nil {
		return "", describeFailure(err, "get "+c.Server()+"/version")
	}
	var info version.Info
	if err := json.Unmarshal(body, &info); err != nil || info.GitVersion == "" {
		return "", &Failure{Unreachable, c.Server() + " does not answer as a Kubernetes API server"}
	}
	return info.GitVersion, nil
}

type roundTripperFunc func(*http.Request) (*http.Response, error)

func (f roundTripperFunc) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }
