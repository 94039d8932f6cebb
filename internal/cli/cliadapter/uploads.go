package cliadapter

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"

	"example.com/fission-multitenant/internal/status/statuscli"
)

// uploadTries is how often a busy storage is asked, which with its Retry-After comes to about a minute.
const uploadTries = 30

// uploads sends an archive again while storage is busy, and makes any other refusal an error that has the reason. The
// CLI would give up at once, and print only the status (pkg/storagesvc/client/client.go).
type uploads struct{ next http.RoundTripper }

func (u uploads) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.ContentLength > hmac.DefaultMaxBodyBytes {
		return nil, fmt.Errorf("storage takes at most %d MiB; ship this code by URL or as an OCI image", hmac.DefaultMaxBodyBytes>>20)
	}
	if request.Method != http.MethodPost || request.URL.Path != "/v1/archive" || request.Body == nil {
		return u.next.RoundTrip(request)
	}
	archive, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	for try := 1; ; try++ {
		attempt := request.Clone(request.Context())
		attempt.Body, attempt.ContentLength = io.NopCloser(bytes.NewReader(archive)), int64(len(archive))
		answer, err := u.next.RoundTrip(attempt)
		if err != nil || answer.StatusCode < http.StatusBadRequest {
			return answer, err
		}
		reason, err := io.ReadAll(io.LimitReader(answer.Body, 2048))
		if err := errors.Join(err, answer.Body.Close()); err != nil {
			return nil, err
		}
		if busy := answer.StatusCode == http.StatusTooManyRequests || answer.StatusCode == http.StatusServiceUnavailable; !busy || try == uploadTries {
			return nil, fmt.Errorf("storage refused the upload (%s): %s", answer.Status, statuscli.OneLine(string(reason)))
		}
		seconds, err := strconv.Atoi(answer.Header.Get("Retry-After"))
		if err != nil || seconds > 2 {
			seconds = 2
		}
		select {
		case <-request.Context().Done():
			return nil, request.Context().Err()
		case <-time.After(time.Duration(seconds) * time.Second):
		}
	}
}
