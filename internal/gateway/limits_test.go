package gateway_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/gateway"
)

// crowded is a gateway whose functions keep each call with the query "stay" until they are let go.
type crowded struct {
	rig
	arrived chan struct{}
	leave   func()
	calls   *sync.WaitGroup
}

func startCrowded(t *testing.T, allowed limits.Limits, options gateway.Options) crowded {
	gate := make(chan struct{})
	c := crowded{arrived: make(chan struct{}, 1000), calls: &sync.WaitGroup{}}
	c.rig = setup{cluster: cluster{limits: allowed}, options: options, function: func(_ http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body)
		if request.URL.Query().Has("stay") {
			c.arrived <- struct{}{}
			<-gate
		}
	}}.start(t)
	c.leave = sync.OnceFunc(func() {
		close(gate)
		c.calls.Wait()
	})
	t.Cleanup(c.leave)
	return c
}

func (c crowded) post(path string, size int, chunked bool) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(http.MethodPost, path, strings.NewReader(strings.Repeat("x", size))), httptest.NewRecorder()
	if chunked {
		request.ContentLength = -1
	}
	c.Public.ServeHTTP(answer, request)
	return answer
}

// hold returns once so many calls are in their function.
func (c crowded) hold(t *testing.T, number int, path string, size int, chunked bool) {
	t.Helper()
	for range number {
		ended := make(chan string, 1)
		c.calls.Go(func() { ended <- c.post(path+"?stay", size, chunked).Body.String() })
		select {
		case <-c.arrived:
		case text := <-ended:
			require.FailNow(t, "a call within the limits was refused", text)
		}
	}
}

func assertRefused(t *testing.T, answer *httptest.ResponseRecorder, reason string) {
	t.Helper()
	assert.Equal(t, http.StatusTooManyRequests, answer.Code)
	assert.Equal(t, "1", answer.Header().Get("Retry-After"))
	assert.EqualValues(t, refusal.Limit, answer.Header().Get(refusal.Header))
	assert.Contains(t, answer.Body.String(), reason)
}

func TestALimitRefusesOnlyItsTenantAndOnlyWhileItIsReached(t *testing.T) {
	const large = 600 << 10
	for reason, c := range map[string]struct {
		limits       limits.Limits
		path         string
		number, size int
		chunked      bool
	}{
		"3 calls in flight":           {limits.Limits{CallsInFlight: 3}, "/shop/cart", 3, 0, false},
		"2 calls that wait for a pod": {limits.Limits{WaitingCalls: 2}, "/shop/asleep", 2, 0, false},
		"1Mi of requests":             {limits.Limits{BytesInFlight: 1 << 20}, "/shop/cart", 1, 3 << 20, false},
		"of requests in flight":       {limits.Limits{BytesInFlight: 1 << 20}, "/shop/cart", 1, large, true},
	} {
		r := startCrowded(t, c.limits, gateway.Options{})
		r.hold(t, c.number, c.path, c.size, c.chunked)
		assertRefused(t, r.post(c.path, large, false), reason)
		assert.Equal(t, http.StatusOK, r.post("/bank/pay", large, false).Code, reason)
		if c.limits.CallsInFlight == 0 {
			assert.Equal(t, http.StatusOK, r.post("/shop/cart", 100, false).Code, "a small call of a warm function, beside %s", reason)
		}
		r.leave()
		assert.Equal(t, http.StatusOK, r.post(c.path, large, false).Code, reason)
	}
}

func TestLargeHeadersCountAsBytes(t *testing.T) {
	r := startCrowded(t, limits.Limits{BytesInFlight: 1 << 20}, gateway.Options{})
	r.hold(t, 1, "/shop/cart", 1<<20, false)
	assertRefused(t, get(r.Public, "/shop/cart", "Cookie", strings.Repeat("x", 100<<10)), "of requests in flight")
}

func TestARateRefusesTheCallsBeyondIt(t *testing.T) {
	r := startCrowded(t, limits.Limits{CallsPerSecond: 2}, gateway.Options{})
	began, passed := time.Now(), 0
	for answer := get(r.Public, "/shop/cart"); ; answer = get(r.Public, "/shop/cart") {
		if answer.Code != http.StatusOK {
			assertRefused(t, answer, "2 calls a second")
			break
		}
		passed++
		require.LessOrEqual(t, float64(passed), 2+2*time.Since(began).Seconds())
	}
	assert.GreaterOrEqual(t, passed, 2)
	assert.Equal(t, http.StatusOK, get(r.Public, "/bank/pay").Code)
}

func TestSeveralFloodsTogetherLeaveRoomForAQuietTenant(t *testing.T) {
	r := startCrowded(t, limits.Limits{CallsInFlight: 30}, gateway.Options{Crowd: 40})
	r.hold(t, 20, "/t1/f", 0, false)
	r.hold(t, 20, "/t2/f", 0, false)
	assertRefused(t, r.post("/t1/f", 0, false), "more than its share")
	r.hold(t, 16, "/t3/f", 0, false)
	assertRefused(t, r.post("/t3/f", 0, false), "more than its share")
	assert.Equal(t, http.StatusOK, r.post("/shop/cart", 0, false).Code)
}

func TestARefusalDoesNotWaitForASlowBody(t *testing.T) {
	connection, err := net.Dial("tcp", serve(t, setup{}.start(t).Public).Host)
	require.NoError(t, err)
	defer connection.Close()
	require.NoError(t, connection.SetDeadline(time.Now().Add(time.Minute)))
	_, _ = fmt.Fprint(connection, "POST /paused/cart HTTP/1.1\r\nHost: a\r\nContent-Length: 1000\r\n\r\nonly this")
	answer, err := http.ReadResponse(bufio.NewReader(connection), nil)
	require.NoError(t, err)
	require.NoError(t, answer.Body.Close())
	assert.Equal(t, http.StatusForbidden, answer.StatusCode)
}

func TestAFloodAtTheLoginFailsNoProbe(t *testing.T) {
	r := startCrowded(t, limits.Limits{}, gateway.Options{})
	r.hold(t, 250, "/login", 1, false)
	assertRefused(t, r.post("/login", 1, false), "250 calls in flight")
	assert.Equal(t, http.StatusOK, get(r.Public, "/router-healthz").Code)
}

func TestTheRouterGetsTheLargeSignedBodiesOfAllTenantsInTurn(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	r := startCrowded(t, limits.Limits{}, gateway.Options{Master: master})
	body := strings.Repeat("x", 33<<20)
	send := func(tenant int, query string, size int) {
		request, answer := httptest.NewRequest(http.MethodPost, fmt.Sprintf("/fission-function/t%d/f%s", tenant, query), strings.NewReader(body[:size])), httptest.NewRecorder()
		request.RemoteAddr = fmt.Sprintf("198.51.100.%d:1", tenant)
		r.Pod.ServeHTTP(answer, request)
		assert.Equal(t, http.StatusOK, answer.Code, answer.Body)
	}
	r.calls.Go(func() { send(1, "?stay", len(body)) })
	r.calls.Go(func() { send(2, "?stay", len(body)) })
	<-r.arrived
	send(3, "", 1<<20)
	assert.Never(t, func() bool { return len(r.arrived) > 0 }, 2*time.Second, 50*time.Millisecond)
	r.leave()
	assert.Len(t, r.arrived, 1)
}
