package forward

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyADownloadThatStorageDidNotAnswerIsRepeated(t *testing.T) {
	proxy := httptest.NewServer(New(http.DefaultTransport.(*http.Transport), logr.Discard()))
	defer proxy.Close()
	address, err := url.Parse(proxy.URL)
	require.NoError(t, err)
	executor := http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(address)}}

	const stored = "error fetching deploy package: failed to download url from archive http://storagesvc.fission/v1/archive?id=a: "
	const refused = `Get "http://storagesvc.fission/v1/archive?id=a": dial tcp 10.96.0.9:80: connect: connection refused`
	var all sync.WaitGroup
	for complaint, want := range map[string]int{
		stored + refused:                   http.StatusServiceUnavailable,
		stored + "unexpected EOF":          http.StatusServiceUnavailable,
		stored + "503 Service Unavailable": http.StatusServiceUnavailable,
		stored + "429 Too Many Requests":   http.StatusServiceUnavailable,
		stored + "404 Not Found":           http.StatusBadRequest,
		stored + "401 Unauthorized":        http.StatusBadRequest,
		strings.ReplaceAll(stored+refused, "storagesvc.fission", "example.com"): http.StatusBadRequest,
		strings.Repeat("long ", maxComplaint):                                   http.StatusBadRequest,
	} {
		all.Go(func() {
			fetcher := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, _ *http.Request) {
				http.Error(answer, complaint, http.StatusBadRequest)
			}))
			answer, err := executor.Post(fetcher.URL+"/specialize", "application/json", nil)
			require.NoError(t, err)
			body, err := io.ReadAll(answer.Body)
			require.NoError(t, err)
			require.NoError(t, answer.Body.Close())
			fetcher.Close()
			assert.Equal(t, want, answer.StatusCode, "%.200s", complaint)
			assert.Equal(t, complaint+"\n", string(body))
		})
	}
	all.Wait()
}
