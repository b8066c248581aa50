package result

// Reason says why something could not be checked.
type Reason string

// The reasons.
const (
	Forbidden    Reason = "forbidden"
	Unauthorized Reason = "unauthorized"
	NotFound     Reason = "not-found"
	Unreachable  Reason = "unreachable"
	Timeout      Reason = "timeout"
	Unavailable  Reason = "unavailable"
	NeedsInput   Reason = "needs-input"
	Manual       Reason = "manual"
	TooLarge     Reason = "too-large"
	NoGuide      Reason = "no-guide"
	NotCaptured  Reason = "not-captured"
	Failed       Reason = "failed"
)

// Failure is something that could not be checked, and why.
type Failure struct {
	Reason Reason `json:"reason,omitempty"`
	Detail string `json:"detail,omitempty"` // the verb and resource, in kubectl's words
}
