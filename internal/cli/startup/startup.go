// Package startup makes the process cheaper to start, which every command and every worker pays for.
//
// It imports next to nothing, so Go initialises it before kubectl's commands. Were that to change, the program
// would only start more slowly.
package startup

import (
	"os"
	"runtime/debug"

	"k8s.io/kubectl/pkg/util/i18n"
)

func init() {
	// kubectl's commands unpack its translations to build their help, which no check shows.
	_ = i18n.SetLoadTranslationsFunc(func() error { return nil })
}

// FavourSpeed makes the collector run less often, for a command that makes much garbage and then ends. A larger
// share would save little more work, and cost much memory.
func FavourSpeed() {
	if os.Getenv("GOGC") == "" { // else the user has made this choice
		debug.SetGCPercent(130)
	}
}
