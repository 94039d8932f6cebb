package deployments

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/forward"
	"example.com/fission-multitenant/internal/functions/pools/view"
)

const (
	// pollInterval is the pause between two looks at a pod that is not ready, whose log and reasons no cache holds.
	pollInterval = time.Second
	// refusalTime is how long the API server may refuse a Deployment or a pod before that counts as a failure.
	refusalTime = 5 * time.Second
	logLines    = 50
)

// hopeless has the reasons for which the kubelet keeps a container waiting until somebody changes something.
var hopeless = []string{"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "CreateContainerConfigError"}

// judge looks at a Deployment that has no ready pod of a plan yet, and fails the plan if it never will or has had its time.
func (f *function) judge(ctx context.Context, deployment *workloads.Entry, p plan) error {
	f.Queue.AddAfter(f.Namespace, pollInterval)
	limit := max(versions.TryTime, f.Value.LoadTime)
	late := f.HasLasted(limit, f.Namespace, "loading", deployment.UID, p.key, p.Since)
	pods := slices.DeleteFunc(f.podsOf(deployment), func(pod *workloads.Entry) bool { return pod.Value.Notes.Spec != p.key })
	// A remedy is about to replace a pod that has crashed, and with it its log.
	index := slices.IndexFunc(pods, func(pod *workloads.Entry) bool { return pod.Value.Crash.Count > 0 })
	if _, lately := f.Noticed.Get("judged " + deployment.UID); lately && index < 0 {
		return nil
	}
	f.Noticed.Set("judged "+deployment.UID, nil, pollInterval*9/10)

	var (
		failure versions.Failure
		final   bool
	)
	if len(pods) == 0 {
		var whole appsv1.Deployment
		if err := f.API.Get(ctx, client.ObjectKey{Namespace: f.Namespace, Name: deployment.Name}, &whole); err != nil {
			return err
		}
		refusal := refusalOf(&whole)
		// Pods that are ending leave room in a quota within their grace period.
		final = refusal != "" && !deployment.Value.Starved && f.HasLasted(refusalTime, f.Namespace, "refused", f.UID, p.key)
		failure = versions.Failure{Fault: versions.NoPod, Cause: "it got no pod: " + cmp.Or(refusal, "Kubernetes made none")}
	} else {
		var pod corev1.Pod
		if err := f.API.Get(ctx, client.ObjectKey{Namespace: f.Namespace, Name: pods[max(0, index)].Name}, &pod); err != nil {
			return err
		}
		if failure, final = f.examine(ctx, &pod, limit); final || late {
			failure.Log = view.RuntimeLog(ctx, f.options.Logs, &pod, logLines)
		}
	}
	if !final && !late {
		return nil
	}
	return f.fail(ctx, p, failure)
}

func refusalOf(deployment *appsv1.Deployment) string {
	for _, condition := range deployment.Status.Conditions {
		if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue {
			return condition.Message
		}
	}
	return ""
}

// examine says why a pod is not ready, and whether waiting is of no use.
func (f *function) examine(ctx context.Context, pod *corev1.Pod, limit time.Duration) (_ versions.Failure, final bool) {
	if crash := workloads.CrashOf(pod); crash.Count > 0 {
		return versions.Failure{Fault: versions.DidNotLoad, Cause: crash.Cause}, true
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return versions.Failure{Fault: versions.NoPod, Cause: "no node takes its pod: " + condition.Message}, false
		}
	}
	slow := versions.Failure{Fault: versions.DidNotLoad, Cause: fmt.Sprint("its pod was not ready within ", limit)}
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		switch waiting := status.State.Waiting; {
		case waiting != nil && slices.Contains(hopeless, waiting.Reason):
			// The kubelet keeps trying, and so does the sidecar: a registry may come back, and a Secret may be on its way.
			return versions.Failure{Fault: versions.NoPod, Cause: fmt.Sprintf("container %s cannot start: %s: %s", status.Name, waiting.Reason, waiting.Message)}, true
		case status.Name == workloads.Fetcher && status.State.Running != nil:
			if complaint := complaintOf(f.fetcherLog(ctx, pod)); forward.StorageIsAway.MatchString(complaint) {
				slow = versions.Failure{Fault: versions.NoPod, Cause: "its code could not be fetched: " + complaint}
			} else if complaint != "" {
				return versions.Failure{Fault: versions.DidNotLoad, Cause: "its code did not load: " + complaint}, true
			}
		}
	}
	return slow, false
}

// complaintOf finds why a fetcher has given up. It then stays alive and unready for good, so only its log tells.
func complaintOf(log []byte) string {
	for line := range bytes.Lines(log) {
		if bytes.Contains(line, []byte(workloads.FetcherGaveUp)) {
			// A line that is no JSON comes from a fetcher that logs for people.
			entry := struct{ Error string }{string(line)}
			_ = json.Unmarshal(line, &entry)
			// The error quotes the tenant's runtime, and is shown on terminals.
			return strings.Join(strings.FieldsFunc(entry.Error, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
		}
	}
	return ""
}

func (f *function) fetcherLog(ctx context.Context, pod *corev1.Pod) []byte {
	return view.PodLog(ctx, f.options.Logs, pod.Namespace, pod.Name, corev1.PodLogOptions{Container: workloads.Fetcher, TailLines: new(int64(logLines))})
}
