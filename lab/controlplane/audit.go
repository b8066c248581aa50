package controlplane

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// Request is one request in the API server's audit log.
type Request struct {
	AuditID          string
	Verb             string
	RequestURI       string
	UserAgent        string
	User             struct{ Username string }
	ImpersonatedUser struct{ Username string }
	ObjectRef        struct{ Resource, Subresource, Namespace, Name, APIGroup string }
	// ResponseStatus.Code is 0 until the server has answered.
	ResponseStatus struct{ Code int }
}

// AuditLog is the path of the audit log: a JSON event a line, for everyone but the control plane itself.
func (p *Plane) AuditLog() string { return p.path(auditFile) }

// ReaderRequests returns, oldest first, what everyone but Writer has asked of the API server, refused or not.
func (p *Plane) ReaderRequests() ([]Request, error) {
	log, err := os.Open(p.AuditLog())
	if err != nil {
		return nil, err
	}
	defer log.Close()
	var requests []Request
	position := map[string]int{}
	for events := json.NewDecoder(log); ; {
		var request Request
		switch err := events.Decode(&request); {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF): // the server may be amid a line
			return requests, nil
		case err != nil:
			return nil, fmt.Errorf("%s: %w", log.Name(), err)
		case request.User.Username == writerName:
			continue
		}
		// A request is logged on arrival, and again, in more detail, when it is answered.
		key := request.AuditID + request.Verb + request.RequestURI
		if i, seen := position[key]; seen {
			requests[i] = request
		} else {
			position[key] = len(requests)
			requests = append(requests, request)
		}
	}
}

// Audit fails if a reader, which is everyone but Writer, has asked for more than get and list, for a Secret, or for a
// way into a container or a node.
func (p *Plane) Audit() error {
	requests, err := p.ReaderRequests()
	if err != nil {
		return err
	}
	var breaches []string
	for _, r := range requests {
		if !r.onlyReads() {
			breaches = append(breaches, fmt.Sprintf("%s: %s %s", r.User.Username, r.Verb, r.RequestURI))
		}
	}
	if len(breaches) > 0 {
		return fmt.Errorf("the audit log shows that a reader did more than read:\n  %s", strings.Join(breaches, "\n  "))
	}
	return nil
}

func (r Request) onlyReads() bool {
	return (r.Verb == "get" || r.Verb == "list") &&
		(r.ObjectRef.Resource != "secrets" || r.ObjectRef.APIGroup != "") &&
		!slices.Contains([]string{"exec", "attach", "portforward", "proxy"}, r.ObjectRef.Subresource)
}
