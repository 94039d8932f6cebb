package forward

import (
	"bytes"
	"io"
	"net/http"
	"regexp"
	"time"
)

// maxComplaint is how much of a pod's error is read, which is more than the fetcher says of a download.
const maxComplaint = 4 << 10

// awayPause stretches the engine's twenty tries from half a minute to well over one, in which a volume can move to another node.
const awayPause = 2500 * time.Millisecond

// StorageIsAway matches a fetcher's error for a download from the storage service that got no whole answer, or
// the answer to try later.
var StorageIsAway = regexp.MustCompile(`failed to download url from archive http://storagesvc\.\S+:.*(dial tcp|read tcp|write tcp|EOF|server closed idle connection| (429|502|503) )`)

// patient has a cold start or a build wait for a storage service that is restarting.
//
// The fetcher reports every failed download as a 400, on which the engine gives up. A 503 it repeats.
type patient struct{ next http.RoundTripper }

func (p patient) RoundTrip(call *http.Request) (*http.Response, error) {
	answer, err := p.next.RoundTrip(call)
	if err != nil || answer.StatusCode != http.StatusBadRequest {
		return answer, err
	}
	// A body that breaks off here does so again for the reader of the rest.
	complaint, _ := io.ReadAll(io.LimitReader(answer.Body, maxComplaint))
	answer.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(complaint), answer.Body), answer.Body}
	if StorageIsAway.Match(complaint) {
		answer.StatusCode = http.StatusServiceUnavailable
		select {
		case <-time.After(awayPause):
		case <-call.Context().Done():
		}
	}
	return answer, nil
}
