package ops

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/tenants"
)

func TestOnlySpecApplyWritesOverAChangeThatCameBetween(t *testing.T) {
	d := newDesk(t)
	d.mustRun(t, "spec init")
	d.mustRun(t, "env create --spec --name node --image example.com/one")
	d.mustRun(t, "spec apply")
	file := filepath.Join(d.folder, "specs", "env-node.yaml")
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, []byte(strings.Replace(string(text), "example.com/one", "example.com/two", 1)), 0o600))

	target, err := url.Parse(rig.Config.Host)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, err = rest.TransportFor(rig.Config)
	require.NoError(t, err)
	// Somebody else gets in before every other write.
	var writes atomic.Int32
	var harmless atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, request *http.Request) {
		if request.Method == http.MethodPut && !request.URL.Query().Has("dryRun") && writes.Add(1)%2 == 1 {
			change := `{"spec": {"poolsize": %d}}`
			if harmless.Load() {
				change = `{"metadata": {"annotations": {"seen": "%d"}}}`
			}
			patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, change, 10+writes.Load()))
			assert.NoError(t, rig.Client.Patch(request.Context(), &fv1.Environment{ObjectMeta: tenants.Named(d.tenant, "node")}, patch))
		}
		proxy.ServeHTTP(answer, request)
	}))
	defer server.Close()
	d.kubeconfig, err = rig.WriteKubeconfig(&rest.Config{Host: server.URL}, d.tenant)
	require.NoError(t, err)

	d.mustRun(t, "spec apply")
	assert.Contains(t, d.run(t, "env update --name node --image example.com/three").stderr, "the object has been modified")
	var stored fv1.Environment
	require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKey{Namespace: d.tenant, Name: "node"}, &stored))
	assert.Equal(t, "example.com/two", stored.Spec.Runtime.Image)
	assert.Equal(t, 13, stored.Spec.Poolsize)

	// The engine writes statuses at any time, and those leave the generation as this annotation does.
	harmless.Store(true)
	writes.Store(0)
	d.mustRun(t, "env update --name node --image example.com/three")
	require.NoError(t, rig.Client.Get(t.Context(), client.ObjectKeyFromObject(&stored), &stored))
	assert.Equal(t, []string{"example.com/three", "11"}, []string{stored.Spec.Runtime.Image, stored.Annotations["seen"]})
}
