// Package startup makes the process cheaper to start, which every command and every worker pays for.
//
// It imports next to nothing, so Go initialises it before kubectl's commands. Were that to change, the program
// would only start more slowly.
package startup

import (
	"runtime"
	"runtime/debug"

	"k8s.io/kubectl/pkg/util/i18n"
)

// firstCollection is the growth of the heap, in per cent, that the collector's next cycle waits for: to about 50 MB.
const firstCollection = 1000

func init() {
	// While the heap is small the collector runs again and again, which is a quarter of a short run's work.
	usual := debug.SetGCPercent(firstCollection)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)

	// kubectl's commands unpack its translations to build their help, which no check shows.
	_ = i18n.SetLoadTranslationsFunc(func() error { return nil })
}
