package diagnose

import (
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubepier-docs/internal/guide/cause/k8s"
	"kubepier-docs/internal/kube/cluster"
)

// The limits on the logs that rules read.
const (
	tailLines = 15
	tailBytes = 4 << 10
	// fetchedLines is more than is kept, so that the redactor sees where a key or a block of settings begins.
	fetchedLines = 100
	maxLogReads  = 20 // in one run or scan
	// logTimeout keeps a kubelet that does not answer from holding up a verdict which does not depend on it.
	logTimeout = 4 * time.Second
	// maxSilentLogs keeps a scan from waiting for each log in turn where no kubelet can be reached.
	maxSilentLogs = 3
)

// logTails remembers the logs of one reading of the cluster.
type logTails struct {
	mu    sync.Mutex
	reads map[logGroup]func() (string, *cluster.Failure)
	// silent counts the logs that have timed out since one was last answered.
	silent atomic.Int32
}

// logGroup is containers that are taken to have the same log: replicas of one revision that ended in the same way.
type logGroup struct {
	owner, container, image, reason string
	exitCode                        int32
}

func logGroupOf(pod *corev1.Pod, c k8s.Container) logGroup {
	group := logGroup{owner: pod.Namespace + "/" + pod.Name, container: c.Name, image: c.Spec.Image}
	if controller := metav1.GetControllerOfNoCopy(pod); controller != nil {
		group.owner = string(controller.UID) + pod.Labels["controller-revision-hash"]
	}
	if end := c.LastExit(); end != nil {
		group.reason, group.exitCode = end.Reason, end.ExitCode
	}
	return group
}

// LogTail never fails: a log that cannot be read is noted, and cancels no cause.
func (h host) LogTail(pod *corev1.Pod, c k8s.Container) string {
	if c.LastExit() == nil && c.State.Running == nil {
		return ""
	}
	text, failure := h.logs.once(logGroupOf(pod, c), func() (string, *cluster.Failure) { return h.readLogTail(pod, c) })()
	h.note(failure)
	return text
}

func (l *logTails) once(group logGroup, read func() (string, *cluster.Failure)) func() (string, *cluster.Failure) {
	l.mu.Lock()
	defer l.mu.Unlock()
	refuse := func(reason cluster.Reason, format string, limit int) func() (string, *cluster.Failure) {
		return func() (string, *cluster.Failure) {
			return "", &cluster.Failure{Reason: reason, Detail: fmt.Sprintf(format+"; check this object alone for its own", limit)}
		}
	}
	switch {
	case l.reads[group] != nil:
		return l.reads[group]
	case l.silent.Load() >= maxSilentLogs:
		return refuse(cluster.Timeout, "a scan asks for no more logs after %d in a row got no answer", maxSilentLogs)
	case len(l.reads) >= maxLogReads:
		return refuse(cluster.TooLarge, "a scan reads at most %d logs", maxLogReads)
	case l.reads == nil:
		l.reads = map[logGroup]func() (string, *cluster.Failure){}
	}
	l.reads[group] = sync.OnceValues(func() (string, *cluster.Failure) {
		text, failure := read()
		if failure != nil && failure.Reason == cluster.Timeout {
			l.silent.Add(1)
		} else {
			l.silent.Store(0)
		}
		return text, failure
	})
	return l.reads[group]
}

func (view *clusterView) readLogTail(pod *corev1.Pod, c k8s.Container) (string, *cluster.Failure) {
	ctx, cancel := context.WithTimeout(view.ctx, logTimeout)
	defer cancel()
	query := url.Values{"container": {c.Name}, "tailLines": {strconv.Itoa(fetchedLines)}}
	if c.State.Terminated == nil && c.LastExit() != nil {
		query.Set("previous", "true")
	}
	session := view.session(cluster.Budget{Requests: cluster.CheckBudget.Requests, Bytes: maxLogBytes})
	text, err := get(ctx, session, view.Cluster.Server(), query, "api/v1/namespaces", pod.Namespace, "pods", pod.Name, "log")
	if err != nil {
		return "", cluster.AsFailure(err)
	}
	// The kubelet says so in a successful answer.
	if strings.HasPrefix(text, "unable to retrieve container logs for ") {
		return "", &cluster.Failure{Reason: cluster.Unavailable, Detail: strings.TrimSpace(text)}
	}
	return lastLines(text), nil
}

// lastLines cuts only between lines, or else between words, so that no part of a credential passes for something else.
func lastLines(text string) string {
	lines := strings.Split(strings.TrimRight(strings.ToValidUTF8(text, "\uFFFD"), "\r\n"), "\n")
	lines = lines[max(0, len(lines)-tailLines):]
	for len(lines) > 1 && len(strings.Join(lines, "\n")) > tailBytes {
		lines = lines[1:]
	}
	text = strings.Join(lines, "\n")
	if len(text) > tailBytes {
		return text[:max(0, strings.LastIndexAny(text[:tailBytes], " \t"))] + " …"
	}
	return text
}
