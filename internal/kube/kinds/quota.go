package kinds

import (
	"bytes"
	"errors"
	"io"
	"net/http"
)

// quotaRace is in the API server's refusal of a new object whose count it could not add to a ResourceQuota, because the
// quota's controller had just changed it. Nothing was stored. Every tenant has a quota, so any creation can meet this.
const quotaRace = "Operation cannot be fulfilled on resourcequotas"

// OutlastQuotaRaces is for [rest.Config.Wrap]. It turns a [quotaRace] into the answer that client-go repeats by itself.
func OutlastQuotaRaces(next http.RoundTripper) http.RoundTripper { return quotaRaces{next} }

type quotaRaces struct{ next http.RoundTripper }

// WrappedRoundTripper lets client-go reach the transport, to cancel a request or close connections.
func (q quotaRaces) WrappedRoundTripper() http.RoundTripper { return q.next }

func (q quotaRaces) RoundTrip(request *http.Request) (*http.Response, error) {
	answer, err := q.next.RoundTrip(request)
	if err != nil || request.Method != http.MethodPost || answer.StatusCode != http.StatusConflict {
		return answer, err
	}
	body, err := io.ReadAll(answer.Body)
	if err := errors.Join(err, answer.Body.Close()); err != nil {
		return nil, err
	}
	answer.Body = io.NopCloser(bytes.NewReader(body))
	// The message is plain text in both JSON and protobuf.
	if bytes.Contains(body, []byte(quotaRace)) {
		answer.StatusCode = http.StatusTooManyRequests
		answer.Header.Set("Retry-After", "1")
	}
	return answer, nil
}
