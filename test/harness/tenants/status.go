package tenants

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
)

func status[T any](ctx context.Context, watcher *controlplane.Watcher, path string) (answer T, err error) {
	body, err := watcher.Status(ctx, path)
	if err == nil {
		err = json.Unmarshal(body, &answer)
	}
	return answer, err
}

// Record asks the watcher about a namespace. One that it does not know is an error.
func Record(ctx context.Context, watcher *controlplane.Watcher, namespace string) (nswatcher.Record, error) {
	return status[nswatcher.Record](ctx, watcher, "/v1/namespaces/"+namespace)
}

// Summary asks the watcher for its summary.
func Summary(ctx context.Context, watcher *controlplane.Watcher) (nswatcher.Summary, error) {
	return status[nswatcher.Summary](ctx, watcher, "/v1/summary")
}

// Settled returns the summary, or an error until the watcher has looked at every namespace and is at work on none.
func Settled(ctx context.Context, watcher *controlplane.Watcher) (nswatcher.Summary, error) {
	summary, err := Summary(ctx, watcher)
	busy := summary.Phases[nswatcher.PhaseDiscovered] + summary.Phases[nswatcher.PhaseRegistering] + summary.Phases[nswatcher.PhaseRemoving]
	if err == nil && (!summary.Synced || busy > 0) {
		err = fmt.Errorf("the watcher is still at work: %+v", summary)
	}
	return summary, err
}

// AwaitSettled waits until [Settled] succeeds.
func AwaitSettled(t *testing.T, watcher *controlplane.Watcher) (summary nswatcher.Summary) {
	t.Helper()
	Await(t, func() (err error) {
		summary, err = Settled(t.Context(), watcher)
		return err
	})
	return summary
}

// AwaitRecord waits until the watcher shows a namespace in a phase, with the text in its message or errors.
func AwaitRecord(t *testing.T, watcher *controlplane.Watcher, namespace string, phase nswatcher.Phase, text string) (record nswatcher.Record) {
	t.Helper()
	Await(t, func() (err error) {
		record, err = Record(t.Context(), watcher, namespace)
		if err == nil && (record.Phase != phase || !strings.Contains(fmt.Sprint(record.Message, record.FailedParts()), text)) {
			err = fmt.Errorf("want phase %s with %q, have %+v", phase, text, record)
		}
		return err
	})
	return record
}
