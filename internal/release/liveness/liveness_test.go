package liveness_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/internal/release/liveness"
)

const heading = "sl local_address rem_address st tx_queue rx_queue tr tm->when retrnsmt uid timeout inode\n"

// ask probes a sidecar in a pod that has the given tables of sockets.
func ask(t *testing.T, tables map[string]string, apiServer string) *httptest.ResponseRecorder {
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "net"), 0o700))
	for table, rows := range tables {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "net", table), []byte(heading+rows), 0o600))
	}
	proc, err := procfs.NewFS(folder)
	require.NoError(t, err)
	response := httptest.NewRecorder()
	liveness.Handler(proc, apiServer).ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/healthz", nil))
	return response
}

func TestOnlyAnOpenConnectionOfTheComponentCountsAsAlive(t *testing.T) {
	const (
		rest      = " 00000000:00000000 00:00000000 00000000 65532 0 1 1\n"
		listening = "0: 00000000:1F9B 00000000:0000 0A" + rest
		probe     = "1: 0500F40A:1F9B 0100F40A:C001 01" + rest
		watch     = "2: 0500F40A:C350 0100600A:01BB 01" + rest
		closed    = "2: 0500F40A:C350 0100600A:01BB 06" + rest
		watch6    = "0: 000000FD000000000000000005000000:C350 000000FD000000000000000001000000:01BB 01" + rest
	)
	server := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	up, down := server.Listener.Addr().String(), "127.0.0.1:0"
	for name, test := range map[string]struct {
		tables    map[string]string
		apiServer string
		status    int
		body      string
	}{
		"watching":           {map[string]string{"tcp": listening + probe + watch}, up, http.StatusOK, "ok"},
		"watching over IPv6": {map[string]string{"tcp": listening, "tcp6": watch6}, up, http.StatusOK, "ok"},
		"only the probe":     {map[string]string{"tcp": listening + probe, "tcp6": ""}, up, http.StatusServiceUnavailable, "no connection"},
		"connection closed":  {map[string]string{"tcp": listening + closed}, up, http.StatusServiceUnavailable, "no connection"},
		"API server down":    {map[string]string{"tcp": listening + closed}, down, http.StatusOK, "out of reach"},
		"tables unreadable":  {nil, up, http.StatusOK, "cannot read"},
	} {
		t.Run(name, func(t *testing.T) {
			response := ask(t, test.tables, test.apiServer)
			require.Equal(t, test.status, response.Code)
			require.Contains(t, response.Body.String(), test.body)
		})
	}
}
