package forward

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"syscall"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAForwardedCallWaitsForItsPodAndEndsThere(t *testing.T) {
	proxy := httptest.NewServer(New(http.DefaultTransport.(*http.Transport), logr.Discard()))
	defer proxy.Close()
	address, err := url.Parse(proxy.URL)
	require.NoError(t, err)
	pod := httptest.NewUnstartedServer(http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect))
	defer pod.Close()
	podAddress := pod.Listener.Addr().String()
	require.NoError(t, pod.Listener.Close())
	listening := make(chan error, 1)
	time.AfterFunc(200*time.Millisecond, func() {
		listener, err := net.Listen("tcp", podAddress)
		if err == nil {
			pod.Listener = listener
			pod.Start()
		}
		listening <- err
	})

	executor := http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(address)}}
	answer, err := executor.Post("http://"+podAddress+"/specialize", "application/json", nil)
	require.NoError(t, <-listening)
	require.NoError(t, err)
	defer answer.Body.Close()
	assert.Equal(t, http.StatusTemporaryRedirect, answer.StatusCode)
	assert.Empty(t, answer.Header.Get("Location"))
}

func TestACallOutlastsAServiceThatStillLeadsToAnEndedPod(t *testing.T) {
	pod := httptest.NewServer(http.NotFoundHandler())
	defer pod.Close()
	tries := 0
	transport := ToPods(&http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		switch tries++; tries {
		case 1:
			return nil, syscall.EHOSTUNREACH
		case 2:
			<-ctx.Done()
			return nil, ctx.Err()
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}})
	answer, err := (&http.Client{Transport: transport, Timeout: listenPatience}).Get(pod.URL)
	require.NoError(t, err)
	require.NoError(t, answer.Body.Close())
}
