package questions

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/tidwall/gjson"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/fission-multitenant/internal/engine/workloads"
)

const (
	// warmPatience is how long a warm function's call waits for the executor. At a first question that may still have to make the Service.
	warmPatience, firstPatience = time.Second, 10 * time.Second
	// podPatience is how long the gateway gets to hear of a pod that the executor has seen ready.
	podPatience = time.Second
)

func executorOf(function gjson.Result) fissionv1.ExecutorType {
	return fissionv1.ExecutorType(function.Get("spec.InvokeStrategy.ExecutionStrategy.ExecutorType").Str)
}

func isDeployed(executor fissionv1.ExecutorType) bool {
	return executor == fissionv1.ExecutorTypeNewdeploy || executor == fissionv1.ExecutorTypeContainer
}

// findService asks for a newdeploy or container function. The router asks once a minute even while that is warm, and
// its Service keeps its name, so such a call need not depend on the executor or the API server.
func (r *Relay) findService(ctx context.Context, q question, function gjson.Result, warm bool, note note) (got reply) {
	if warm {
		last, patience := r.lastService(function)
		brief, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if got = r.ask(brief, q); got.isAway() || got.refused == nil && got.status >= http.StatusInternalServerError {
			got = reply{status: http.StatusOK, text: last}
		}
	} else {
		got = r.hold(ctx, q, note)
	}
	if got.status == http.StatusOK {
		r.addresses.Set(function.Get("metadata.uid").Str, got.text, addressMemory)
	}
	return got
}

// lastService returns a function's Service, and how long the executor gets before that is given in its place. It works the
// name out if this gateway has never been told it, as after a restart or when another had the calls.
func (r *Relay) lastService(function gjson.Result) (address []byte, patience time.Duration) {
	namespace, uid := function.Get("metadata.namespace").Str, function.Get("metadata.uid").Str
	if last, known := r.addresses.Get(uid); known {
		return last.([]byte), warmPatience
	}
	return []byte(workloads.DeploymentName(executorOf(function), namespace, function.Get("metadata.name").Str, types.UID(uid)) + "." + namespace), firstPatience
}

// pointAtPod puts a ready pod in the place of a function's Service.
//
// A router that dials pods still sends a call that has waited for one to the address that it was told. Through the
// Service, an open connection or a node's late rules can lead that call to an evicted pod near the end of its grace period.
func (r *Relay) pointAtPod(ctx context.Context, got reply, namespace, function string) reply {
	_ = wait.PollUntilContextTimeout(ctx, 10*time.Millisecond, podPatience, true, func(context.Context) (bool, error) {
		endpoint, found := r.options.Pods.Endpoint(namespace, function)
		if found {
			got.text = []byte(endpoint)
		}
		return found, nil
	})
	return got
}

// tap is the router's report that it has used an address.
type tap struct {
	FnMetadata     metav1.ObjectMeta
	FnExecutorType fissionv1.ExecutorType
	ServiceURL     string
}

// tapServices undoes [Relay.pointAtPod], because the executor judges by its Service whether a function is idle.
func (r *Relay) tapServices(q question) question {
	var taps []tap
	if json.Unmarshal(q.text, &taps) != nil {
		return q
	}
	for i, used := range taps {
		if service, known := r.addresses.Get(string(used.FnMetadata.UID)); known && isDeployed(used.FnExecutorType) {
			taps[i].ServiceURL = "http://" + string(service.([]byte))
		}
	}
	// API types always encode.
	q.text, _ = json.Marshal(taps)
	return q
}
