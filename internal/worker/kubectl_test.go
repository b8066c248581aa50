package worker

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/kubectl/pkg/cmd/version"

	"kubepier-docs/internal/script"
)

// A new release of kubectl that adds a flag, or changes how one is parsed, fails here until it has been judged.
func TestEachFlagOfKubectlIsAllowedOrKnowinglyRefused(t *testing.T) {
	streams := genericiooptions.NewTestIOStreamsDiscard()
	root := commandTree(&Job{}, &clients{}, streams)
	genericclioptions.NewConfigFlags(false).WithDeprecatedPasswordFlag().AddFlags(root.PersistentFlags())
	for _, verb := range script.Verbs {
		command, _, err := root.Find(strings.Fields(verb.Name))
		if err != nil {
			t.Fatal(err)
		}
		commands := []*cobra.Command{command}
		if verb.Name == "version" {
			commands = append(commands, version.NewCmdVersion(nil, streams))
		}
		for _, command := range commands {
			flags := command.Flags()
			flags.AddFlagSet(root.PersistentFlags())
			holdFlags(t, verb, flags)
		}
		for _, alias := range verb.Aliases {
			if found, _, _ := root.Find(strings.Fields(alias)); found != command {
				t.Errorf("kubectl has no %s", alias)
			}
		}
	}
}

func holdFlags(t *testing.T, verb script.Verb, flags *pflag.FlagSet) {
	known := append([]script.Flag{script.NamespaceFlag}, verb.Flags...)
	for _, flag := range known {
		if flags.Lookup(flag.Long) == nil {
			t.Errorf("kubectl %s has no %s", verb.Name, flag)
		}
	}
	for _, refusal := range script.Refusals {
		known = append(known, refusal.Flags...)
	}
	flags.VisitAll(func(flag *pflag.Flag) {
		if real := (script.Flag{Long: flag.Name, Short: flag.Shorthand, TakesValue: flag.NoOptDefVal == ""}); !slices.Contains(known, real) {
			t.Errorf("kubectl %s has %#v, which is in no table", verb.Name, real)
		}
	})
}

func TestVersionsAreTheModules(t *testing.T) {
	goMod, err := os.ReadFile("../../go.mod")
	if want := "k8s.io/kubectl v0" + strings.TrimPrefix(KubectlVersion, "v1") + "\n"; err != nil || !strings.Contains(string(goMod), want) {
		t.Errorf("go.mod does not require %s (%v)", want, err)
	}
	var printed strings.Builder
	options := version.NewOptions(genericiooptions.IOStreams{Out: &printed, ErrOut: io.Discard})
	options.ClientOnly = true
	if err := options.Run(); err != nil || !strings.Contains(printed.String(), "Kustomize Version: "+kustomizeVersion+"\n") {
		t.Errorf("kubectl prints %q (%v)", &printed, err)
	}
}
