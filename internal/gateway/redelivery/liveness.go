package redelivery

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	// stuckTime is far longer than the consumer needs to subscribe.
	stuckTime = 10 * time.Second
	// A verdict stands for verdictTime, in which the kubelet acts on it. restartInterval keeps one tenant from having
	// the consumer, which all share, restarted again and again.
	verdictTime, restartInterval = 20 * time.Second, 5 * time.Minute
)

// workers is the consumer's work on changes of triggers: how many it has in hand, and how many it has finished.
type workers struct{ busy, finished int }

// Liveness answers the consumer's probe. It fails if the consumer's metrics do, as after a lost Lease, or if a held
// message has stopped one of its workers.
//
// When a trigger changes, the engine waits for its call before it subscribes again. Four such waits would leave it deaf
// to every tenant's triggers. A restart ends them, and commits no message that is held.
func (k *Keeper) Liveness(consumer http.RoundTripper, metricsURL string) http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, probe *http.Request) {
		now, err := readWorkers(probe.Context(), consumer, metricsURL)
		if err != nil {
			http.Error(answer, "the consumer does not answer: "+err.Error(), http.StatusServiceUnavailable)
		} else if k.isStuck(now) {
			http.Error(answer, "the consumer is waiting for a held message of a trigger that has changed", http.StatusServiceUnavailable)
		}
	})
}

func (k *Keeper) isStuck(now workers) (stuck bool) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if now != k.workers {
		k.workers, k.workersChanged = now, time.Now()
	}
	// A worker that was busy before a message was held waits for something else, such as a topic that does not exist.
	for call, busyBefore := range k.held {
		k.held[call] = min(busyBefore, now.busy)
		stuck = stuck || now.busy > busyBefore && time.Since(k.workersChanged) >= stuckTime
	}
	if stuck && time.Since(k.restarted) >= restartInterval {
		k.restarted = time.Now()
	}
	return stuck && time.Since(k.restarted) < verdictTime
}

func readWorkers(ctx context.Context, consumer http.RoundTripper, metricsURL string) (read workers, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, metricsURL, nil)
	if err != nil {
		return read, err
	}
	answer, err := consumer.RoundTrip(request)
	if err != nil {
		return read, err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return read, fmt.Errorf("its metrics have the status %s", answer.Status)
	}
	// The consumer writes a partition's number into a label as a raw character, so only these lines are read.
	sums := map[string]*int{"controller_runtime_active_workers": &read.busy, "controller_runtime_reconcile_total": &read.finished}
	lines := bufio.NewScanner(answer.Body)
	for lines.Scan() {
		if name, rest, _ := strings.Cut(lines.Text(), "{"); sums[name] != nil {
			value, _ := strconv.ParseFloat(rest[strings.LastIndexByte(rest, ' ')+1:], 64)
			*sums[name] += int(value)
		}
	}
	return read, lines.Err()
}
