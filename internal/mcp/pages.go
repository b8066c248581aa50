package mcp

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
)

const (
	// maxPageBytes is passed only by a page that holds one command or paragraph of a guide, which is never cut.
	maxPageBytes = 8000
	footerBytes  = 200
	maxKept      = 16
)

// bodies cuts an answer's blocks into pages, each with room for the head and a footer.
func (a *answer) bodies() []string {
	room := max(maxPageBytes-footerBytes-len(strings.Join(a.head, "\n")), maxPageBytes/4)
	bodies := []string{""}
	write := func(text string) {
		if last := bodies[len(bodies)-1]; last != "" && len(last)+len(text) > room {
			bodies, text = append(bodies, ""), "\n\n"+strings.TrimLeft(text, "\n")
		}
		bodies[len(bodies)-1] += text
	}
	for _, block := range a.blocks {
		if whole := "\n\n" + strings.Join(block, "\n"); len(whole) <= room {
			write(whole)
			continue
		}
		write("\n\n" + block[0])
		for _, part := range block[1:] {
			write("\n" + part)
		}
	}
	return bodies
}

// keptAnswers holds the later pages of the last long answers, so that all pages of one come from one reading of the cluster.
type keptAnswers struct {
	mu      sync.Mutex
	answers []map[string]string // each has its pages by cursor; the last was used last
}

func (k *keptAnswers) firstPage(a *answer) string {
	head, bodies := strings.Join(a.head, "\n"), a.bodies()
	if len(bodies) == 1 {
		return head + bodies[0]
	}
	id := rand.Text()[:8] // the cursor of an earlier process must find nothing
	cursor := func(number int) string { return fmt.Sprintf("%s-%d", id, number) }
	pages := map[string]string{}
	for i, body := range bodies {
		footer := fmt.Sprintf("Page %d of %d.", i+1, len(bodies))
		if i+1 < len(bodies) {
			footer += fmt.Sprintf(" For the next page of this same answer, repeat the call with cursor %q.", cursor(i+2))
		}
		pages[cursor(i+1)] = head + body + "\n\n" + footer
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.answers = append(slices.Delete(k.answers, 0, max(len(k.answers)+1-maxKept, 0)), pages)
	return pages[cursor(1)]
}

func (k *keptAnswers) page(cursor string) (string, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for i, pages := range k.answers {
		if page, ok := pages[cursor]; ok {
			k.answers = append(slices.Delete(k.answers, i, i+1), pages)
			return page, nil
		}
	}
	return "", errors.New("that cursor is not known, or its answer is no longer kept: call again without it, and start over from page 1")
}
