package kinds

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

func TestACreationOutlastsARaceOnTheQuota(t *testing.T) {
	modified := errors.New("the object has been modified")
	for name, c := range map[string]struct {
		refusal  *apierrors.StatusError
		requests int
	}{
		"a race on the quota":  {apierrors.NewConflict(corev1.Resource("resourcequotas"), "fission-default", modified), 2},
		"a name that is taken": {apierrors.NewAlreadyExists(corev1.Resource("resourcequotas"), "fission-default"), 1},
		"another conflict":     {apierrors.NewConflict(corev1.Resource("secrets"), "key", modified), 1},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, _ *http.Request) {
				answer.Header().Set("Content-Type", "application/json")
				var body any = corev1.Secret{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}}
				if requests.Add(1) == 1 {
					status := c.refusal.Status()
					status.APIVersion, status.Kind = "v1", "Status"
					body = status
					answer.WriteHeader(http.StatusConflict)
				}
				assert.NoError(t, json.NewEncoder(answer).Encode(body))
			}))
			defer server.Close()
			api, err := NewClient(&rest.Config{Host: server.URL, WrapTransport: OutlastQuotaRaces})
			require.NoError(t, err)

			err = api.Create(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "key"}})

			assert.EqualValues(t, c.requests, requests.Load())
			if c.requests == 1 {
				assert.EqualError(t, err, c.refusal.Error())
			} else {
				assert.NoError(t, err)
			}
		})
	}
}
