package scenario

import (
	"errors"
	"testing"
)

func TestAScenarioIsSkippedOnlyOnAnOlderServer(t *testing.T) {
	// As a YAML number, 1.40 would be 1.4.
	s, err := parse("needs: 1.40\n" + header + "- expect: clear")
	if err != nil {
		t.Fatal(err)
	}
	for server, skipped := range map[string]bool{"v1.9.0": true, "v1.39.7": true, "v1.40.0-rc.1": false, "v1.40.0": false, "v1.41.2+k3s1": false} {
		if err := s.Needs.metBy(server); errors.Is(err, ErrOldServer) != skipped || (err != nil) != skipped {
			t.Errorf("%s: got %v, want skipped to be %t", server, err, skipped)
		}
	}
}
