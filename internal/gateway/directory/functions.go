// Package directory is the gateway's one cache of the cluster's functions and pods.
package directory

import (
	"cmp"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// Function is all that is kept of a Function.
type Function struct {
	// Timeout is how long the router waits for a pod, and then again for the answer.
	Timeout time.Duration
	// Deployed is true of a newdeploy or container function, which has a Deployment and a Service of its own.
	Deployed bool
}

// Functions has every Function in the cluster.
type Functions struct{ cache *watch.Cache[Function] }

// FollowFunctions adds the cache to a group that does not run yet.
func FollowFunctions(caches *watch.Group) *Functions {
	return &Functions{watch.Follow(caches, kinds.Function, func(object client.Object) (string, Function) {
		spec := &object.(*fissionv1.Function).Spec
		executor := spec.InvokeStrategy.ExecutionStrategy.ExecutorType
		return object.GetNamespace(), Function{
			Timeout:  time.Duration(cmp.Or(spec.FunctionTimeout, fissionv1.DEFAULT_FUNCTION_TIMEOUT)) * time.Second,
			Deployed: executor == fissionv1.ExecutorTypeNewdeploy || executor == fissionv1.ExecutorTypeContainer,
		}
	}, func(string) {})}
}

// Function returns a function, if it exists.
func (f *Functions) Function(namespace, name string) (Function, bool) {
	entry, found := f.cache.Get(namespace, name)
	return entry.Value, found
}

// HasFunction reports whether a function exists.
func (f *Functions) HasFunction(namespace, name string) bool {
	_, found := f.cache.Get(namespace, name)
	return found
}
