package cliadapter

import (
	"bytes"
	"io"
	"net/http"

	"github.com/tidwall/gjson"
)

// conflictRetries is how often a write is sent again.
const conflictRetries = 5

// persist gives a request a body that is made again after a conflict.
func persist(request *http.Request, body func() ([]byte, error)) error {
	request.GetBody = func() (io.ReadCloser, error) {
		object, err := body()
		return io.NopCloser(bytes.NewReader(object)), err
	}
	object, err := body()
	setBody(request, object)
	return err
}

// insist has a write of `spec apply` sent again after a conflict.
//
// The CLI gives up halfway if the engine writes to an object between its list and its update, as the builder manager does
// to the Functions of a Package that the same command has changed (pkg/fission-cli/cmd/spec/apply.go). A spec replaces
// the whole object, so this does what a second run would.
func (a *api) insist(request *http.Request) error {
	match := objectPath.FindStringSubmatch(request.URL.Path)
	if a.applied == nil || request.Method != http.MethodPut || match == nil {
		return nil
	}
	object, err := io.ReadAll(request.Body)
	if err != nil {
		return err
	}
	return persist(request, func() ([]byte, error) {
		stored, err := a.tenant.read(request.Context(), match[1], match[2])
		if err != nil {
			return nil, err
		}
		return set("metadata.resourceVersion")(object, stored, nil)
	})
}

// persistent sends a write again after a conflict, if [persist] has given it its body and that has moved on to a later version.
type persistent struct{ next http.RoundTripper }

func (p persistent) RoundTrip(request *http.Request) (*http.Response, error) {
	attempt := request.Clone(request.Context())
	// The transport would take a new body for one of the same length.
	attempt.GetBody = nil
	for retries, refused := 0, ""; ; retries++ {
		answer, err := p.next.RoundTrip(attempt)
		if err != nil || answer.StatusCode != http.StatusConflict || request.GetBody == nil || retries == conflictRetries {
			return answer, err
		}
		object, err := remake(request)
		version := gjson.GetBytes(object, "metadata.resourceVersion").Str
		if err == nil && version == refused {
			return answer, nil
		}
		if _ = answer.Body.Close(); err != nil {
			return nil, err
		}
		attempt, refused = attempt.Clone(request.Context()), version
		setBody(attempt, object)
	}
}

func remake(request *http.Request) ([]byte, error) {
	body, err := request.GetBody()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(body)
}
