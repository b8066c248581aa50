package controlplane

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A janitor is a process that outlives a plane's owner to clean up after it. It reads process ids from a pipe, negative
// for one that has ended, and acts when the pipe closes: that happens on SIGKILL too, on every Unix.
type janitor struct {
	pipe    io.Writer
	dismiss func() error
}

func startJanitor(binary, dir string) (*janitor, error) {
	cmd := exec.Command(binary, dir)
	cmd.Args[0] = Janitor
	cmd.Env = []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &janitor{pipe: pipe, dismiss: sync.OnceValue(func() error {
		_ = pipe.Close()
		_ = cmd.Wait() // whatever became of the janitor, the folder is removed next
		return os.RemoveAll(dir)
	})}, nil
}

// Adopt has a process killed if the plane's owner dies. Call disown once it has ended, as its id may be used again.
func (p *Plane) Adopt(proc *os.Process) (disown func()) {
	pid := proc.Pid
	fmt.Fprintln(p.janitor.pipe, pid)
	return func() { fmt.Fprintln(p.janitor.pipe, -pid) }
}

// RunJanitor is the janitor's main function.
func RunJanitor(owner io.Reader, dir string) error {
	signal.Ignore(syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	alive := map[int]bool{}
	for lines := bufio.NewScanner(owner); lines.Scan(); {
		pid, err := strconv.Atoi(lines.Text())
		switch {
		case err != nil:
			return err
		case pid > 0:
			alive[pid] = true
		default:
			delete(alive, -pid)
		}
	}
	for pid := range alive {
		_ = syscall.Kill(pid, syscall.SIGKILL) // most have seen their own pipe close, and are gone
	}
	// A dying process may still finish a write into the folder.
	var err error
	for range 50 {
		if err = os.RemoveAll(dir); err == nil {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}
