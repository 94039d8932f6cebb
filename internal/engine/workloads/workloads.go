// Package workloads describes the engine's pods, pools and other objects, and has the ways to change and delete them.
package workloads

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/go-logr/logr"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// These select the engine's pods, ReplicaSets and Deployments.
var (
	OfFunctions = watch.Selector(fissionv1.EXECUTOR_TYPE + " in (poolmgr, newdeploy, container)")
	OfPools     = watch.Selector(fissionv1.EXECUTOR_TYPE + "=" + string(fissionv1.ExecutorTypePoolmgr))
	OfBuilders  = watch.Selector("owner=buildermgr")
)

// Kept is the value of the label "managed" on a specialized pod that the pools sidecar has taken over. The executor
// deletes those with the value "false" at each change of their Function, and at each of its own starts.
const Kept = "kept"

func hasLeftPool(labels map[string]string) bool {
	return labels[fissionv1.MANAGED] == "false" || labels[fissionv1.MANAGED] == Kept
}

// Recheck is the pause between checks of something that a janitor waits for.
const Recheck = time.Second

// Facts is what the watcher keeps of an object, and the first part of a [Workload]. A change of them wakes the tenant. Times are in Unix seconds.
type Facts struct {
	// Ours is true of an object that the watcher made.
	Ours bool
	// Pooled is true of a pool, its ReplicaSets and its pods, and Specialized of a pod that left it to run one function.
	Pooled, Specialized bool
	// Builder is true of a pod that builds Packages, and PerImage of a pool that serves one OCI package.
	Builder, PerImage bool
	// ScaledDown is true, in a [Workload], of a Deployment that wants no pods.
	ScaledDown bool
	// Environment is the UID of the Environment, and Template the hash of the pod template.
	Environment, Template string
	// Executor identifies the executor process that last claimed the object, and Claimed says when.
	Executor string
	Claimed  int64
	// Started is when a pod's oldest container started, or zero if none runs.
	Created, Started int64
	// Deadline is when the Grace period of an object that is being deleted ends, or zero.
	Deadline, Grace int64
}

// Object is one entry of a [Cache].
type Object = watch.Entry[Facts]

// Cache holds the facts of one kind of object.
type Cache = watch.Cache[Facts]

var executorField = []byte(`"f:` + fissionv1.EXECUTOR_INSTANCEID_LABEL + `"`)

// Describe returns an object's namespace and facts.
func Describe(object client.Object) (string, Facts) {
	labels := object.GetLabels()
	pooled := labels[fissionv1.EXECUTOR_TYPE] == string(fissionv1.ExecutorTypePoolmgr)
	f := Facts{
		Ours: labels[names.OwnerLabel] == names.Owner, Pooled: pooled, Specialized: pooled && hasLeftPool(labels),
		Builder: labels["owner"] == "buildermgr" && labels[fissionv1.EXECUTOR_TYPE] == "", PerImage: labels[fissionv1.POOL_OCI_IMAGE_HASH] != "",
		Environment: labels[fissionv1.ENVIRONMENT_UID], Template: labels[appsv1.DefaultDeploymentUniqueLabelKey],
		Executor: object.GetAnnotations()[fissionv1.EXECUTOR_INSTANCEID_LABEL], Created: object.GetCreationTimestamp().Unix(),
	}
	if deadline, grace := object.GetDeletionTimestamp(), object.GetDeletionGracePeriodSeconds(); deadline != nil && grace != nil {
		f.Deadline, f.Grace = deadline.Unix(), *grace
	}
	for _, writer := range object.GetManagedFields() {
		if writer.Time != nil && writer.FieldsV1 != nil && bytes.Contains(writer.FieldsV1.GetRawBytes(), executorField) {
			f.Claimed = max(f.Claimed, writer.Time.Unix())
		}
	}
	if pod, isPod := object.(*corev1.Pod); isPod {
		for _, container := range pod.Status.ContainerStatuses {
			if running := container.State.Running; running != nil && (f.Started == 0 || running.StartedAt.Unix() < f.Started) {
				f.Started = running.StartedAt.Unix()
			}
		}
	}
	return object.GetNamespace(), f
}

// Those returns the objects that match and are not being deleted already.
func Those(objects []*Object, match func(*Object) bool) (matching []*Object) {
	for _, object := range objects {
		if object.Value.Deadline == 0 && match(object) {
			matching = append(matching, object)
		}
	}
	return matching
}

// Cluster is what the watcher's janitors, or the parts of a sidecar, share. It has only the caches that one of them asks for.
type Cluster struct {
	API    client.Client
	Caches watch.Group
	// Wake asks for a reconcile of a namespace.
	Wake func(namespace string)
	Log  logr.Logger

	functionPods, builderPods *Cache
}

// Follow adds a cache whose changes wake their tenant.
func (c *Cluster) Follow(kind kinds.Kind, selection ...client.ListOption) *Cache {
	return watch.Follow(&c.Caches, kind, Describe, c.Wake, selection...)
}

// List asks the API server for the metadata of a namespace's objects.
func (c *Cluster) List(ctx context.Context, namespace string, kind kinds.Kind, options ...client.ListOption) ([]metav1.PartialObjectMetadata, error) {
	list := kind.Metadata().NewList().(*metav1.PartialObjectMetadataList)
	if err := c.API.List(ctx, list, append(options, client.InNamespace(namespace))...); err != nil {
		return nil, fmt.Errorf("listing %s: %w", kind.Resource(), err)
	}
	return list.Items, nil
}

// Patch is [Cluster.PatchObject] for an object that may be gone, and whose new state is of no interest.
func (c *Cluster) Patch(ctx context.Context, kind kinds.Kind, namespace, name, format string, arguments ...any) error {
	_, err := c.PatchObject(ctx, kind.Metadata(), namespace, name, format, arguments...)
	return client.IgnoreNotFound(err)
}

// PatchObject changes an object by a merge patch, and returns the result. The arguments are put into the patch as JSON.
func (c *Cluster) PatchObject(ctx context.Context, kind kinds.Kind, namespace, name, format string, arguments ...any) (client.Object, error) {
	encoded := make([]any, len(arguments))
	for i, argument := range arguments {
		// Texts, numbers and nil always encode.
		encoded[i], _ = json.Marshal(argument)
	}
	object := kind.Named(namespace, name)
	if err := c.API.Patch(ctx, object, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, encoded...))); err != nil {
		return nil, fmt.Errorf("changing %s %s: %w", kind, name, err)
	}
	return object, nil
}

// Delete deletes an object and logs why. It is no error if the object is gone, or fails a precondition among the options.
func (c *Cluster) Delete(ctx context.Context, kind kinds.Kind, namespace, name, reason string, options ...client.DeleteOption) (deleted bool, _ error) {
	err := c.API.Delete(ctx, kind.Named(namespace, name), options...)
	if err == nil {
		c.Log.Info("deleted "+kind.Kind, "namespace", namespace, "name", name, "reason", reason)
	} else if !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
		return false, fmt.Errorf("deleting %s %s: %w", kind, name, err)
	}
	return err == nil, nil
}
