package diagnose_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/kube/snapshot"
	"kubepier-docs/internal/testutil/sitetest"
)

// spoil drops or replaces one field in so many, but never what names an object.
func spoil(value any, random *rand.Rand, oneIn int) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			spoil(item, random, oneIn)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			switch others := []any{nil, "text", -1, []any{nil}, map[string]any{}}; {
			case key == "object" || key == "metadata" || key == "name" || random.IntN(oneIn) > 0:
				spoil(value[key], random, oneIn)
			case random.IntN(4) > 0:
				delete(value, key)
			default:
				value[key] = others[random.IntN(len(others))]
			}
		}
	}
}

// No API server has validated the objects of a file.
func TestObjectsThatNoServerWouldHoldCrashNothing(t *testing.T) {
	whole, err := os.ReadFile(storedAt("cluster"))
	sitetest.Must(t, err)
	for seed := range uint64(16) {
		random, files := rand.New(rand.NewPCG(seed, 0)), sitetest.Unzip(t, whole)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if !strings.HasSuffix(name, ".jsonl") {
				continue
			}
			var spoiled strings.Builder
			for line := range strings.Lines(files[name]) {
				var row any
				sitetest.Must(t, json.Unmarshal([]byte(line), &row))
				spoil(row, random, 5+int(seed%8)*10)
				sitetest.Must(t, json.NewEncoder(&spoiled).Encode(row))
			}
			files[name] = spoiled.String()
		}
		data := sitetest.Zip(t, files)
		s, err := snapshot.Read(bytes.NewReader(data), int64(len(data)))
		sitetest.Must(t, err)
		if scan(t, engineOn(t, s), diagnose.Question{}).Verdict() == result.VerdictClear {
			t.Errorf("seed %d: a cluster with nine problems is clear", seed)
		}
	}
}
