package gateway_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBodiesOnDiskHaveABoundForEachTenantAndForAll(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	router := setup{}.start(t)
	send := func(tenant int, size int64, body io.Reader) *httptest.ResponseRecorder {
		call, answer := httptest.NewRequest(http.MethodPost, fmt.Sprintf("/fission-function/t%d/f", tenant), body), httptest.NewRecorder()
		call.RemoteAddr, call.ContentLength = fmt.Sprintf("198.51.100.%d:1", tenant), size
		router.Pod.ServeHTTP(answer, call)
		return answer
	}
	// begin starts calls that announce a size, and returns when each is being read.
	var calls sync.WaitGroup
	var uploads []*io.PipeWriter
	begin := func(tenant, number int, size int64) {
		for range number {
			body, upload := io.Pipe()
			uploads = append(uploads, upload)
			calls.Go(func() { _ = body.CloseWithError(fmt.Errorf("status %d", send(tenant, size, body).Code)) })
			_, err := upload.Write([]byte("x"))
			require.NoError(t, err)
		}
	}
	large := strings.Repeat("x", 100<<10)
	expect := func(status, tenant int) {
		t.Helper()
		for _, size := range []int64{int64(len(large)), -1} {
			answer := send(tenant, size, strings.NewReader(large))
			assert.Equal(t, status, answer.Code, "length %d: %s", size, answer.Body)
			assert.Equal(t, status == http.StatusTooManyRequests, answer.Header().Get("Retry-After") != "")
		}
		assert.Equal(t, http.StatusOK, send(tenant, -1, strings.NewReader("a small body stays in memory")).Code)
	}

	begin(1, 255, int64(len(large)))
	expect(http.StatusOK, 1)
	begin(1, 1, int64(len(large)))
	expect(http.StatusTooManyRequests, 1)
	for tenant := 2; tenant <= 8; tenant++ {
		expect(http.StatusOK, tenant)
		begin(tenant, 4, 64<<20)
		expect(http.StatusTooManyRequests, tenant)
	}
	expect(http.StatusTooManyRequests, 9)

	for _, upload := range uploads {
		_ = upload.CloseWithError(io.ErrUnexpectedEOF)
	}
	calls.Wait()
	expect(http.StatusOK, 1)
	expect(http.StatusOK, 9)
}
