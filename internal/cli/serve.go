package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/server"
)

func (a *app) serveCommand() *cobra.Command {
	var sourceFlag, addr string
	command := &cobra.Command{
		Use:     "serve",
		Short:   "Preview the site, and reload it on every save",
		Long:    "Preview the site. An open page reloads when a file is saved, and shows the mistakes in it.",
		Example: "  kubepier-docs serve\n  kubepier-docs serve --source runbooks --addr 127.0.0.1:0",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			from, err := a.openSite(sourceFlag)
			if err != nil {
				return err
			}
			listener, err := server.Listen(addr)
			if err != nil {
				return err
			}
			defer listener.Close()
			handler := server.New(command.Context(), from, server.Options{Log: a.stderr})
			fmt.Fprintf(a.stdout, "Open %s\n", server.URL(listener))
			return server.Serve(command.Context(), listener, handler)
		},
	}
	command.Flags().StringVar(&sourceFlag, "source", "", sourceUsage)
	command.Flags().StringVar(&addr, "addr", "127.0.0.1:1313", "the host and port to listen on; port 0 picks a free one")
	_ = command.MarkFlagDirname("source")
	return command
}
