package cri

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	runtimeapi "k8s.io/cri-api/pkg/apis/runtime/v1"
	"k8s.io/klog/v2"

	"kubepier-docs/lab/kubelet/behavior"
)

// killed is the exit code after SIGKILL.
const killed = 137

// A process stands in for the program in a container. Its methods need the runtime's lock.
type process struct {
	status    *runtimeapi.ContainerStatus
	config    *runtimeapi.ContainerConfig
	image, ip string

	// These are set once, by start.
	started time.Time
	startup time.Duration
	alive   context.Context

	memory, disk uint64
	atExit       []func()
}

// start sets the timers for all that the process does by itself. It needs the runtime's lock.
func (r *Runtime) start(p *process, image behavior.Image) error {
	if err := p.print("stdout", image.Logs); err != nil {
		return err
	}
	alive, cancel := context.WithCancel(context.Background())
	p.started, p.startup, p.alive, p.atExit = time.Now(), image.Startup, alive, []func(){cancel}
	p.status.State, p.status.StartedAt = runtimeapi.ContainerState_CONTAINER_RUNNING, p.started.UnixNano()

	r.after(p, image.Disk.After, func() { p.disk = uint64(image.Disk.Bytes()) })
	exit, memory := image.Exit, image.Memory
	limit := p.config.GetLinux().GetResources().GetMemoryLimitInBytes()
	if limit > 0 && memory.Bytes() > limit {
		r.after(p, memory.After, func() { p.end(killed, "OOMKilled") })
		if memory.After <= exit.After {
			exit.Code = nil // timers for the same moment fire in any order
		}
	} else {
		r.after(p, memory.After, func() { p.memory = uint64(memory.Bytes()) })
	}
	if exit.Code != nil && !p.hasEnv(exit.UnlessEnv) {
		r.after(p, exit.After, func() { p.exitAsScripted(exit) })
	}
	listen := func() {
		for _, port := range image.Serves {
			if p.isRunning() {
				r.serve(p, port)
			}
		}
	}
	if image.Startup == 0 {
		listen() // not on a timer, which a postStart hook could outrun
	} else {
		r.after(p, image.Startup, listen)
	}
	return nil
}

// after calls do later, with the runtime's lock, unless the process has ended by then.
func (r *Runtime) after(p *process, wait time.Duration, do func()) {
	go func() {
		if sleep(p.alive, wait) != nil {
			return
		}
		r.Lock()
		defer r.Unlock()
		if p.isRunning() {
			do()
		}
	}()
}

// serve opens a port. A process that finds it taken, by another container of its Pod, fails as a real one would.
func (r *Runtime) serve(p *process, port behavior.Port) {
	listener, err := net.Listen("tcp4", net.JoinHostPort(p.ip, strconv.Itoa(port.Port)))
	if err != nil {
		p.exitAsScripted(behavior.Exit{Code: new(int32(1)), Logs: []string{err.Error()}})
		return
	}
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		now := port
		for _, scripted := range r.script.image(p.image).Serves {
			if scripted.Port == port.Port {
				now = scripted
			}
		}
		if sleep(request.Context(), now.Takes) != nil {
			return
		}
		if status, known := now.Paths[request.URL.Path]; known {
			w.WriteHeader(status)
		} else if len(now.Paths) > 0 {
			w.WriteHeader(http.StatusNotFound)
		}
	})}
	// The server closes the listener only once it has begun to serve.
	p.atExit = append(p.atExit, func() { _, _ = server.Close(), listener.Close() })
	go func() { _ = server.Serve(listener) }()
}

func (p *process) isRunning() bool {
	return p.status.State == runtimeapi.ContainerState_CONTAINER_RUNNING
}

func (p *process) hasEnv(name string) bool {
	return slices.ContainsFunc(p.config.Envs, func(env *runtimeapi.KeyValue) bool { return env.Key == name && len(env.Value) > 0 })
}

func (p *process) exitAsScripted(exit behavior.Exit) {
	stream := "stderr"
	if *exit.Code == 0 {
		stream = "stdout"
	}
	err := p.print(stream, exit.Logs)
	if exit.Message != "" && len(p.status.Mounts) > 0 {
		err = errors.Join(err, os.WriteFile(p.status.Mounts[0].HostPath, []byte(exit.Message), 0o600))
	}
	if err != nil {
		klog.ErrorS(err, "Writing a container's last lines", "container", p.status.Id)
	}
	p.exit(*exit.Code)
}

func (p *process) exit(code int32) {
	if code == 0 {
		p.end(code, "Completed")
	} else {
		p.end(code, "Error")
	}
}

func (p *process) end(code int32, reason string) {
	p.status.State, p.status.FinishedAt = runtimeapi.ContainerState_CONTAINER_EXITED, time.Now().UnixNano()
	p.status.ExitCode, p.status.Reason = code, reason
	for _, do := range p.atExit {
		do()
	}
}

// print adds to the container's log, in the CRI's format.
func (p *process) print(stream string, texts []string) error {
	var entries []byte
	for _, text := range texts {
		for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
			const longest = 16 << 10 // where containerd splits a line
			now := time.Now().UTC().Format(time.RFC3339Nano)
			for ; len(line) > longest; line = line[longest:] {
				entries = fmt.Appendf(entries, "%s %s P %s\n", now, stream, line[:longest])
			}
			entries = fmt.Appendf(entries, "%s %s F %s\n", now, stream, line)
		}
	}
	log, err := os.OpenFile(p.status.LogPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = log.Write(entries)
	return errors.Join(err, log.Close())
}
