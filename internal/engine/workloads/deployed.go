package workloads

import (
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
