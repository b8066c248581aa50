package controlplane

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// ServersVariable is the environment variable that names a folder of stock programs, such as another release's, for
// Start to run in place of Kubernetes' three servers. etcd stays the lab's: with one that is too old to report a watch's
// progress, as conda-forge's 3.4.16 is, the API server refuses kwok's watches.
const ServersVariable = "KUBEPIER_LAB_SERVERS"

// stockPrograms maps each component that ServersVariable supplies to its path. It is empty when that is unset.
func stockPrograms() (map[string]string, error) {
	programs := map[string]string{}
	dir := os.Getenv(ServersVariable)
	if dir == "" {
		return programs, nil
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{APIServer, Scheduler, ControllerManager} {
		if programs[name], err = exec.LookPath(filepath.Join(dir, name)); err != nil {
			return nil, fmt.Errorf("%s must name a folder that holds %s, %s and %s: %w",
				ServersVariable, APIServer, Scheduler, ControllerManager, err)
		}
	}
	return programs, nil
}

// Stock tells whether the servers are those of ServersVariable.
func (p *Plane) Stock() bool { return len(p.stock) > 0 }
