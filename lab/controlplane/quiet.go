package controlplane

import (
	"errors"
	"syscall"
)

// Quietly calls read while all but the API server and etcd is frozen. In a real cluster the controllers run on other
// machines, and take none of a reader's processor.
func (p *Plane) Quietly(read func()) (err error) {
	tell := func(signal syscall.Signal) {
		for _, name := range p.clients() {
			err = errors.Join(err, p.signal(name, signal))
		}
	}
	defer tell(syscall.SIGCONT)
	if tell(syscall.SIGSTOP); err == nil {
		read()
	}
	return err
}
