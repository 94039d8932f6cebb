// Package view has the caches of the pools sidecar, which cold starts, sleep and the remedies share.
package view

import (
	"context"
	"sync"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// LongestCall is how long a call is remembered whose end is never reported.
const LongestCall = 2 * time.Hour

// View is what the sidecar knows of every namespace.
type View struct {
	*sidecar.Sidecar
	// Deployments, Services and Pods are those of pools and functions.
	Deployments, Services, Pods *watch.Cache[workloads.Workload]
	Builders, BuilderPods       *watch.Cache[workloads.Workload]
	Functions                   *watch.Cache[Function]
	Environments                *watch.Cache[Environment]
	Packages                    *watch.Cache[Package]
	Versions                    versions.Store

	mutex   sync.Mutex
	waiting map[string]chan struct{}
}

// New adds the caches to a sidecar that does not run yet.
func New(base *sidecar.Sidecar) *View {
	v := &View{Sidecar: base, waiting: map[string]chan struct{}{}}
	v.Wake = func(namespace string) {
		v.Recheck(namespace)
		v.Queue.Add(namespace)
	}
	v.Deployments = v.FollowWorkloads(kinds.Deployment, workloads.OfFunctions)
	v.Services = v.FollowWorkloads(kinds.Service, watch.Selector(fissionv1.FUNCTION_UID))
	v.Pods = v.FollowWorkloads(kinds.Pod, workloads.OfFunctions)
	v.Builders = v.FollowWorkloads(kinds.Deployment, workloads.OfBuilders)
	v.BuilderPods = v.FollowWorkloads(kinds.Pod, workloads.OfBuilders)
	v.Functions = watch.Follow(&v.Caches, kinds.Function, describeFunction, v.Wake)
	v.Environments = watch.Follow(&v.Caches, kinds.Environment, DescribeEnvironment, v.Wake)
	v.Packages = watch.Follow(&v.Caches, kinds.Package, describePackage, v.Wake)
	v.Versions = versions.Store{API: v.API, Cache: watch.Follow(&v.Caches, kinds.Revision.Metadata(), versions.Describe, v.Wake, versions.All)}
	return v
}

// History returns a function's versions.
func (v *View) History(namespace string, function types.UID) versions.History {
	return versions.HistoryOf(v.Versions.Cache, namespace, function)
}

// Recheck has those who wait in [View.Until] check again.
func (v *View) Recheck(namespace string) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if changed := v.waiting[namespace]; changed != nil {
		close(changed)
		delete(v.waiting, namespace)
	}
}

// Until waits for something to hold of a namespace, and returns false if the context ends first.
func (v *View) Until(ctx context.Context, namespace string, holds func() bool) bool {
	for {
		v.mutex.Lock()
		if v.waiting[namespace] == nil {
			v.waiting[namespace] = make(chan struct{})
		}
		changed := v.waiting[namespace]
		v.mutex.Unlock()
		if holds() {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}
