package admission

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAnEndingSidecarSendsItsCallersElsewhereBeforeItStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ending, signal := context.WithCancel(t.Context())
		lingering, routes := Linger(ending, http.NotFoundHandler())
		connection := func() string {
			answer := httptest.NewRecorder()
			routes.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/claims", nil))
			return answer.Header().Get("Connection")
		}
		assert.Empty(t, connection())
		signal()
		time.Sleep(lingerTime - time.Second)
		assert.Equal(t, "close", connection())
		assert.NoError(t, lingering.Err())
		<-lingering.Done()
	})
}
