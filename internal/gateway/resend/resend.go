// Package resend sends a call to the gateway until it has run, and never once it may have.
package resend

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"time"

	"github.com/fission/fission/pkg/auth/hmac"

	"example.com/fission-multitenant/internal/engine/refusal"
)

const firstPause, longestPause = 100 * time.Millisecond, 2 * time.Second

// Pause is the wait before the next try of a call that was refused so many times. Calls that wait together spread out.
func Pause(refusals int) time.Duration {
	pause := min(firstPause<<min(refusals, 8), longestPause)
	return pause/2 + rand.N(pause/2)
}

// Signed returns the transport to the gateway's internal port. It signs each try, because a signature lasts a minute.
func Signed(master []byte) http.RoundTripper {
	// A call that meets a closing connection may have run for all that its sender knows, so none is kept idle for long.
	transport := &http.Transport{DialContext: (&net.Dialer{Timeout: longestPause}).DialContext, IdleConnTimeout: time.Second, MaxIdleConnsPerHost: 100, DisableCompression: true}
	return hmac.ServiceSigner(master, hmac.ServiceRouterInternal, transport, time.Now)
}

// Send returns the first outcome that is neither a refusal that passes nor a failure to connect. It tells waiting of
// each of those, and gives up only when the request's context ends.
func Send(transport http.RoundTripper, request *http.Request, body []byte, waiting func(cause error)) (*http.Response, error) {
	ctx := request.Context()
	for refusals := 0; ; refusals++ {
		try := request.Clone(ctx)
		try.Body, try.GetBody, try.ContentLength, try.TransferEncoding = http.NoBody, nil, int64(len(body)), nil
		if len(body) > 0 {
			try.Body = io.NopCloser(bytes.NewReader(body))
		}
		answer, err := transport.RoundTrip(try)
		if failure, _ := errors.AsType[*net.OpError](err); failure != nil && failure.Op == "dial" {
			waiting(err)
		} else if err == nil && refusal.Cause(answer.Header.Get(refusal.Header)).Passes() {
			waiting(refusal.Read(answer))
			_ = answer.Body.Close()
		} else {
			return answer, err
		}
		select {
		case <-time.After(Pause(refusals)):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}
