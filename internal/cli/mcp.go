package cli

import (
	"github.com/spf13/cobra"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	f := &runFlags{}
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the guides to a coding agent, over the Model Context Protocol",
		Long: `Serve the guides to a coding agent, over the Model Context Protocol on standard input and output.

The agent's client starts this command. Its tools scan, diagnose an object, run a guide, search the guides and read a section.
They only read, never read a Secret, and take no command. Answers are masked as a report is.`,
		Example: `  kubepier-docs mcp --context staging
  kubepier-docs mcp --context staging --source ~/runbooks --lang pt`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.mcp(command, f) },
	}
	f.registerSite(command)
	f.clusterFlags.register(command)
	f.registerSnapshot(command)
	return command
}

func (a *app) mcp(command *cobra.Command, f *runFlags) error {
	s, lang, err := a.loadGuides(f, nil)
	if err != nil {
		return err
	}
	if err := f.validateNamespace(); err != nil {
		return err
	}
	// A kubeconfig may be mended while the server runs, and a snapshot will not be.
	open := f.engine
	if f.readsSnapshot() {
		engine, err := f.engine()
		if err != nil {
			return err
		}
		open = func() (*diagnose.Engine, error) { return engine, nil }
	}
	return mcp.Serve(command.Context(), mcp.Options{Site: s, Lang: lang, Version: builtVersion(), Open: open}, a.stdin, a.stdout)
}
