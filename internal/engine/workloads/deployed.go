package workloads

import (
	"fmt"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	// TrialLabel has the UID of the Function on a Deployment that tries a version apart from callers, and on its pod.
	TrialLabel = "fission.io/trial-of"
	// RuntimePort names the port at which a function's pod takes calls.
	RuntimePort = "http-env"
	// FetcherGaveUp is what a newdeploy pod's fetcher logs before it stays alive and unready for good.
	FetcherGaveUp = "error specializing function pod"
)

// DeploymentName is the name under which the executor seeks a function's Deployment, Service and autoscaler.
func DeploymentName(executor fissionv1.ExecutorType, namespace, name string, uid types.UID) string {
	const room, share = 35, 17
	if len(name)+len(namespace) >= room {
		name, namespace = name[:min(len(name), share)], namespace[:min(len(namespace), share)]
	}
	return strings.ToLower(fmt.Sprintf("%s-%s-%s-%s", executor, name, namespace, uid[max(0, len(uid)-share):]))
}

// IsPassingLabel is true of a label in which the pods of two versions of a function may differ.
func IsPassingLabel(key, _ string) bool {
	return key != fissionv1.EXECUTOR_TYPE && key != fissionv1.FUNCTION_UID
}

// trialOf disbelieves the label where the executor may have copied it from a user's object.
func trialOf(labels map[string]string) types.UID {
	if labels[fissionv1.FUNCTION_UID] != "" || labels[fissionv1.EXECUTOR_TYPE] == string(fissionv1.ExecutorTypePoolmgr) {
		return ""
	}
	return types.UID(labels[TrialLabel])
}
