package components

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/component-base/cli"
	"k8s.io/component-base/logs"
	kubectlcmd "k8s.io/kubectl/pkg/cmd"
	kubectlutil "k8s.io/kubectl/pkg/cmd/util"

	"kubepier-docs/lab/controlplane"
)

func kubectl() int {
	os.Args[0] = controlplane.Kubectl
	dropServerFlags()
	_, _ = logs.GlogSetter(kubectlcmd.GetLogVerbosity(os.Args)) // a bad level is reported when the flags are parsed
	kubectlutil.CheckErr(cli.RunNoErrOutput(kubectlcmd.NewDefaultKubectlCommand()))
	return 0
}

// confinedKubectl runs what a site wrote. Its arguments are judged as kubectl itself parses them, so no spelling of a
// flag slips through.
func confinedKubectl() int {
	if err := confine(os.Args[1:]); err != nil {
		return exitCode(err)
	}
	return kubectl()
}

func confine(args []string) error {
	root := kubectlcmd.NewKubectlCommand(kubectlcmd.KubectlOptions{
		Arguments: []string{controlplane.Kubectl},
		IOStreams: genericiooptions.NewTestIOStreamsDiscard(),
	})
	cmd, rest, err := root.Find(args)
	if err != nil {
		return err
	}
	if !allowedCommand(strings.Fields(cmd.CommandPath())[1:]) {
		return fmt.Errorf("the lab does not run `%s` for a site", cmd.CommandPath())
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if leavesTheLab(flag) {
			err = errors.Join(err, fmt.Errorf("the lab does not allow --%s=%s: it could reach a file or another cluster", flag.Name, flag.Value))
		}
	})
	return err
}

func allowedCommand(path []string) bool {
	return len(path) > 0 && !slices.Contains(path, "edit-last-applied") && slices.Contains([]string{
		"annotate", "api-resources", "apply", "auth", "autoscale", "cordon", "create", "delete", "describe", "drain", "events",
		"expose", "get", "label", "logs", "patch", "replace", "rollout", "run", "scale", "set", "taint", "top", "uncordon",
		"version", "wait",
	}, path[0])
}

func leavesTheLab(flag *pflag.Flag) bool {
	switch flag.Name {
	case "filename":
		files, ok := flag.Value.(pflag.SliceValue)
		return !ok || !slices.Equal(files.GetSlice(), []string{"-"})
	case "output":
		format, _, _ := strings.Cut(flag.Value.String(), "=")
		return strings.HasSuffix(strings.ToLower(format), "file")
	}
	return strings.HasSuffix(flag.Name, "-file") || slices.Contains([]string{
		"kubeconfig", "kuberc", "server", "proxy-url", "certificate-authority", "client-certificate", "client-key", "cache-dir",
		"profile", "profile-output", "kustomize", "cert", "key", "edit",
	}, flag.Name)
}
