package triggers

import (
	"net/http"
	"slices"
	"time"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/resend"
)

// redirectDelay lets Kubernetes take a stopping gateway out of its Services. A connector follows ten redirects at most.
const redirectDelay = 3 * time.Second

// tryMessage makes one try for the Kafka consumer, whose sidecar sends a refused message again. A message that waited
// here would be committed if this process died.
func (t *Triggers) tryMessage(answer http.ResponseWriter, d *delivery) *refusal.Refusal {
	refused := t.try(answer, d)
	// The engine cannot end a deleted trigger's subscription while its call has no answer.
	if refused != nil && refused.Cause.Passes() && !t.catalog.mayOwn(d.from) {
		return errDeleted
	}
	return refused
}

// holdMessage leaves a connector's call unanswered until it has run. A connector has no time-out and no sidecar, but it
// follows a redirect, by which a stopping gateway passes the message on to another.
func (t *Triggers) holdMessage(answer http.ResponseWriter, d *delivery) *refusal.Refusal {
	refused := t.tryMessage(answer, d)
	if refused == nil || !refused.Cause.Passes() {
		return refused
	}
	if !t.backlog.reserve(d) {
		t.reports.note(d.from, dropped, errBacklogFull.Message)
		return errBacklogFull
	}
	refused = t.awaitTurn(answer, d, refused)
	t.backlog.free(d)
	// A pause stops the connector, and then only this gateway has the message.
	if refused != nil && refused.Cause.Passes() && slices.ContainsFunc(t.catalog.matching(d.from), func(e *entry) bool { return e.Value.takes }) {
		return t.accept(answer, d)
	}
	return refused
}

// awaitTurn returns a refusal that passes only if the connector has left.
func (t *Triggers) awaitTurn(answer http.ResponseWriter, d *delivery, refused *refusal.Refusal) *refusal.Refusal {
	for refusals := 0; refused != nil && refused.Cause.Passes(); refusals++ {
		if stays := t.sleep(resend.Pause(refusals)); d.request.Context().Err() != nil {
			break
		} else if !stays {
			time.Sleep(redirectDelay)
			// The connector calls the same URL again, by a new connection.
			answer.Header().Set("Location", d.request.URL.RequestURI())
			answer.Header().Set("Connection", "close")
			answer.WriteHeader(http.StatusTemporaryRedirect)
			return nil
		}
		refused = t.tryMessage(answer, d)
	}
	return refused
}
