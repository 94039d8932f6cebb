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
	// reconcileMetric is the age of the oldest change of a trigger that the consumer is working on.
	reconcileMetric = "workqueue_longest_running_processor_seconds{"
	// stuckTime is far longer than the consumer needs to subscribe.
	stuckTime = 10 * time.Second
	// A verdict stands for verdictTime, in which the kubelet acts on it. restartInterval keeps one tenant from having
	// the consumer, which all share, restarted again and again.
	verdictTime, restartInterval = 20 * time.Second, 5 * time.Minute
)

// Liveness answers the consumer's probe. It fails if the consumer's metrics do, as after a lost Lease, or if a held
// message has stopped one of its workers.
//
// When a trigger changes, the engine waits for its call before it subscribes again. Four such waits would leave it deaf
// to every tenant's triggers. A restart ends them, and commits no message that is held.
func (k *Keeper) Liveness(consumer http.RoundTripper, metricsURL string) http.Handler {
	return http.HandlerFunc(func(answer http.ResponseWriter, probe *http.Request) {
		reconciling, err := oldestReconcile(probe.Context(), consumer, metricsURL)
		if err != nil {
			http.Error(answer, "the consumer does not answer: "+err.Error(), http.StatusServiceUnavailable)
		} else if k.isStuck(reconciling) {
			http.Error(answer, "the consumer is waiting for a held message of a trigger that has changed", http.StatusServiceUnavailable)
		}
	})
}

func (k *Keeper) isStuck(reconciling time.Duration) bool {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for _, since := range k.held {
		// Work that began before the message was held waits for something else, such as a topic that does not exist.
		if reconciling >= stuckTime && reconciling < time.Since(since) {
			if time.Since(k.restarted) >= restartInterval {
				k.restarted = time.Now()
			}
			return time.Since(k.restarted) < verdictTime
		}
	}
	return false
}

func oldestReconcile(ctx context.Context, consumer http.RoundTripper, metricsURL string) (oldest time.Duration, _ error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, metricsURL, nil)
	if err != nil {
		return 0, err
	}
	answer, err := consumer.RoundTrip(request)
	if err != nil {
		return 0, err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return 0, fmt.Errorf("its metrics have the status %s", answer.Status)
	}
	// The consumer writes a partition's number into a label as a raw character, so only the one line is read.
	lines := bufio.NewScanner(answer.Body)
	for lines.Scan() {
		if line := lines.Text(); strings.HasPrefix(line, reconcileMetric) {
			seconds, _ := strconv.ParseFloat(line[strings.LastIndexByte(line, ' ')+1:], 64)
			oldest = max(oldest, time.Duration(seconds*float64(time.Second)))
		}
	}
	return oldest, lines.Err()
}
