package executorproxy

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/served"
)

const loadTime, bookingTime = 100 * time.Millisecond, 200 * time.Millisecond

// slowExecutor loads each function into the pod whose address is the function's name, and then takes its time to book that.
type slowExecutor struct {
	*rig
	mutex sync.Mutex
	heard []string
}

func (e *slowExecutor) note(what string) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.heard = append(e.heard, what)
}

func (e *slowExecutor) RoundTrip(request *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	var function fissionv1.Function
	if e.note(request.URL.Path); request.URL.Path == lookupPath && json.NewDecoder(request.Body).Decode(&function) == nil {
		time.Sleep(loadTime)
		if function.Name == "broken" {
			time.Sleep(loadTime)
			answer.WriteHeader(http.StatusInternalServerError)
			return answer.Result(), nil
		}
		e.Loaded(&function.ObjectMeta, function.Name)
		time.Sleep(bookingTime)
		e.note("booked")
		_, _ = answer.WriteString(function.Name + ":8888")
	}
	return answer.Result(), nil
}

func (e *slowExecutor) call(ctx context.Context, pod string) (string, error) {
	return e.findPooled(ctx, http.Header{}, &fissionv1.Function{ObjectMeta: metav1.ObjectMeta{UID: "function", Name: pod}}, nil)
}

func withSlowExecutor(t *testing.T, test func(*testing.T, *slowExecutor)) {
	synctest.Test(t, func(t *testing.T) {
		e := &slowExecutor{rig: &rig{}}
		e.state.Store(&served.State{})
		e.Proxy = New(Options{Executor: &url.URL{Host: "executor"}, Namespaces: e, Sleepers: e, Gate: e, Pods: e, Transport: e, Log: logr.Discard()})
		test(t, e)
		time.Sleep(time.Hour)
		synctest.Wait()
		assert.Empty(t, e.handovers.open)
	})
}

func TestACallGetsItsPodBeforeTheExecutorHasBookedIt(t *testing.T) {
	withSlowExecutor(t, func(t *testing.T, e *slowExecutor) {
		began := time.Now()
		ctx, answered := context.WithCancel(t.Context())
		address, err := e.call(ctx, "192.0.2.1")
		answered()
		require.NoError(t, err)
		assert.Equal(t, []any{"192.0.2.1:8888", loadTime}, []any{address, time.Since(began)})

		e.release(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, releasePath, nil), &podQuestion{FnMetadata: metav1.ObjectMeta{UID: "function"}, ServiceURL: address})
		_, err = e.call(t.Context(), "192.0.2.1")
		require.NoError(t, err)
		e.mutex.Lock()
		defer e.mutex.Unlock()
		assert.Equal(t, []string{lookupPath, "booked", releasePath, lookupPath}, e.heard, "the release and the next call wait for the booking")
		assert.Zero(t, e.held.Load())
	})
}

func TestOnlyTheCallForWhichAPodWasLoadedGetsIt(t *testing.T) {
	withSlowExecutor(t, func(t *testing.T, e *slowExecutor) {
		var callers sync.WaitGroup
		for pod, want := range map[string]string{"broken": "", "192.0.2.1": "192.0.2.1:8888", "192.0.2.2": "192.0.2.2:8888", "istio-f.shop": "istio-f.shop:8888"} {
			callers.Go(func() {
				address, err := e.call(t.Context(), pod)
				assert.Equal(t, []any{want, want == ""}, []any{address, err != nil})
			})
		}
		callers.Wait()
	})
}
