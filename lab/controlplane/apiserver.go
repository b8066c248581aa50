package controlplane

import (
	"context"
	"fmt"
	"net"
	"syscall"
	"time"

	"go.etcd.io/etcd/client/pkg/v3/transport"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// startTimeout is far above the usual few seconds, for a machine that is busy compiling.
const startTimeout = 3 * time.Minute

// StartAPIServer starts the API server and the components that need it. After StopAPIServer, it brings the same
// cluster back at the same address.
func (p *Plane) StartAPIServer(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	p.StopAPIServer()
	// An API server that finds no etcd backs off for a whole second.
	if err := p.await(ctx, Etcd, listening(p.ports.etcd)); err != nil {
		return err
	}
	if err := p.spawn(APIServer, p.apiServerArgs()); err != nil {
		return err
	}
	if err := p.await(ctx, APIServer, p.apiServerReady); err != nil {
		return err
	}
	version, err := p.Client.ServerVersion()
	if err != nil {
		return err
	}
	p.Version = version.GitVersion
	for _, name := range p.clients() {
		if err := p.spawn(name, p.clientArgs(name)); err != nil {
			return err
		}
	}
	if err := p.await(ctx, Kwok, listening(p.ports.kubelet)); err != nil {
		return err
	}
	return p.await(ctx, ControllerManager, p.serviceAccountsExist)
}

// StopAPIServer kills the API server: open connections break, and new ones are refused. Its clients are stopped too,
// as they would back off for up to a minute.
func (p *Plane) StopAPIServer() { p.kill(append([]string{APIServer}, p.clients()...)...) }

// PauseAPIServer freezes the API server: it accepts connections, and answers nothing until ResumeAPIServer.
func (p *Plane) PauseAPIServer() error { return p.signal(APIServer, syscall.SIGSTOP) }

// ResumeAPIServer undoes PauseAPIServer.
func (p *Plane) ResumeAPIServer() error { return p.signal(APIServer, syscall.SIGCONT) }

// EnsureAPIServer undoes PauseAPIServer or StopAPIServer, if either was called.
func (p *Plane) EnsureAPIServer(ctx context.Context) error {
	if p.ResumeAPIServer() == nil {
		return nil
	}
	return p.StartAPIServer(ctx)
}

func (p *Plane) await(ctx context.Context, name string, ready func(context.Context) error) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, 5*time.Second)
		err := ready(attempt)
		cancel()
		if err == nil {
			return nil
		}
		select {
		case err := <-p.failed:
			return err
		case <-ctx.Done():
			return fmt.Errorf("waiting for %s: %w (last: %w)", name, ctx.Err(), err)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func listening(port int) func(context.Context) error {
	return func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", loopback(port))
		if err != nil {
			return err
		}
		return conn.Close()
	}
}

func (p *Plane) apiServerReady(ctx context.Context) error {
	return p.Client.RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error()
}

func (p *Plane) serviceAccountsExist(ctx context.Context) error {
	for _, namespace := range []string{"default", "kube-system", "kube-public", "kube-node-lease"} {
		if _, err := p.Client.CoreV1().ServiceAccounts(namespace).Get(ctx, "default", metav1.GetOptions{}); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plane) dialEtcd() (*clientv3.Client, error) {
	tls, err := transport.TLSInfo{CertFile: p.path(certFile), KeyFile: p.path(keyFile), TrustedCAFile: p.path(caFile)}.ClientConfig()
	if err != nil {
		return nil, err
	}
	return clientv3.New(clientv3.Config{Endpoints: []string{loopbackURL(p.ports.etcd)}, TLS: tls, Logger: zap.NewNop()})
}
