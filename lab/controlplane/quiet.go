package controlplane

import (
	"errors"
	"syscall"
)

// Quietly calls read while the controllers and the scheduler are frozen. In a real cluster they run on other machines,
// and take none of a reader's processor. The simulated kubelets go on, since they serve the logs.
func (p *Plane) Quietly(read func()) (err error) {
	tell := func(signal syscall.Signal) {
		for _, name := range p.clients() {
			if name != Kwok {
				err = errors.Join(err, p.signal(name, signal))
			}
		}
	}
	defer tell(syscall.SIGCONT)
	if tell(syscall.SIGSTOP); err == nil {
		read()
	}
	return err
}
