package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
)

// Reason says why something could not be read. Each value is also a reason of the JSON result.
type Reason string

// The reasons.
const (
	Forbidden    Reason = "forbidden"
	Unauthorized Reason = "unauthorized"
	NotFound     Reason = "not-found"
	Unreachable  Reason = "unreachable"
	Timeout      Reason = "timeout"
	Unavailable  Reason = "unavailable"
	TooLarge     Reason = "too-large"
	NotCaptured  Reason = "not-captured"
	Failed       Reason = "failed"
)

// Failure is something that could not be read, and why.
type Failure struct {
	Reason Reason
	Detail string // the verb and resource, in kubectl's words
}

func (f *Failure) Error() string { return f.Detail }

// AsFailure gives any error its reason. It returns nil for nil.
func AsFailure(err error) *Failure {
	if err == nil {
		return nil
	}
	return describeFailure(err, "")
}

// describeFailure is AsFailure for an error of the request that action names.
func describeFailure(err error, action string) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && action != "" {
		return StatusFailure(int(status.ErrStatus.Code), action)
	}
	failure := &Failure{Failed, err.Error()}
	if action != "" {
		failure.Detail = action + ": " + failure.Detail
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		failure.Reason = Timeout
	case meta.IsNoMatchError(err):
		failure.Reason = Unavailable
	}
	return failure
}

// StatusFailure is the failure of a request that a server answered with an error's code.
func StatusFailure(code int, action string) *Failure {
	withStatus := fmt.Sprintf("%s: %d %s", action, code, http.StatusText(code))
	switch code {
	case http.StatusForbidden:
		return &Failure{Forbidden, action}
	case http.StatusNotFound:
		return &Failure{NotFound, action}
	case http.StatusUnauthorized:
		return &Failure{Unauthorized, withStatus}
	case http.StatusServiceUnavailable:
		return &Failure{Unavailable, withStatus}
	case http.StatusGatewayTimeout:
		return &Failure{Timeout, withStatus}
	default:
		return &Failure{Failed, withStatus}
	}
}
