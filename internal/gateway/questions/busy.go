package questions

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"example.com/fission-multitenant/internal/engine/busy"
)

// Run tells the pools sidecar of the calls that are still running, until the context ends.
func (r *Relay) Run(ctx context.Context) {
	ticks := time.NewTicker(busy.Interval)
	defer ticks.Stop()
	for failing := false; ; {
		select {
		case <-ticks.C:
		case <-ctx.Done():
			return
		}
		r.sweep()
		functions := r.options.Limiter.Busy(busy.Interval)
		if len(functions) == 0 {
			continue
		}
		// Texts and numbers always encode.
		text, _ := json.Marshal(functions)
		brief, cancel := context.WithTimeout(ctx, busy.Interval)
		got := r.ask(brief, question{path: busy.Path, header: http.Header{"Content-Type": {"application/json"}}, text: text})
		cancel()
		failed := got.status >= http.StatusMultipleChoices
		if failed && !failing {
			r.options.Log.Info("the executor has not taken the list of running calls", "status", got.status, "answer", string(got.text))
		}
		failing = failed
	}
}
