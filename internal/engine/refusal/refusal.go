// Package refusal is the answer to a call that is known not to have run its function, so that it may be sent again.
//
// The gateway makes most refusals itself. The pools sidecar makes one by writing it as its answer to the router's
// question for a pod: that answer passes the gateway, which gives it to the waiting caller at once. The router would
// turn it into a 500, or repeat the question for 15 seconds.
package refusal

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// Header carries a refusal's cause. The gateway removes it from a function's own answers, so callers can trust it.
const Header = "X-Fission-Refusal"

// maxMessage is the most of a refusal's text that is passed on.
const maxMessage = 4 << 10

// Cause says why a call did not run. It is the value of [Header] and of a metric's label.
type Cause string

// These causes pass by themselves, or by an administrator's act.
const (
	// Limit is one of the tenant's limits on calls, or a function's concurrency.
	Limit Cause = "limit"
	// Quota means that the tenant's ResourceQuota has no room for a pod.
	Quota Cause = "quota"
	// Paused means that the tenant has the profile of that name.
	Paused Cause = "paused"
	// NotServed means that the namespace is no tenant, or is being offboarded.
	NotServed Cause = "not_served"
	// Unavailable means that a shared component is starting or stopping.
	Unavailable Cause = "unavailable"
)

// These causes last until the call or the function is changed.
const (
	// DidNotLoad means that no pod came up with the function's code.
	DidNotLoad Cause = "did_not_load"
	// NotFound means that there is no such route or function.
	NotFound Cause = "not_found"
	// Denied means that the caller may not make this call.
	Denied Cause = "denied"
	// Invalid means that the request is malformed or too large.
	Invalid Cause = "invalid"
)

// Passes says whether the same call can be expected to run if it is sent again later.
func (c Cause) Passes() bool {
	return c == Limit || c == Quota || c == Paused || c == NotServed || c == Unavailable
}

// Refusal is an answer that has not been written yet. It may be shared between calls, so nobody changes one.
type Refusal struct {
	Status  int
	Cause   Cause
	Message string
}

// New returns a refusal with a formatted message.
func New(status int, cause Cause, format string, arguments ...any) *Refusal {
	return &Refusal{status, cause, fmt.Sprintf(format, arguments...)}
}

func (r *Refusal) Error() string { return r.Message }

// RetryAfter is how long a caller is told to wait after a refusal that may pass.
const RetryAfter = time.Second

// Write answers with the refusal. Headers that are already set, such as those of CORS, stay.
func (r *Refusal) Write(answer http.ResponseWriter) {
	answer.Header().Set(Header, string(r.Cause))
	if r.Status == http.StatusTooManyRequests || r.Status == http.StatusServiceUnavailable {
		answer.Header().Set("Retry-After", fmt.Sprint(RetryAfter.Seconds()))
	}
	http.Error(answer, r.Message, r.Status)
}

// Read returns the refusal that an answer carries, or nil without having read its body.
func Read(answer *http.Response) *Refusal {
	cause := answer.Header.Get(Header)
	if cause == "" {
		return nil
	}
	// The status and the cause hold even if the text breaks off.
	text, _ := io.ReadAll(io.LimitReader(answer.Body, maxMessage))
	return &Refusal{answer.StatusCode, Cause(cause), strings.TrimSpace(string(text))}
}
