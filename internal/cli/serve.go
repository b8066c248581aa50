package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/kube/snapshot"
	"kubepier-docs/internal/kube/worker"
	"kubepier-docs/internal/report"
	"kubepier-docs/internal/report/explain"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/web/live"
	"kubepier-docs/internal/web/server"
)

const defaultAddress = "127.0.0.1:1313"

type serveFlags struct {
	clusterFlags
	explain                   explainFlags
	source, addr, page        string
	cluster, trustTheme, open bool
}

func (a *app) serveCommand() *cobra.Command {
	f := &serveFlags{}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Preview the site, or run its guides against a cluster in the browser",
		Long: `Serve the site. An open page reloads when a file is saved, and shows the mistakes in it.

With --cluster, each guide runs against your cluster, which is only ever read. The server then listens on
loopback alone, and answers only the browser that opened the link it prints. With --snapshot or --demo, the guides run
against a saved cluster in the same way.`,
		Example: `  kubepier-docs serve
  kubepier-docs serve --demo --open
  kubepier-docs serve --cluster --open
  kubepier-docs serve --cluster --context prod --page 'pod-pending/?NAMESPACE=loja&POD=relatorios'`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			f.cluster = f.cluster || f.readsSnapshot()
			for _, name := range append(slices.Clone(clusterFlagNames), "trust-theme", "explain", "show-credentials") {
				if command.Flag(name).Changed && !f.cluster {
					return fmt.Errorf("--%s needs --cluster; without it no cluster is read", name)
				}
			}
			model, err := f.explain.choose(command)
			if err != nil {
				return err
			}
			return a.serve(command.Context(), f, model)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.source, "source", "", sourceUsage)
	flags.StringVar(&f.addr, "addr", defaultAddress, "the host and port to listen on; port 0 picks a free one")
	flags.StringVar(&f.page, "page", "", "the `path` that the printed link opens; without a leading slash, in the locale's language")
	flags.BoolVar(&f.open, "open", false, "open the link in a browser")
	flags.BoolVar(&f.cluster, "cluster", false, "run the guides against a cluster")
	flags.BoolVar(&f.trustTheme, "trust-theme", false, "use the site's own theme under --cluster, although its scripts can then read the cluster")
	f.register(command)
	f.registerShowCredentials(command)
	f.registerSnapshot(command)
	f.explain.register(command, "give each guide's page a button that asks a language model")
	_ = command.MarkFlagDirname("source")
	return command
}

func (a *app) serve(ctx context.Context, f *serveFlags, model *explain.Model) error {
	from, err := a.openSite(f.source)
	if err != nil {
		return err
	}
	options := server.Options{Log: a.stderr, Live: f.cluster, TrustTheme: f.trustTheme}
	var engine *diagnose.Engine
	if f.cluster {
		if err := live.RequireLoopback(f.addr); err != nil {
			return err
		}
		if engine, err = f.engine(); err != nil {
			return err
		}
		defer engine.Close()
		if engine.Snapshot != nil {
			options.Snapshot = report.Moment(engine.Snapshot.Time)
			f.page = cmp.Or(f.page, subjectPage(engine.Snapshot.Subject))
		}
	}
	listener, err := server.Listen(f.addr)
	if err != nil {
		return err
	}
	defer listener.Close()

	pages := server.New(ctx, from, options)
	var handler http.Handler = pages
	link := server.URL(listener) + firstPage(pages.Site(), f.page)
	if f.cluster {
		engine.Warm(worker.MaxWorkers)
		gated := live.New(pages, engine, listener)
		gated.SnapshotArgs = f.snapshotArgs()
		handler, link = gated, gated.Link(link)
		if model != nil {
			a.offerModel(gated, model, pages.Site())
		}
		if pages.Site().Theme.Customised && !f.trustTheme {
			fmt.Fprintln(a.stderr, "The site's own theme is not used, because its scripts could read your cluster. If you trust it, add --trust-theme.")
		}
	}
	fmt.Fprintf(a.stdout, "Open %s\n", link)
	if f.open {
		go a.openBrowser(link)
	}
	return server.Serve(ctx, listener, handler)
}

// subjectPage is the home page on the object that a snapshot was taken of, if it was of one.
func subjectPage(subject snapshot.Subject) string {
	if subject.Object == "" {
		return ""
	}
	return "?" + url.Values{"NAMESPACE": {subject.Namespace}, "workload": {subject.Object}}.Encode()
}

// firstPage is the path of --page from the site's root.
func firstPage(s *site.Site, page string) string {
	if rooted, ok := strings.CutPrefix(page, "/"); ok || page == "" {
		return rooted
	}
	return localLanguage(s) + "/" + page
}

func (a *app) openBrowser(link string) {
	browser.Stdout, browser.Stderr = a.stderr, a.stderr // stdout holds the link alone
	if err := browser.OpenURL(link); err != nil {
		fmt.Fprintln(a.stderr, "No browser could be started; open the link yourself.")
	}
}
