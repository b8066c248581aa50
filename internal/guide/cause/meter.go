package cause

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/google/cel-go/interpreter"
)

// The limits of one Evaluation. cel-go's own cost limit is not used: it counts a call after making it, takes no
// account of memory, and is slower than the evaluation that it watches.
const (
	// MaxSteps bounds one expression, at about a step for each field read, item visited or comparison.
	MaxSteps = 50_000_000
	// MaxTotalSteps bounds all the expressions together.
	MaxTotalSteps = 4 * MaxSteps
	// MaxMemory bounds, in bytes, what the running expression has built, with the lets and the evidence so far.
	MaxMemory = 128 << 20
	// maxDepth bounds the nesting of a value that is converted or printed, which takes stack.
	maxDepth = 1000
)

// What values take in memory, roughly, in bytes.
const (
	slotBytes  = 16  // an item that is only referred to
	itemBytes  = 64  // an item with its wrapper
	listBytes  = 96  // an empty list
	entryBytes = 96  // an entry of a map
	mapBytes   = 384 // an empty map
	// bytesPerStep is how much text is read or copied in the time of a step.
	bytesPerStep = 16
)

// ErrTooCostly is the error of an expression that would pass a limit.
var ErrTooCostly = errors.New("the expression would pass a limit")

// meter is asked before anything is done. It refuses with the panic that cel-go ends an evaluation for, so that no
// || or exists() can shrug a refusal off.
type meter struct {
	ctx       context.Context
	decodings *Decodings
	// total counts every expression's steps, and the memory that is still held.
	total usage
	// own counts the running expression's share of that.
	own usage
}

type usage struct{ steps, bytes int }

func refuse(format string, args ...any) {
	panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded, Message: fmt.Sprintf(format, args...)})
}

// reason turns a refusal into the error that callers see, and leaves any other error as it is.
func (m *meter) reason(err error) error {
	cancelled, ok := err.(interpreter.EvalCancelledError) //nolint:errorlint // a wrapped one has been turned already
	switch {
	case !ok:
		return err
	case cancelled.Cause == interpreter.CostLimitExceeded:
		return fmt.Errorf("%w: %s", ErrTooCostly, cancelled.Message)
	default:
		return context.Cause(m.ctx)
	}
}

// step counts work that is about to be done.
func (m *meter) step(steps int) {
	if steps > MaxSteps-m.own.steps {
		refuse("it takes more than %d million steps", MaxSteps/1_000_000)
	}
	if steps > MaxTotalSteps-m.total.steps {
		refuse("the file's expressions take more than %d million steps together", MaxTotalSteps/1_000_000)
	}
	const pollEvery = 1 << 12
	before := m.total.steps
	m.own.steps, m.total.steps = m.own.steps+steps, before+steps
	if before/pollEvery != m.total.steps/pollEvery && m.ctx.Err() != nil {
		panic(interpreter.EvalCancelledError{Cause: interpreter.ContextCancelled})
	}
}

// need refuses unless there is room for bytes that are about to be used and let go.
func (m *meter) need(bytes int) {
	if bytes > m.room() {
		refuse("it needs more than %d MiB of memory", MaxMemory>>20)
	}
}

func (m *meter) room() int { return MaxMemory - m.total.bytes }

// hold counts bytes that are about to be allocated, and may be kept until the expression ends.
func (m *meter) hold(bytes int) {
	m.need(bytes)
	m.own.bytes += bytes
	m.total.bytes += bytes
}

// retain counts bytes that are kept until the Evaluation ends.
func (m *meter) retain(bytes int) {
	m.need(bytes)
	m.total.bytes += bytes
}

// releaseTo gives back what the running expression has built since it held so many bytes.
func (m *meter) releaseTo(held int) {
	m.total.bytes -= m.own.bytes - held
	m.own.bytes = held
}

// times multiplies sizes. A product too large for any limit stays small enough to be added to.
func times(a, b int) int {
	const ceiling = math.MaxInt / 8
	if a > 0 && b > ceiling/a {
		return ceiling
	}
	return max(a, 0) * b
}
