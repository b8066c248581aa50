//go:build linux

// Package kubelet_test tests the lab's real kubelet. It is apart from that package so as not to link the kubelet.
package kubelet_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"kubepier-docs/lab/labtest"
)

const site = "testdata/site"

var shared labtest.Shared

func TestMain(m *testing.M) { os.Exit(shared.Run(m)) }

// pod has one container, app. Its fields and the Pod's are in YAML's flow style.
func pod(name, container, spec string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s}, spec: {containers: [{name: app, %s}], %s}}\n---\n", name, container, spec)
}

// shows waits until what kubectl prints holds every part at once. Runs of spaces count as one.
func shows(t *testing.T, lab *labtest.Lab, args string, parts ...string) {
	t.Helper()
	labtest.Eventually(t, func(ctx context.Context) error {
		output, err := lab.KubectlCommand(ctx, strings.Fields("-n shop "+args)...).CombinedOutput()
		if err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
		for _, part := range parts {
			if !strings.Contains(strings.Join(strings.Fields(string(output)), " "), part) {
				return fmt.Errorf("no %q in\n%s", part, output)
			}
		}
		return nil
	})
}
