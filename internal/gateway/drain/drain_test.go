package drain_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/gateway/drain"
)

func TestTheHookWaitsForTheLastCallAndTheLastUpgradedConnection(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address := "http://" + listener.Addr().String()
	arrived, finish, hangUp := make(chan struct{}), make(chan struct{}), make(chan struct{})
	handler := http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		switch request.URL.Path {
		case "/long":
			arrived <- struct{}{}
			<-finish
		case "/socket":
			connection, _, _ := http.NewResponseController(answer).Hijack()
			defer connection.Close()
			arrived <- struct{}{}
			<-hangUp
			_, _ = io.WriteString(connection, "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
		}
	})
	post := func(client *http.Client, path string) (closes bool, _ error) {
		answer, err := client.Post(address+path, "", io.MultiReader(strings.NewReader("once")))
		if err != nil {
			return false, err
		}
		return answer.Close, answer.Body.Close()
	}

	calls := drain.New(time.Second)
	ctx, stop := context.WithCancel(t.Context())
	var flushed, released atomic.Bool
	ended, results := make(chan error), make(chan error, 2)
	go func() {
		ended <- calls.Serve(ctx, map[net.Listener]http.Handler{listener: handler}, func() { flushed.Store(true) })
	}()
	hook := func() { calls.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/drained", nil)) }
	// The kubelet runs the hook before it restarts the router alone, too.
	hook()

	steady := &http.Client{Transport: &http.Transport{}}
	closes, err := post(steady, "/")
	require.NoError(t, err)
	require.False(t, closes)
	for _, path := range []string{"/long", "/socket"} {
		go func() {
			_, err := post(&http.Client{Transport: &http.Transport{}}, path)
			results <- err
		}()
		<-arrived
	}
	stop()
	go func() {
		hook()
		released.Store(true)
	}()
	for !closes {
		closes, err = post(steady, "/")
		require.NoError(t, err, "a keep-alive caller is told to leave before the port closes")
	}
	require.Eventually(t, func() bool {
		connection, err := net.Dial("tcp", listener.Addr().String())
		return err != nil || connection.Close() != nil
	}, time.Minute, 50*time.Millisecond)

	close(finish)
	require.NoError(t, <-results)
	assert.Never(t, func() bool { return released.Load() || flushed.Load() }, 700*time.Millisecond, 50*time.Millisecond)
	close(hangUp)
	require.NoError(t, <-results)
	require.NoError(t, <-ended)
	assert.True(t, flushed.Load())
	assert.Eventually(t, released.Load, time.Minute, 10*time.Millisecond)
}
