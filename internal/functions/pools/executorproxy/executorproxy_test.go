package executorproxy

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/engine/busy"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/functions/pools/capacity"
	"example.com/fission-multitenant/internal/functions/pools/kept"
)

var master = []byte("the master key")

// rig is a proxy between the test, which plays the router, and an executor that knows one function.
type rig struct {
	*Proxy
	state         atomic.Pointer[served.State]
	api, function string
	asked         atomic.Pointer[string]
	// full has the rig's gate refuse every call, and held counts the pods that it was told are taken.
	full atomic.Bool
	held atomic.Int32
}

func (r *rig) Use(context.Context, *fissionv1.Function) func() { return func() {} }

func (r *rig) Locate(ctx context.Context, live *fissionv1.Function, find func(context.Context, *fissionv1.Function) error) error {
	return find(ctx, live)
}

func (r *rig) Lend(*fissionv1.Function) (string, bool) { return "", false }
func (r *rig) Taken(*fissionv1.Function, string, bool) {}
func (r *rig) Released(string, types.UID, string) bool { return false }
func (r *rig) Used(string, types.UID, string)          {}
func (r *rig) Running(call busy.Function) []kept.Place {
	return []kept.Place{{Executor: fissionv1.ExecutorTypeNewdeploy, Address: call.Name + "." + call.Namespace}}
}

func (r *rig) Release(string, types.UID) { r.held.Add(-1) }

func (r *rig) Admit(context.Context, *fissionv1.Function, bool) (capacity.Grant, error) {
	if r.full.Load() {
		return capacity.Grant{}, capacity.ErrFull
	}
	return capacity.Grant{Done: func(bool) { r.held.Add(1) }}, nil
}

func (r *rig) Watch(ctx context.Context, _ *fissionv1.Function) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	if r.full.Load() {
		cancel(capacity.ErrFull)
	}
	return ctx, func() { cancel(nil) }
}

func (r *rig) Lookup(string) (served.State, <-chan struct{}) { return *r.state.Load(), nil }

func start(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func newRig(t *testing.T, state served.State) *rig {
	r := &rig{}
	r.state.Store(&state)
	r.function = "192.0.2.1:8888"
	executor := start(t, hmac.ServiceVerifier(master, nil, hmac.ServiceExecutor, hmac.VerifierOpts{})(
		http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
			body, _ := io.ReadAll(request.Body)
			r.asked.Store(new(string(body)))
			_, _ = io.WriteString(answer, r.function)
		})))
	r.Proxy = New(Options{
		Executor: &url.URL{Scheme: "http", Host: executor}, Namespaces: r, Sleepers: r, Gate: r, Versions: r, Pods: r,
		Master: master, ReapablePods: true, Transport: http.DefaultTransport, Log: logr.Discard(),
	})
	r.api = start(t, r.API())
	return r
}

func (r *rig) ask(t *testing.T, key []byte, path, question string) (status int, text string) {
	router := http.Client{Transport: hmac.ServiceSigner(key, hmac.ServiceExecutor, nil, nil)}
	answer, err := router.Post("http://"+r.api+path, "application/json", strings.NewReader(question))
	require.NoError(t, err)
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	require.NoError(t, err)
	return answer.StatusCode, string(body)
}

func function(executor fissionv1.ExecutorType) string {
	return `{"metadata":{"namespace":"a","uid":"` + string(executor) + `"},"spec":{"InvokeStrategy":{"ExecutionStrategy":{"ExecutorType":"` + string(executor) + `"}}}}`
}

func TestOnlyAFunctionThatIsKnownNotToBeServedIsRefused(t *testing.T) {
	pooled := function(fissionv1.ExecutorTypePoolmgr)
	for state, refused := range map[served.State]bool{{}: false, {Known: true, Served: true}: false, {Known: true}: true} {
		r := newRig(t, state)
		for path, question := range map[string]string{lookupPath: pooled, capacityPath: `{"function":` + pooled + `}`, tapPath: "[]"} {
			status, text := r.ask(t, master, path, question)
			if refused && path != tapPath {
				assert.Equal(t, []any{http.StatusNotFound, errNotServed.Message + "\n"}, []any{status, text}, path)
			} else {
				assert.Equal(t, []any{http.StatusOK, r.function}, []any{status, text}, "%s with %+v", path, state)
			}
		}
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	r := newRig(t, served.State{Known: true})
	status, _ := r.ask(t, []byte("another key"), lookupPath, function(fissionv1.ExecutorTypePoolmgr))
	assert.Equal(t, http.StatusUnauthorized, status)
	for question, cause := range map[string]string{"{": "unexpected EOF", strings.Repeat(" ", maxQuestionBytes+1): "too large"} {
		status, text := r.ask(t, master, lookupPath, question)
		assert.Equal(t, http.StatusBadRequest, status)
		assert.Contains(t, text, cause)
	}
}

func TestAPoolPodIsReleasedUnderTheKeyThatItWasTakenWith(t *testing.T) {
	r := newRig(t, served.State{Known: true, Served: true})
	for _, path := range []string{lookupPath, capacityPath} {
		question := strings.Replace(function(fissionv1.ExecutorTypePoolmgr), `"uid"`, `"generation":2,"resourceVersion":"900","uid"`, 1)
		if path == capacityPath {
			question = `{"function":` + question + `}`
		}
		r.ask(t, master, path, question)
		assert.Contains(t, *r.asked.Load(), `"resourceVersion":"2","generation":2`)

		r.ask(t, master, releasePath, `{"FnMetadata":{"uid":"poolmgr","generation":1,"resourceVersion":"700"},"ServiceURL":"`+r.function+`"}`)
		var released podQuestion
		require.NoError(t, json.Unmarshal([]byte(*r.asked.Load()), &released))
		assert.Equal(t, []any{"2", int64(2), r.function}, []any{released.FnMetadata.ResourceVersion, released.FnMetadata.Generation, released.ServiceURL})
	}

	r.ask(t, master, lookupPath, strings.Replace(function(fissionv1.ExecutorTypeNewdeploy), `"uid"`, `"resourceVersion":"900","uid"`, 1))
	assert.Contains(t, *r.asked.Load(), `"resourceVersion":"900"`, "the executor compares a Deployment's with the Function's")
}

func TestAQuestionGets429WhileTheQuotaIsFull(t *testing.T) {
	r := newRig(t, served.State{Known: true, Served: true})
	r.full.Store(true)
	for _, executor := range []fissionv1.ExecutorType{fissionv1.ExecutorTypePoolmgr, fissionv1.ExecutorTypeContainer} {
		status, text := r.ask(t, master, lookupPath, function(executor))
		assert.Equal(t, http.StatusTooManyRequests, status)
		assert.Contains(t, text, "quota")
	}
	assert.Zero(t, r.held.Load())
}

func TestALongCallTapsItsFunction(t *testing.T) {
	r := newRig(t, served.State{Known: true, Served: true})
	status, _ := r.ask(t, master, busy.Path, `[{"namespace":"a","name":"slow","seconds":40}]`)
	assert.Equal(t, http.StatusOK, status)
	assert.Contains(t, *r.asked.Load(), `"FnExecutorType":"newdeploy","ServiceURL":"slow.a"`)
}
