package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

// Budget bounds what one session may read.
type Budget struct {
	Requests int
	Bytes    int64
}

// The budgets. Describing 1,000 nodes takes about 4,000 requests, and listing 150,000 Pods of 20 KiB each about 3 GiB.
var (
	CheckBudget = Budget{Requests: 10_000, Bytes: 256 << 20} // one check
	RunBudget   = Budget{Requests: 10_000, Bytes: 8 << 30}   // everything that the causes of one run or scan read
)

// Session is the transport of one check or one run. It lets only reads through, keeps them within a budget,
// and remembers how each ended, because kubectl hides some failures behind an exit code of 0.
type Session struct {
	// Observe, if set before the first request, sees the body of each successful answer.
	Observe func(body []byte)

	cluster *Cluster
	budget  Budget

	mu       sync.Mutex
	spent    Budget
	attempts []Attempt
	byURL    map[string]int
}

// Attempt is how the last try of a request ended.
type Attempt struct {
	Access  Access
	Failure *Failure // nil when it succeeded
	Expired bool     // it asked for a further page of a list that the server no longer holds
}

// NewSession starts a session.
func (c *Cluster) NewSession(budget Budget) *Session {
	return &Session{cluster: c, budget: budget, byURL: map[string]int{}}
}

// Attempts lists the session's requests, in order, each once.
func (s *Session) Attempts() []Attempt {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.attempts)
}

// RoundTrip returns a response whose body has been read whole, or a *Failure.
func (s *Session) RoundTrip(request *http.Request) (*http.Response, error) {
	access, err := admit(request, s.cluster.server)
	if err != nil {
		failure := &Failure{Forbidden, fmt.Sprintf("kubepier-docs refused %s %s: %v", request.Method, request.URL.Path, err)}
		if errors.Is(err, errWaits) {
			failure.Reason = Failed // an allowed command can end up here, and no right would help
		}
		s.record(request, Attempt{Access: access, Failure: failure})
		return nil, failure
	}
	response, failure := s.retry(request, access)
	if failure != nil {
		s.record(request, Attempt{Access: access, Failure: failure})
		return nil, failure
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		failure = StatusFailure(response.StatusCode, access.String())
	}
	s.record(request, Attempt{Access: access, Failure: failure, Expired: response.StatusCode == http.StatusGone})
	return response, nil
}

// maxRetries is client-go's.
const maxRetries = 10

// retry tries again where the server asks for it. client-go would too, but for as long as the server likes:
// here the waits of one request add up to no more than its timeout.
func (s *Session) retry(request *http.Request, access Access) (*http.Response, *Failure) {
	patience, renewed := s.cluster.timeout, false
	for retries := 0; ; retries++ {
		response, failure := s.exchange(request, access)
		if failure != nil {
			return nil, failure
		}
		if response.StatusCode == http.StatusUnauthorized && !renewed {
			renewed = true // client-go has just asked the login plugin for a new token, but leaves the retry to its caller
			continue
		}
		seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16)
		response.Header.Del("Retry-After")
		wait := time.Duration(seconds) * time.Second
		busy := response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= http.StatusInternalServerError
		if patience -= wait; !busy || err != nil || patience < 0 || retries >= maxRetries {
			return response, nil
		}
		select {
		case <-time.After(wait):
		case <-request.Context().Done():
			return response, nil
		}
	}
}

func (s *Session) record(request *http.Request, attempt Attempt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := request.Method + request.URL.String()
	i, repeated := s.byURL[key]
	if !repeated {
		s.byURL[key] = len(s.attempts)
		s.attempts = append(s.attempts, attempt)
		return
	}
	// client-go repeats discovery, and a request whose connection broke. Any other repeat is a later command's,
	// whose success does not mend what an earlier one left out.
	if earlier := s.attempts[i].Failure; attempt.Failure != nil || earlier == nil || earlier.Reason == Unreachable || attempt.Access.Path != "" {
		s.attempts[i] = attempt
	}
}

// spend takes from the budget, and returns what is left.
func (s *Session) spend(requests int, size int64) Budget {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spent.Requests += requests
	s.spent.Bytes += size
	return Budget{s.budget.Requests - s.spent.Requests, s.budget.Bytes - s.spent.Bytes}
}

func (s *Session) exchange(request *http.Request, access Access) (*http.Response, *Failure) {
	left := s.spend(1, 0)
	if left.Requests < 0 {
		return nil, &Failure{TooLarge, fmt.Sprintf("%s: more than %d requests", access, s.budget.Requests)}
	}
	response, body, err := s.cluster.send(request, left.Bytes+1)
	if failure, isStandIns := errors.AsType[*Failure](err); isStandIns && request.Context().Err() == nil {
		return nil, failure
	}
	if err != nil {
		reason := Unauthorized
		if network, ok := errors.AsType[*networkError](err); ok {
			reason = network.reason
		} else if request.Context().Err() != nil {
			reason = Timeout
		}
		return nil, &Failure{reason, fmt.Sprintf("%s: %v", access, err)}
	}
	if s.spend(0, int64(len(body))).Bytes < 0 {
		return nil, &Failure{TooLarge, fmt.Sprintf("%s: more than %d MiB from the server", access, s.budget.Bytes>>20)}
	}
	if response.StatusCode < http.StatusMultipleChoices {
		if err := checkAnswer(access, response.Header, body); err != nil {
			return nil, &Failure{Failed, fmt.Sprintf("%s: %v", access, err)}
		}
		if s.Observe != nil {
			s.Observe(body)
		}
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	response.ContentLength = int64(len(body))
	response.Request = request
	return response, nil
}

// send makes a fresh request from the admitted one's path, query and Accept header, so that nothing else of it
// (a body, an Impersonate header) reaches the server. It passes back only the headers that a client reads.
func (c *Cluster) send(admitted *http.Request, maxBytes int64) (*http.Response, []byte, error) {
	ctx := admitted.Context()
	address := *c.server
	address.Path, address.RawPath, address.RawQuery = admitted.URL.Path, "", admitted.URL.RawQuery
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, nil, err
	}
	request.Header["Accept"] = admitted.Header["Accept"]

	type answer struct {
		response *http.Response
		body     []byte
		err      error
	}
	answered := make(chan answer, 1)
	// In a goroutine, because a login plugin ignores the context.
	go func() {
		response, err := c.transport.RoundTrip(request)
		if err != nil {
			answered <- answer{err: err}
			return
		}
		defer response.Body.Close()
		c.clock.set(response.Header)
		body, err := readAll(io.LimitReader(response.Body, maxBytes))
		header := http.Header{}
		for _, name := range []string{"Content-Type", "Retry-After", "Warning"} {
			header[name] = response.Header[name]
		}
		answered <- answer{&http.Response{StatusCode: response.StatusCode, Status: response.Status, Header: header}, body, err}
	}()
	select {
	case a := <-answered:
		if ctx.Err() == nil {
			return a.response, a.body, a.err
		}
	case <-ctx.Done():
	}
	return nil, nil, context.Cause(ctx)
}

var buffers = sync.Pool{New: func() any { return &bytes.Buffer{} }}

// readAll is io.ReadAll with half the garbage, of which the pages of a long list make gigabytes.
func readAll(body io.Reader) ([]byte, error) {
	const ordinaryBytes = 16 << 20
	buffer := buffers.Get().(*bytes.Buffer)
	buffer.Reset()
	_, err := buffer.ReadFrom(io.LimitReader(body, ordinaryBytes))
	if err == nil && buffer.Len() == ordinaryBytes {
		return io.ReadAll(io.MultiReader(buffer, body))
	}
	defer buffers.Put(buffer)
	return bytes.Clone(buffer.Bytes()), err
}
