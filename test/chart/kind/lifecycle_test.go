//go:build e2e

package kind

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
)

// besideANeighbour fails the test if a tenant that stays loses a call meanwhile, or hears no more of its watch trigger.
func besideANeighbour(t *testing.T) {
	namespace := cluster.Tenant(t, "neighbour")
	function := cluster.Deploy(t, namespace, "steady", kindcluster.Newdeploy,
		`if [ "$REQUEST_METHOD" = POST ]; then cat >>/tmp/events; fi; echo steady; grep -s '"name"' /tmp/events || true`)
	cluster.WaitForAnswer(t, function.Path(), "steady")
	cluster.Create(t, watchTriggerFor(function, "service"))
	stop := cluster.Traffic(t, function.Path(), "steady")

	// A cleanup runs after the parallel subtests.
	t.Cleanup(func() {
		cluster.Create(t, &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "afterwards"},
			Spec:       corev1.ServiceSpec{ClusterIP: corev1.ClusterIPNone},
		})
		cluster.WaitForAnswer(t, function.Path(), "afterwards")
		calls := stop()
		t.Logf("the neighbour was called %d times", calls.Count)
		assert.Empty(t, calls.Failures)
	})
}
