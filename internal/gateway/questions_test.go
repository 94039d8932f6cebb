package gateway_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/engine/busy"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway"
)

// ask puts the router's question for a function of shop, and returns the status and the text.
func ask(t *testing.T, r rig, key []byte, name, executor string) string {
	question := fmt.Sprintf(`{"metadata":{"namespace":"shop","name":%q,"uid":%[1]q},"spec":{"InvokeStrategy":{"ExecutionStrategy":{"ExecutorType":%q}}}}`, name, executor)
	return putQuestion(t, r, key, "/v2/getServiceForFunction", question)
}

func putQuestion(t *testing.T, r rig, key []byte, path, question string) string {
	router := &http.Client{Timeout: time.Minute, Transport: hmac.ServiceSigner(key, hmac.ServiceExecutor, http.DefaultTransport, time.Now)}
	answer, err := router.Post(serve(t, r.Questions).String()+path, "application/json", strings.NewReader(question))
	require.NoError(t, err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	require.NoError(t, err)
	return fmt.Sprint(answer.StatusCode, " ", string(text))
}

func TestAWarmDeploymentIsFoundWithoutTheExecutor(t *testing.T) {
	var status atomic.Int64
	status.Store(http.StatusInternalServerError)
	r := setup{options: gateway.Options{Master: master}, executor: func(answer http.ResponseWriter, _ *http.Request) {
		answer.WriteHeader(int(status.Load()))
		_, _ = io.WriteString(answer, "newdeploy-cart.shop")
	}}.start(t)
	assert.Equal(t, "401 ", ask(t, r, nil, "cart", "newdeploy"), "a port-forward")
	assert.Equal(t, "200 newdeploy-cart-shop-cart.shop", ask(t, r, master, "cart", "newdeploy"), "a gateway that has never been told the Service")
	status.Store(http.StatusOK)
	for _, name := range []string{"cart", "asleep"} {
		require.Equal(t, "200 newdeploy-cart.shop", ask(t, r, master, name, "newdeploy"))
	}
	figures := r.Counts.In("shop")
	require.Len(t, figures, 1, "only the function that had no pod started cold")
	assert.Equal(t, "asleep", figures[0].Function)
	assert.EqualValues(t, 1, figures[0].ColdStarts)

	for _, failure := range []int64{http.StatusBadGateway, http.StatusInternalServerError} {
		status.Store(failure)
		assert.Equal(t, "200 newdeploy-cart.shop", ask(t, r, master, "cart", "newdeploy"))
	}
	assert.Regexp(t, "^500", ask(t, r, master, "asleep", "newdeploy"), "only the executor can wake a function")
}

func TestAColdFunctionsCallsStayOffTheRouterWhileTooManyWaitElsewhere(t *testing.T) {
	r := setup{options: gateway.Options{Master: master}, function: func(http.ResponseWriter, *http.Request) {}, executor: func(answer http.ResponseWriter, _ *http.Request) {
		refusal.New(http.StatusTooManyRequests, refusal.Limit, "too many wait").Write(answer)
	}}.start(t)
	for _, name := range []string{"cart", "asleep"} {
		require.Equal(t, http.StatusOK, get(r.Public, "/shop/"+name).Code)
	}
	// The refusal is remembered for a second, which a busy machine may let pass.
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		ask(t, r, master, "asleep", "poolmgr")
		assert.Equal(c, "too many wait\n", get(r.Public, "/shop/asleep").Body.String())
	}, 10*time.Second, 10*time.Millisecond)
	ask(t, r, master, "cart", "poolmgr")
	assert.Equal(t, http.StatusOK, get(r.Public, "/shop/cart").Code, "a warm function may have a free pod")
	assert.Eventually(t, func() bool { return get(r.Public, "/shop/asleep").Code == http.StatusOK }, time.Minute, 100*time.Millisecond)
}

func TestARouterThatDialsPodsIsToldOneAndItsTapsNameTheService(t *testing.T) {
	r := setup{options: gateway.Options{Master: master, DialsPods: true}, executor: func(answer http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/v2/tapServices" {
			_, _ = io.Copy(answer, request.Body)
		} else {
			_, _ = io.WriteString(answer, "newdeploy-cart.shop")
		}
	}}.start(t)
	assert.Equal(t, "200 192.0.2.1:8888", ask(t, r, master, "cart", "newdeploy"))
	assert.Equal(t, "200 newdeploy-cart.shop", ask(t, r, master, "asleep", "newdeploy"), "no pod is known")
	for executor, want := range map[string]string{"newdeploy": "http://newdeploy-cart.shop", "poolmgr": "http://192.0.2.1:8888"} {
		taps := fmt.Sprintf(`[{"FnMetadata":{"uid":"cart"},"FnExecutorType":%q,"ServiceURL":"http://192.0.2.1:8888"}]`, executor)
		assert.Contains(t, putQuestion(t, r, master, "/v2/tapServices", taps), want)
	}
}

func TestALongCallIsReportedWhileItRuns(t *testing.T) {
	reports, end := make(chan []busy.Function, 100), make(chan struct{})
	defer close(end)
	r := setup{options: gateway.Options{Master: master}, function: func(http.ResponseWriter, *http.Request) { <-end }, executor: func(_ http.ResponseWriter, request *http.Request) {
		var report []busy.Function
		if assert.Equal(t, busy.Path, request.URL.Path) && assert.NoError(t, json.NewDecoder(request.Body).Decode(&report)) {
			reports <- report
		}
	}}.start(t)
	go r.Run(t.Context())
	go get(r.Public, "/shop/cart")
	select {
	case report := <-reports:
		require.Len(t, report, 1)
		assert.Equal(t, "shop/cart", report[0].Namespace+"/"+report[0].Name)
		assert.GreaterOrEqual(t, report[0].Seconds, int(busy.Interval.Seconds()))
	case <-time.After(time.Minute):
		t.Fatal("no report came")
	}
}
