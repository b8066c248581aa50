package controlplane_test

import (
	"strings"
	"testing"

	"kubepier-docs/lab/controlplane"
	"kubepier-docs/lab/labtest"
)

func TestAFolderWithoutServersIsRefused(t *testing.T) {
	t.Setenv(controlplane.ServersVariable, t.TempDir())
	plane, err := controlplane.Start(t.Context(), labtest.LabBinary(t))
	if err == nil {
		t.Fatalf("the lab's own servers were started in their place (%v)", plane.Stop())
	}
	if !strings.Contains(err.Error(), "must name a folder that holds kube-apiserver") {
		t.Error(err)
	}
}
