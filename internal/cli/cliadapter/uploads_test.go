package cliadapter

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnUploadOutlastsABusyStorageAndShowsWhyItIsRefused(t *testing.T) {
	statuses := make(chan int, 3)
	for _, status := range []int{http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusInsufficientStorage} {
		statuses <- status
	}
	storage := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		archive, err := io.ReadAll(request.Body)
		assert.NoError(t, err)
		assert.Equal(t, "code", string(archive))
		answer.Header().Set("Retry-After", "0")
		http.Error(answer, "shop has 9 of 10 MiB", <-statuses)
	}))
	defer storage.Close()
	answer, err := (&http.Client{Transport: uploads{http.DefaultTransport}}).Post(storage.URL+"/v1/archive", "text/plain", strings.NewReader("code"))
	if err == nil {
		require.NoError(t, answer.Body.Close())
	}
	assert.ErrorContains(t, err, "(507 Insufficient Storage): shop has 9 of 10 MiB")
}
