package cause

import (
	"errors"

	"github.com/google/cel-go/cel"
)

var errStripped = errors.New("these rules were loaded only to be checked, and cannot run")

// Strip lets go of the compiled expressions, which are most of the rules' memory. The causes, the warnings and the
// mentions stay. Evaluating the rules is then an error, and About must not be called on them or on those they came from.
func (r *Rules) Strip() {
	a := r.analysis()
	*a = analysis{warnings: a.warnings, vars: a.vars, words: a.words, programs: map[*Expression]func() (cel.Program, error){}}
	for _, expression := range r.expressions {
		*expression = Expression{Line: expression.Line}
		a.programs[expression] = func() (cel.Program, error) { return nil, errStripped }
	}
}
