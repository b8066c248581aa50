//go:build linux

package kubelet_test

import (
	"encoding/binary"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/kubelet/behavior"
	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

func TestTheKubeletStaysInsideTheLab(t *testing.T) {
	lab := shared.Get(t)
	lab.SetImages(t, map[string]behavior.Image{"web:1": {Serves: []behavior.Port{{Port: 80}}}})
	lab.AddNodes(t, stage.Node{Kubelet: true})
	lab.Apply(t, "shop", pod("web", "image: web:1, readinessProbe: {httpGet: {port: 80}, periodSeconds: 1}", "")+
		pod("on-host", "image: web:1, readinessProbe: {httpGet: {port: 80}, periodSeconds: 1}", "hostNetwork: true"))
	reports(t, lab, "web", "ready:true")
	reports(t, lab, "on-host", "ready:true", "podIP:127.0.0.1")
	proc := kubelets(lab.Dir)[0]
	node, err := lab.Client.CoreV1().Nodes().Get(t.Context(), "agent-0", metav1.GetOptions{})
	sitetest.Must(t, err)
	logsAddress := fmt.Sprintf("127.0.0.1:%d", node.Status.DaemonEndpoints.KubeletEndpoint.Port)

	t.Run("every socket is on loopback", func(t *testing.T) {
		web, err := lab.Client.CoreV1().Pods("shop").Get(t.Context(), "web", metav1.GetOptions{})
		sitetest.Must(t, err)
		var listening []string
		for _, s := range sockets(t, proc) {
			if s.listens {
				listening = append(listening, s.local.String())
			}
			if !s.local.Addr().IsLoopback() || !s.listens && !s.remote.Addr().IsLoopback() {
				t.Errorf("off loopback: %s to %s", s.local, s.remote)
			}
		}
		want := []string{logsAddress, "127.0.0.1:80", web.Status.PodIP + ":80"}
		if !slices.Equal(slices.Sorted(slices.Values(listening)), slices.Sorted(slices.Values(want))) {
			t.Errorf("it listens on %v, want %v", listening, want)
		}
	})

	t.Run("a probe or a hook cannot reach a program on the machine", func(t *testing.T) {
		bystander := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s got through", r.UserAgent()) }))
		defer bystander.Close()
		port := bystander.Listener.Addr().(*net.TCPAddr).Port
		lab.Apply(t, "shop", pod("curious", fmt.Sprintf("image: idle, readinessProbe: {httpGet: {port: %d}, periodSeconds: 1}", port), "hostNetwork: true"))
		reports(t, lab, "curious", fmt.Sprintf("127.0.0.1:%d: connect: connection refused", port))
		for name, field := range map[string]string{
			"readiness": "readinessProbe: {httpGet: %s}", "liveness": "livenessProbe: {tcpSocket: %s}", "startup": "startupProbe: {httpGet: %s}",
			"post-start": "lifecycle: {postStart: {httpGet: %s}}", "pre-stop": "lifecycle: {preStop: {httpGet: %s}}",
		} {
			field = "image: idle, " + fmt.Sprintf(field, fmt.Sprintf("{host: 127.0.0.1, port: %d}", port))
			lab.Apply(t, "shop", pod(name, field, "")+
				pod(name+"-sidecar", "image: idle", "initContainers: [{name: side, restartPolicy: Always, "+field+"}]"))
			reports(t, lab, name, "phase:Failed", "reason:LabRefusesHost")
			reports(t, lab, name+"-sidecar", "phase:Failed", "reason:LabRefusesHost")
		}
	})

	t.Run("its port serves only containers' logs", func(t *testing.T) {
		client, err := rest.HTTPClientFor(rest.AnonymousClientConfig(lab.Writer.Config()))
		sitetest.Must(t, err)
		for path, want := range map[string]int{"/containerLogs/shop/web/app": 200, "/logs/": 404, "/pods": 404, "/debug/pprof/": 404} {
			response, err := client.Get("https://" + logsAddress + path)
			sitetest.Must(t, err)
			sitetest.Must(t, response.Body.Close())
			if response.StatusCode != want {
				t.Errorf("%s: got %d, want %d", path, response.StatusCode, want)
			}
		}
	})

	t.Run("it keeps to its folder", func(t *testing.T) {
		outside := filepath.Join(t.TempDir(), "made")
		lab.Apply(t, "shop", pod("host-path", "image: idle, volumeMounts: [{name: v, mountPath: /v}]",
			fmt.Sprintf("volumes: [{name: v, hostPath: {path: %q, type: DirectoryOrCreate}}]", outside)))
		reports(t, lab, "host-path", "FailedMount", "no volume plugin matched")
		if _, err := os.Stat(outside); err == nil {
			t.Error("a hostPath was made")
		}
		dir, err := os.Readlink(proc + "/cwd")
		sitetest.Must(t, err)
		if links, _ := filepath.Glob(dir + "/container-logs/web_shop_app-*.log"); len(links) != 1 {
			t.Errorf("want the link that is meant for /var/log/containers in %s, got %v", dir, links)
		}
		environment, err := os.ReadFile(proc + "/environ")
		sitetest.Must(t, err)
		labtest.Holds(t, string(environment), "HOME="+lab.Dir+"/agent-0@kubelet/home\x00", "TMPDIR="+lab.Dir+"/agent-0@kubelet\x00")
		if files, err := os.ReadDir(dir + "/home"); err != nil || len(files) > 0 {
			t.Errorf("its HOME holds %v (%v)", files, err)
		}
	})

	t.Run("it has its own users and network, and no cgroup", func(t *testing.T) {
		for _, kind := range []string{"user", "net"} {
			its, err := os.Readlink(proc + "/ns/" + kind)
			sitetest.Must(t, err)
			if ours, _ := os.Readlink("/proc/self/ns/" + kind); its == ours {
				t.Errorf("it shares %s", ours)
			}
		}
		its, err := os.ReadFile(proc + "/cgroup")
		sitetest.Must(t, err)
		if ours, _ := os.ReadFile("/proc/self/cgroup"); string(its) != string(ours) {
			t.Errorf("it moved to %s", its)
		}
	})
}

func TestTheKubeletRefusesToRunOutsideItsNamespaces(t *testing.T) {
	cmd := shared.Get(t).KubectlCommand(t.Context())
	cmd.Args[0] = "kubelet"
	_, err := cmd.StdinPipe()
	sitetest.Must(t, err)
	labtest.Holds(t, labtest.Run(t, cmd).Stderr, "only in the namespaces that a lab makes")
}

type socket struct {
	local, remote netip.AddrPort
	listens       bool
}

// sockets returns a process's IP sockets, in its own network namespace and in the machine's.
func sockets(t *testing.T, proc string) (all []socket) {
	t.Helper()
	open := map[string]bool{}
	descriptors, _ := filepath.Glob(proc + "/fd/*")
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor) // it may have been closed since
		open[target] = true
	}
	for _, owner := range []string{proc, "/proc/self"} {
		for _, table := range []string{"tcp", "tcp6", "udp", "udp6"} {
			text, _ := os.ReadFile(owner + "/net/" + table) // a kernel may lack IPv6
			for line := range strings.Lines(string(text)) {
				const listen = "0A"
				if cells := strings.Fields(line); open["socket:["+cells[9]+"]"] {
					delete(open, "socket:["+cells[9]+"]") // a table that changes can list one twice
					all = append(all, socket{kernelAddress(t, cells[1]), kernelAddress(t, cells[2]), cells[3] == listen})
				}
			}
		}
	}
	return all
}

// kernelAddress reads 0100007F:0050 as 127.0.0.1:80.
func kernelAddress(t *testing.T, text string) netip.AddrPort {
	t.Helper()
	hexIP, hexPort, _ := strings.Cut(text, ":")
	var bytes []byte
	for word := range slices.Chunk([]byte(hexIP), 8) {
		value, err := strconv.ParseUint(string(word), 16, 32)
		sitetest.Must(t, err)
		bytes = binary.NativeEndian.AppendUint32(bytes, uint32(value))
	}
	ip, _ := netip.AddrFromSlice(bytes)
	port, err := strconv.ParseUint(hexPort, 16, 16)
	sitetest.Must(t, err)
	return netip.AddrPortFrom(ip.Unmap(), uint16(port))
}
