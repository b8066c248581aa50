package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"kubepier-docs/lab/scenario"
)

func listCommand(site *string) *cobra.Command {
	return &cobra.Command{
		Use:   "list [GUIDE[/SCENARIO]]...",
		Short: "Check the scenario files, and list what each shows and whose part it plays",
		RunE: func(_ *cobra.Command, names []string) error {
			scenarios, err := scenario.Load(*site, names...)
			if err != nil {
				return err
			}
			for _, s := range scenarios {
				fmt.Printf("%s: %s\n", s.ID(), s.Shows)
				for _, component := range slices.Sorted(maps.Keys(s.Plays)) {
					fmt.Printf("  plays %s (%s)\n", component, s.Plays[component])
				}
			}
			return nil
		},
	}
}
