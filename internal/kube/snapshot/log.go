package snapshot

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"kubepier-docs/internal/kube/cluster"
)

type logKey struct {
	Namespace  string `json:"namespace"`
	Pod        string `json:"pod"`
	Container  string `json:"container,omitempty"`
	IsPrevious bool   `json:"previous,omitempty"`
}

func logKeyOf(r request) logKey {
	return logKey{r.access.Namespace, r.access.Name, r.query.Get("container"), r.query.Get("previous") == "true"}
}

// containerLog is the end of a log.
type containerLog struct {
	// IsWhole says that the log began with the first line that is here. Otherwise no line after Since is missing.
	IsWhole bool      `json:"whole,omitempty"`
	Since   time.Time `json:"since,omitzero"`
	Refusal *refusal  `json:"refusal,omitempty"`

	lines []logLine
	// wasGivenUp says that Refusal is only the end of someone's patience. A rule has less of that than a check.
	wasGivenUp bool
}

type logLine struct {
	stamp string // as the kubelet wrote it, with its space; "" if it wrote none
	text  string // with its line break
}

func (l logLine) time() time.Time {
	at, _ := time.Parse(time.RFC3339Nano, strings.TrimSpace(l.stamp))
	return at
}

func parseLog(text string) (lines []logLine) {
	for whole := range strings.Lines(text) {
		end := strings.IndexByte(whole, ' ') + 1
		line := logLine{whole[:end], whole[end:]}
		if line.time().IsZero() {
			line = logLine{text: whole}
		}
		lines = append(lines, line)
	}
	return lines
}

func writeLog(lines []logLine, withStamps bool) (text []byte) {
	for _, line := range lines {
		if withStamps {
			text = append(text, line.stamp...)
		}
		text = append(text, line.text...)
	}
	return text
}

// logEnd is how much of a log is asked for.
type logEnd struct {
	lines int // negative for any number
	since time.Time
}

func logEndOf(r request) logEnd {
	end := logEnd{lines: -1}
	if lines, err := strconv.Atoi(r.query.Get("tailLines")); err == nil {
		end.lines = lines
	}
	end.since, _ = time.Parse(time.RFC3339, r.query.Get("sinceTime"))
	if seconds, err := strconv.Atoi(r.query.Get("sinceSeconds")); err == nil {
		end.since = r.now.Add(-time.Duration(seconds) * time.Second).Truncate(time.Second)
	}
	return end
}

func (l *containerLog) holds(end logEnd) bool {
	return l.IsWhole || end.lines >= 0 && end.lines <= len(l.lines) && len(l.lines) > 0 || !l.Since.IsZero() && !end.since.Before(l.Since)
}

func (l *containerLog) answer(r request) (*http.Response, error) {
	end := logEndOf(r)
	if !l.holds(end) && (l.Refusal == nil || l.wasGivenUp) && r.live != nil {
		l.save(r, end)
	}
	switch {
	case !l.holds(end) && l.Refusal != nil:
		return l.Refusal.answer()
	case !l.holds(end):
		return nil, r.notCaptured()
	}
	lines := l.lines
	if end.lines >= 0 {
		lines = lines[max(0, len(lines)-end.lines):]
	}
	lines = slices.DeleteFunc(slices.Clone(lines), func(line logLine) bool { return line.stamp != "" && line.time().Before(end.since) })
	text := writeLog(lines, r.query.Get("timestamps") == "true")
	if limit, err := strconv.Atoi(r.query.Get("limitBytes")); err == nil && limit > 0 {
		text = text[:min(len(text), limit)]
	}
	return respond(http.StatusOK, "text/plain", text), nil
}

// savedLines is the least that is saved of a log. A crashing container's is soon replaced, so it is best read only once.
const savedLines = 100

func (l *containerLog) save(r request, end logEnd) {
	if end.lines < 0 {
		query := url.Values{}
		if !end.since.IsZero() {
			query.Set("sinceTime", end.since.UTC().Format(time.RFC3339))
		}
		if l.read(r, query) {
			l.IsWhole, l.Since = end.since.IsZero(), end.since
		}
		return
	}
	// A runtime splits a long line, and the kubelet counts each piece. So fewer lines than were asked for may not be all.
	wanted := max(end.lines, savedLines)
	for tail := wanted; l.read(r, url.Values{"tailLines": {strconv.Itoa(tail)}}); tail = 2 * l.mostPieces() {
		if l.IsWhole = l.mostPieces() < tail; l.IsWhole {
			return
		}
		if len(l.lines) >= wanted {
			if first := l.lines[0]; first.stamp != "" {
				l.Since = first.time().Add(time.Nanosecond)
			}
			return
		}
	}
}

// read replaces the lines, and reports whether it could.
func (l *containerLog) read(r request, query url.Values) bool {
	key := logKeyOf(r)
	maps.Copy(query, url.Values{"container": {key.Container}, "previous": {strconv.FormatBool(key.IsPrevious)}, "timestamps": {"true"}})
	text, _, refused := r.fetch(r.live.NewSession(cluster.CheckBudget), query, "*/*")
	if l.Refusal, l.wasGivenUp = refused, r.ctx.Err() != nil; refused == nil {
		l.lines, l.Since = parseLog(text), time.Time{}
	}
	return refused == nil
}

func (l *containerLog) mostPieces() (pieces int) {
	const shortestPiece = 4 << 10 // containerd splits at 16 KiB, and CRI-O at 8
	for _, line := range l.lines {
		pieces += 1 + len(line.text)/shortestPiece
	}
	return pieces
}
