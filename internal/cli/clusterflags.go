package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/kube/cluster"
	"kubepier-docs/internal/kube/worker"
)

// clusterFlags are kubectl's connection flags, and the time that a check may take.
type clusterFlags struct {
	options         cluster.Options
	requestTimeout  string
	checkTimeout    time.Duration
	showCredentials bool
	snapshot        string
	demo            bool
}

var clusterFlagNames = []string{"kubeconfig", "context", "namespace", "as", "as-group", "request-timeout", "check-timeout"}

func (f *clusterFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.options.Kubeconfig, "kubeconfig", "", "the kubeconfig `file` (default: KUBECONFIG, then ~/.kube/config, then the Pod's service account)")
	flags.StringVar(&f.options.Context, "context", "", "the kubeconfig's context to read (default: its current one)")
	flags.StringVarP(&f.options.Namespace, "namespace", "n", "", "the namespace (default: the context's)")
	flags.StringVar(&f.options.As, "as", "", "the `user` to impersonate")
	flags.StringArrayVar(&f.options.AsGroups, "as-group", nil, "a `group` to impersonate; may be repeated")
	flags.StringVar(&f.requestTimeout, "request-timeout", cluster.DefaultRequestTimeout.String(), "the `time` that one request may take; 0 leaves only the check's limit")
	flags.DurationVar(&f.checkTimeout, "check-timeout", 0, fmt.Sprintf("the `time` that one check may take (default: %s, or twice --request-timeout)", worker.DefaultLimits.Time))
	f.registerCompletions(command)
}

func (f *clusterFlags) registerShowCredentials(command *cobra.Command) {
	command.Flags().BoolVar(&f.showCredentials, "show-credentials", false, "do not mask what looks like a credential, except in a report or a prompt")
}

func (f *clusterFlags) validateNamespace() error {
	return guide.Var{Name: "-n", Kind: guide.KindNamespace}.Validate(f.options.Namespace)
}

// engine reads the kubeconfig, or the snapshot. The caller closes the engine.
func (f *clusterFlags) engine() (*diagnose.Engine, error) {
	if err := f.validateNamespace(); err != nil {
		return nil, err
	}
	options, limits := f.options, worker.DefaultLimits
	var err error
	if options.RequestTimeout, err = clientcmd.ParseTimeout(f.requestTimeout); err != nil {
		return nil, fmt.Errorf("--request-timeout: %w", err)
	}
	if options.RequestTimeout < 0 || f.checkTimeout < 0 {
		return nil, errors.New("a timeout cannot be negative")
	}
	if limits.Time = max(limits.Time, 2*options.RequestTimeout); f.checkTimeout > 0 {
		limits.Time = f.checkTimeout
	}
	if options.RequestTimeout == 0 {
		options.RequestTimeout = limits.Time
	}
	if f.readsSnapshot() {
		return f.snapshotEngine(limits)
	}
	c, err := cluster.Open(options)
	if err != nil {
		return nil, err
	}
	engine := diagnose.NewEngine(c, limits)
	engine.ShowCredentials = f.showCredentials
	return engine, nil
}
