package view

import (
	"cmp"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"example.com/fission-multitenant/internal/engine/workloads"
)

func TestACrashsLogIsThatOfTheRunThatEnded(t *testing.T) {
	for name, c := range map[string]struct {
		crash             workloads.Crash
		current, previous string
	}{
		"not started again":            {workloads.Crash{Count: 1}, "last words", ""},
		"started again":                {workloads.Crash{Count: 1, Restarted: true}, "listening", "last words"},
		"started since the status":     {workloads.Crash{Count: 1}, "listening", "last words"},
		"waiting after a second crash": {workloads.Crash{Count: 2}, "last words", "older words"},
		"crashed again since":          {workloads.Crash{Count: 1, Restarted: true}, "last words", "unable to retrieve container logs for containerd://1"},
		"crashed since the status":     {workloads.Crash{}, "listening", "last words"},
	} {
		kubelet := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
			log := c.current
			if request.URL.Query().Has("previous") {
				log = c.previous
			}
			if log == "" {
				answer.WriteHeader(http.StatusBadRequest)
			}
			_, _ = io.WriteString(answer, cmp.Or(log, "previous terminated container not found"))
		}))
		logs, err := corev1client.NewForConfig(&rest.Config{Host: kubelet.URL})
		require.NoError(t, err)
		assert.Equal(t, "last words", CrashLog(t.Context(), logs, "shop", "pod", c.crash, 20), name)
		kubelet.Close()
	}
}
