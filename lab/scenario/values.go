package scenario

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"kubepier-docs/lab/stage"
)

// ref is a stage.Ref, written as kubectl's arguments. Left out of a step, it means the target.
type ref struct{ stage.Ref }

func (r *ref) UnmarshalText(text []byte) (err error) {
	r.Ref, err = stage.ParseRef(string(text))
	return err
}

func (r ref) isSet() bool { return r.Resource != "" }

// duration is Go's notation, or whole days.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if number, inDays := strings.CutSuffix(string(text), "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 14)
		parsed = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || parsed < 0 {
		return fmt.Errorf("%q is no duration: write it as 90s, 7m, 2h30m or 12d", text)
	}
	*d = duration(parsed)
	return nil
}
