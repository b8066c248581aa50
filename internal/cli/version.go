package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"kubepier-docs/internal/kube/worker"
)

// version is set by the linker in a release. Otherwise the Go tool's record of the build says what this is.
var version string

func builtVersion() string {
	built := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		built = cmp.Or(info.Main.Version, built)
	}
	return cmp.Or(version, built)
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version, and that of the bundled kubectl",
		Args:  cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			fmt.Fprintf(a.stdout, "kubepier-docs %s\nkubectl %s\n%s %s/%s\n",
				builtVersion(), worker.KubectlVersion, runtime.Version(), runtime.GOOS, runtime.GOARCH)
		},
	}
}
