// Package remedy keeps the executor's workloads true to the Fission objects that they were made from, where it loses track.
package remedy

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/reconciler"
	"example.com/fission-multitenant/internal/kube/watch"
)

// pollAge is how long the version of a Secret or a ConfigMap is believed, so that each periodic reconcile reads it anew.
const pollAge = reconciler.Interval - time.Second

// Each remedy reconciles one namespace, and makes no request unless there is something to do or to poll.
var remedies = map[string]func(_ *cluster, _ context.Context, namespace string) error{
	"changedEnvironments": (*cluster).changedEnvironments,
	"changedVariables":    (*cluster).changedVariables,
	"crashes":             (*cluster).crashes,
	"failedDownloads":     (*cluster).failedDownloads,
	"leftovers":           (*cluster).leftovers,
}

// Names lists the remedies in the order in which they run.
func Names() []string { return slices.Sorted(maps.Keys(remedies)) }

// Options has what the remedies need beyond the sidecar, and says where the engine needs no help.
type Options struct {
	// Static names the namespaces in which the engine cleans up itself.
	Static []string
	// Logs reads pods' logs, which the sidecar's own client cannot.
	Logs corev1client.PodsGetter
	// Without holds some of [Names], so that a test can show the engine's defect.
	Without []string
}

// cluster is what the remedies share.
type cluster struct {
	*view.View
	options Options
	drafts  *watch.Cache[workloads.Workload]
}

// Add has a sidecar that does not run yet apply the remedies to every served or static namespace.
func Add(v *view.View, options Options) {
	c := &cluster{View: v, options: options, drafts: v.FollowWorkloads(kinds.Deployment.Metadata(), watch.Selector(draftLabel))}
	v.Queue.Handle("remedies", c.reconcile)
}

func (c *cluster) reconcile(ctx context.Context, namespace string) (problems error) {
	if !c.Serves(namespace) && !slices.Contains(c.options.Static, namespace) {
		return nil
	}
	for _, name := range Names() {
		if !slices.Contains(c.options.Without, name) {
			problems = errors.Join(problems, remedies[name](c, ctx, namespace))
		}
	}
	return problems
}

// endPod deletes the very version of a pod that a remedy has judged, and so none that a call has taken meanwhile. The
// engine has a pod sleep through its whole grace period, serving old connections and counting against the quota.
func (c *cluster) endPod(ctx context.Context, judged *workloads.Entry, graceSeconds int64, reason string) (ended bool, err error) {
	ended, err = c.Delete(ctx, kinds.Pod, judged.Namespace, judged.Name, reason,
		client.GracePeriodSeconds(graceSeconds), client.Preconditions{ResourceVersion: new(fmt.Sprint(judged.Version))})
	if !ended && err == nil {
		c.Queue.AddAfter(judged.Namespace, sidecar.ConflictPause)
	}
	return ended, err
}

// byUID indexes a namespace's entries.
func byUID[V comparable](cache *watch.Cache[V], namespace string) map[types.UID]*watch.Entry[V] {
	index := map[types.UID]*watch.Entry[V]{}
	for _, entry := range cache.In(namespace) {
		index[entry.UID] = entry
	}
	return index
}

// parseLabels undoes [workloads.UsersLabels].
func parseLabels(text string) labels.Set {
	// The text comes from labels that the API server has accepted.
	set, _ := labels.ConvertSelectorToLabelsMap(text)
	return set
}
