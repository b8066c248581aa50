package cause

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// comparingCosts replaces cel-go's costs of the list functions that compare items. Its own panic when the list is an
// error, which turns a refused fetch into an internal error.
func comparingCosts(env *cel.Env) cel.ProgramOption {
	var trackers []interpreter.CostTrackerOption
	functions := env.Functions()
	for _, name := range []string{"distinct", "sort", "@sortByAssociatedKeys"} {
		for _, overload := range functions[name].OverloadDecls() {
			trackers = append(trackers, interpreter.OverloadCostTracker(overload.ID(), everyPair))
		}
	}
	return cel.CostTrackerOptions(trackers...)
}

func everyPair(args []ref.Val, _ ref.Val) *uint64 {
	var size uint64
	if list, ok := args[0].(traits.Lister); ok {
		size = uint64(asNumber(list.Size().Value()))
	}
	return new(1 + size*size)
}
