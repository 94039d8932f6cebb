package doctor

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/bulletin"
	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/versions"
)

// version adds the function's next version, whose code is in the Package "copy".
func (s *scene) version(t *testing.T, v versions.Version) {
	v.Content = versions.Content{Environment: "node", Package: "copy"}
	v.Generation = v.Number
	state, err := json.Marshal(v)
	require.NoError(t, err)
	revision := &appsv1.ControllerRevision{ObjectMeta: old(fmt.Sprint("cart-v", v.Number), versions.FunctionLabel, "cart-uid")}
	revision.Annotations = map[string]string{"fission.io/version": string(state)}
	s.add(revision)
}

func (s *scene) calls(t *testing.T, name string, batches ...map[string]uint64) {
	var board bulletin.Bulletin
	for _, outcomes := range batches {
		board.Add(time.Now().Add(-time.Minute), map[string]bulletin.Figures{name: {Outcomes: outcomes}})
	}
	lease := &coordinationv1.Lease{ObjectMeta: old(bulletin.Name)}
	require.NoError(t, board.Write(&lease.ObjectMeta))
	s.add(lease)
}

func newVersionedScene(t *testing.T) *scene {
	s := newScene(t)
	copied := &fv1.Package{ObjectMeta: old("copy", versions.CopyLabel, "true")}
	copied.Status.BuildStatus = fv1.BuildStatusNone
	s.add(copied)
	return s
}

func TestAFailedVersionIsNamedWithWhatServes(t *testing.T) {
	failed := versions.Version{Number: 3, Outcome: versions.Failed, Failure: versions.Failure{Fault: versions.DidNotLoad, Cause: "main.js has no handler"}}
	s := newVersionedScene(t)
	s.version(t, failed)
	assert.Regexp(t, `^BROKEN .* cart has no version that works; version 3 failed: main.js has no handler\n.* nswatcher history cart -n shop\n$`, printed(t, s.exam(t).checkFunctions))

	// Neither the Secret that only the failed version needs nor the pod in which it was tried stops the one that serves.
	s.version(t, versions.Version{Number: 1, Outcome: versions.Good})
	s.function.Spec.Secrets = []fv1.SecretReference{{Namespace: "shop", Name: "absent"}}
	s.pod("trial", false).Labels[fv1.FUNCTION_GENERATION] = "3"
	assert.Regexp(t, `^WARNING .* cart still serves version 1, because version 3 failed: main.js has no handler\n.*\n$`, printed(t, s.exam(t).checkFunctions))

	s.version(t, versions.Version{Number: 4, Origin: 1, Outcome: versions.Good, Reason: versions.RolledBack})
	assert.Regexp(t, `^WARNING .* cart was rolled back to version 1`, printed(t, s.exam(t).checkFunctions))
}

func TestAFunctionThatRunsAndFailsEveryCallIsBroken(t *testing.T) {
	type batch = map[string]uint64
	for want, batches := range map[string][]batch{
		`^BROKEN .* cart has failed its last 16 calls.* 15 with an error of its own, 1 by a time-out\n.* nswatcher fission function log --name cart`: {{"ok": 900}, {"error": 15, "timeout": 1}},
		`^WARNING .* cart has failed its last 1 call`:            {{"error": 1}},
		`^WARNING .* cart has had all of its 7 recent calls ref`: {{"refused": 7}},
		`^$`: {{"error": 16}, {"ok": 1}},
	} {
		s := newScene(t)
		s.calls(t, "cart", batches...)
		assert.Regexp(t, want, printed(t, s.exam(t).checkFunctions))
	}

	s := newVersionedScene(t)
	s.calls(t, "cart", batch{"error": 16})
	s.version(t, versions.Version{Number: 2, Outcome: versions.Good, Created: time.Now().Unix()})
	assert.Empty(t, printed(t, s.exam(t).checkFunctions), "after the next deploy")

	s = newScene(t)
	s.calls(t, "route/split", batch{"error": 16})
	assert.Regexp(t, `^BROKEN .* HTTPTrigger split has failed its last 16 calls`, printed(t, s.exam(t).checkFunctions))
}

func TestWhatIsKeptOfATenantDoesNotGrowWithItsObjects(t *testing.T) {
	s, large := newScene(t), strings.Repeat("a line\n", 30000)
	podSpec := corev1.PodSpec{Containers: []corev1.Container{{Env: []corev1.EnvVar{{Value: large}}}}}
	s.pkg.Spec.Source.Literal, s.pkg.Spec.Deployment.Literal, s.pkg.Status.BuildLog = []byte(large), []byte(large), large
	s.function.Spec.PodSpec, s.environment.Spec.Runtime.PodSpec = &podSpec, &podSpec
	s.pod("pod", true).Spec, s.deployment("pool", "", fv1.EXECUTOR_TYPE, "poolmgr").Spec.Template.Spec = podSpec, podSpec
	for _, object := range s.objects {
		object.SetAnnotations(map[string]string{corev1.LastAppliedConfigAnnotation: large})
	}
	found, err := s.exam(t).workloads()
	require.NoError(t, err)
	for _, kept := range []any{found.packages, found.functions, found.environments, found.pods, found.deployments} {
		require.Len(t, kept, 1)
		text, err := json.Marshal(kept)
		require.NoError(t, err)
		assert.Less(t, len(text), 2000)
	}
}

func TestATriggerWhoseLastRunFailedIsNamed(t *testing.T) {
	s := newScene(t)
	status := func(accepted string, run metav1.ConditionStatus, reason string) []metav1.Condition {
		return []metav1.Condition{{Type: accepted, Status: metav1.ConditionTrue}, {Type: names.LastRunCondition, Status: run, Reason: reason, Message: "16 runs in a row"}}
	}
	cart := fv1.FunctionReference{Name: "cart"}
	s.add(
		&fv1.TimeTrigger{ObjectMeta: old("nightly"), Spec: fv1.TimeTriggerSpec{Cron: "@daily", FunctionReference: cart},
			Status: fv1.TimeTriggerStatus{Conditions: status(fv1.TimeTriggerConditionScheduled, metav1.ConditionFalse, "Failed")}},
		&fv1.KubernetesWatchTrigger{ObjectMeta: old("sound"), Spec: fv1.KubernetesWatchTriggerSpec{FunctionReference: cart},
			Status: fv1.KubernetesWatchTriggerStatus{Conditions: status(fv1.KubernetesWatchTriggerConditionSubscribed, metav1.ConditionTrue, "Succeeded")}},
		&fv1.MessageQueueTrigger{ObjectMeta: old("orders"), Spec: fv1.MessageQueueTriggerSpec{MqtKind: "fission", FunctionReference: cart},
			Status: fv1.MessageQueueTriggerStatus{Conditions: status(fv1.MessageQueueTriggerConditionBindingReady, metav1.ConditionFalse, "Waiting")}},
	)
	assert.Regexp(t, `^BROKEN .* nightly did not succeed in its last run \(Failed, .*: 16 runs in a row\n.* log --name cart.*\nWARNING .* orders .*Waiting.*\n.*top shop\n$`,
		printed(t, s.exam(t).checkTriggers))
}
