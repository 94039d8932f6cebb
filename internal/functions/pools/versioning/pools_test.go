package versioning

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"

	"example.com/fission-multitenant/internal/engine/workloads"
)

func TestAPodIsReplacedOnceItsPoolHasAnotherRuntime(t *testing.T) {
	pod := func(environment, runtime, fetcher string, ready corev1.ConditionStatus) *workloads.Entry {
		pod := &corev1.Pod{Spec: corev1.PodSpec{NodeName: "node of " + fetcher, Containers: []corev1.Container{{Image: runtime}, {Name: workloads.Fetcher, Image: fetcher}}}}
		pod.Labels = map[string]string{"executorType": "poolmgr", "environmentUid": environment, "pod-template-hash": runtime + fetcher}
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: ready}}
		_, described := workloads.DescribeFully(pod)
		return &workloads.Entry{Value: described}
	}
	warm, next := pod("node", "20", "a", "True"), pod("node", "22", "a", "True")
	assert.True(t, hasRolled(warm.Value, []*workloads.Entry{next}))
	for why, spares := range map[string][]*workloads.Entry{
		"the pool sleeps":            nil,
		"the pool is halfway":        {next, warm},
		"the new image is not ready": {pod("node", "22", "a", "False")},
		"only the fetcher is new":    {pod("node", "20", "b", "True")},
		"that is another pool":       {pod("python", "3", "a", "True")},
	} {
		assert.False(t, hasRolled(warm.Value, spares), why)
	}
}
