package doctor

import (
	"testing"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/ownership"
)

func TestARouteThatItsNamespaceDoesNotOwnIsNamed(t *testing.T) {
	s := newScene(t)
	s.add(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop", Annotations: map[string]string{ownership.PrefixGrant: "/cart"}}})
	for name, path := range map[string]string{"own": "/shop/a", "granted": "/cart/a", "lapsed": "/pay"} {
		s.add(&fv1.HTTPTrigger{ObjectMeta: old(name), Spec: fv1.HTTPTriggerSpec{RelativeURL: path}})
	}
	e := s.exam(t)
	e.release.Ownership = ownership.ByPrefix
	findings, err := e.findLapsedRoutes(t.Context())
	require.NoError(t, err)
	require.Len(t, findings, 1)
	assert.Equal(t, Broken, findings[0].State)
	assert.Contains(t, findings[0].Cause, "httptrigger/lapsed in shop takes no calls, because that namespace does not own its path")
}
