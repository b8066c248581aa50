package startup

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// PaceByHeap is for a command that may read one object or a whole cluster. The collector seldom runs while the heap is
// small, and does not let a large one double.
func PaceByHeap() {
	if os.Getenv("GOGC") == "" { // else the user has made this choice
		pace(struct{}{})
	}
}

// pace runs again after each collection.
func pace(struct{}) {
	const room, least, most = 192 << 20, 50, 800
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*room/max(live[0].Value.Uint64(), 1), least), most)))
	runtime.AddCleanup(new(*int), pace, struct{}{})
}
