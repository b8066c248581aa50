package controlplane

import (
	"fmt"
	"math/rand/v2"
	"net"
)

type ports struct{ etcd, apiServer, kubelet int }

// freePorts picks below the range that systems hand out by themselves, so that the API server's port is still free
// when it is restarted.
func freePorts() (ports, error) {
	const first, count = 20000, 12000
	var free []int
	var lastErr error
	for range 200 {
		port := first + rand.IntN(count)
		listener, err := net.Listen("tcp", loopback(port))
		if err != nil {
			lastErr = err
			continue
		}
		defer listener.Close()
		if free = append(free, port); len(free) == 3 {
			return ports{etcd: free[0], apiServer: free[1], kubelet: free[2]}, nil
		}
	}
	return ports{}, fmt.Errorf("no free port on loopback: %w", lastErr)
}

// reserveClosedPort holds the client's end of a connection: its port is in use, yet nothing listens there.
func reserveClosedPort() (port int, release func(), err error) {
	listener, err := net.Listen("tcp", loopback(0))
	if err != nil {
		return 0, nil, err
	}
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return 0, nil, err
	}
	server, err := listener.Accept()
	if err != nil {
		_ = client.Close()
		return 0, nil, err
	}
	return client.LocalAddr().(*net.TCPAddr).Port, func() { _, _ = client.Close(), server.Close() }, nil
}

func loopback(port int) string    { return fmt.Sprintf("127.0.0.1:%d", port) }
func loopbackURL(port int) string { return "https://" + loopback(port) }
