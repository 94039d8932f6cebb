package redelivery_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway/redelivery"
)

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(call *http.Request) (*http.Response, error) { return f(call) }

func answering(status int, cause refusal.Cause) transport {
	return func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: status, Header: http.Header{refusal.Header: {string(cause)}}, Body: http.NoBody}, nil
	}
}

func failing(operation string) transport {
	return func(*http.Request) (*http.Response, error) {
		return nil, &net.OpError{Op: operation, Err: errors.New("failed")}
	}
}

// deliver returns the status that the consumer gets, or zero for an error.
func deliver(t *testing.T, keeper *redelivery.Keeper) int {
	answer, err := keeper.RoundTrip(httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/fission-function/a/hello", strings.NewReader("message")))
	if err != nil {
		return 0
	}
	defer answer.Body.Close()
	return answer.StatusCode
}

func TestAMessageIsSentAgainOnlyIfItSurelyDidNotRun(t *testing.T) {
	for name, test := range map[string]struct {
		first         transport
		status, tries int
	}{
		"a limit":                 {answering(http.StatusTooManyRequests, refusal.Limit), http.StatusOK, 101},
		"no router":               {failing("dial"), http.StatusOK, 101},
		"the function's own 429":  {answering(http.StatusTooManyRequests, ""), http.StatusTooManyRequests, 1},
		"a function that is gone": {answering(http.StatusNotFound, refusal.NotFound), http.StatusNotFound, 1},
		"a broken connection":     {failing("read"), 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var tries int
				keeper := &redelivery.Keeper{Next: transport(func(call *http.Request) (*http.Response, error) {
					body, _ := io.ReadAll(call.Body)
					assert.Equal(t, "message", string(body))
					if tries++; tries <= 100 {
						return test.first(call)
					}
					return answering(http.StatusOK, "")(call)
				})}
				assert.Equal(t, test.status, deliver(t, keeper))
				assert.Equal(t, test.tries, tries)
			})
		})
	}
}

func TestTheConsumerStopsBetweenTwoMessages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var begun, ended atomic.Int32
		keeper := &redelivery.Keeper{Next: transport(func(call *http.Request) (*http.Response, error) {
			begun.Add(1)
			time.Sleep(40 * time.Second)
			return answering(http.StatusOK, "")(call)
		})}
		go func() {
			for range 2 {
				deliver(t, keeper)
				ended.Add(1)
			}
		}()
		time.Sleep(time.Second)
		keeper.Drain(httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/drain", nil))
		time.Sleep(5 * time.Second)
		require.EqualValues(t, 1, ended.Load())
		require.EqualValues(t, 1, begun.Load())

		time.Sleep(time.Minute)
		assert.EqualValues(t, 2, ended.Load(), "a consumer that did not stop goes on")
	})
}

func TestOnlyAWorkerThatWaitsForAHeldMessageFailsTheProbe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var busy, finished int
		keeper := &redelivery.Keeper{Next: answering(http.StatusForbidden, refusal.Paused)}
		liveness := keeper.Liveness(transport(func(*http.Request) (*http.Response, error) {
			text := fmt.Sprintf("controller_runtime_active_workers{a=\"b\"} %d\ncontroller_runtime_reconcile_total{a=\"b\"} %d\n", busy, finished)
			return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(text))}, nil
		}), "http://consumer/metrics")
		// passes gives the last of the probes of 25 seconds, between any two of which the workers finish some changes.
		passes := func(workers, progress int) (passed bool) {
			for range 5 {
				time.Sleep(5 * time.Second)
				answer := httptest.NewRecorder()
				busy, finished = workers, finished+progress
				liveness.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/healthz", nil))
				passed = answer.Code == http.StatusOK
			}
			return passed
		}
		assert.True(t, passes(1, 0), "nothing is held")
		go deliver(t, keeper)
		assert.True(t, passes(1, 0), "that worker was busy before the message was held")
		assert.True(t, passes(4, 1), "the workers get on")
		assert.False(t, passes(2, 0))
		assert.True(t, passes(2, 0), "the consumer has just been restarted")
		time.Sleep(4*time.Minute + 10*time.Second)
		assert.False(t, passes(2, 0))
	})
}
