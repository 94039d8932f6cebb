package janitor

import (
	"bytes"
	"context"
	"fmt"
	"sync"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/metadata/metadatainformer"
	"k8s.io/client-go/tools/cache"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// entry is all that the caches keep of an object.
type entry struct {
	metav1.ObjectMeta
	facts
}

// facts is the part of an entry whose change wakes the tenant.
type facts struct {
	// ours is true of an object that the watcher made.
	ours bool
	// pooled is true of a pool, its ReplicaSets and its pods.
	pooled bool
	// specialized is true of a pod that left its pool to run one function.
	specialized bool
	// builder is true of a pod that builds Packages.
	builder bool
	// perImage is true of a pool that serves one OCI package.
	perImage bool
	// environment is the UID of the Environment.
	environment string
	// template is the hash of the pod template.
	template string
	// executor identifies the executor process that last claimed the object, and claimed says when.
	executor string
	claimed  int64
	// scaledDown is true of a ReplicaSet that wants no pods.
	scaledDown bool
	deleting   bool
	// started is when a pod's oldest container started, or zero if none runs.
	started int64
}

func newEntry(object metav1.Object) *entry {
	labels := object.GetLabels()
	pooled := labels[fissionv1.EXECUTOR_TYPE] == string(fissionv1.ExecutorTypePoolmgr)
	e := &entry{
		ObjectMeta: metav1.ObjectMeta{
			Name:                       object.GetName(),
			Namespace:                  object.GetNamespace(),
			UID:                        object.GetUID(),
			ResourceVersion:            object.GetResourceVersion(),
			CreationTimestamp:          object.GetCreationTimestamp(),
			DeletionTimestamp:          object.GetDeletionTimestamp(),
			DeletionGracePeriodSeconds: object.GetDeletionGracePeriodSeconds(),
		},
		facts: facts{
			ours:        labels[nswatcher.OwnerLabel] == nswatcher.Owner,
			pooled:      pooled,
			specialized: pooled && labels[fissionv1.MANAGED] == "false",
			builder:     labels[builderLabel] == builderValue && labels[fissionv1.EXECUTOR_TYPE] == "",
			perImage:    labels[fissionv1.POOL_OCI_IMAGE_HASH] != "",
			environment: labels[fissionv1.ENVIRONMENT_UID],
			template:    labels[appsv1.DefaultDeploymentUniqueLabelKey],
			executor:    object.GetAnnotations()[fissionv1.EXECUTOR_INSTANCEID_LABEL],
			deleting:    object.GetDeletionTimestamp() != nil,
		},
	}
	for _, writer := range object.GetManagedFields() {
		if writer.Time != nil && writer.FieldsV1 != nil && bytes.Contains(writer.FieldsV1.GetRawBytes(), executorField) {
			e.claimed = max(e.claimed, writer.Time.Unix())
		}
	}
	switch object := object.(type) {
	case *appsv1.ReplicaSet:
		e.scaledDown = object.Spec.Replicas != nil && *object.Spec.Replicas == 0
	case *corev1.Pod:
		for _, container := range object.Status.ContainerStatuses {
			if running := container.State.Running; running != nil && (e.started == 0 || running.StartedAt.Unix() < e.started) {
				e.started = running.StartedAt.Unix()
			}
		}
	}
	return e
}

var executorField = []byte(`"f:` + fissionv1.EXECUTOR_INSTANCEID_LABEL + `"`)

// view reads one cache.
type view struct{ informer cache.SharedIndexInformer }

func (v view) in(namespace string) []*entry {
	objects, err := v.informer.GetIndexer().ByIndex(cache.NamespaceIndex, namespace)
	utilruntime.Must(err)
	entries := make([]*entry, len(objects))
	for i, object := range objects {
		entries[i] = object.(*entry)
	}
	return entries
}

func byNamespace() cache.Indexers {
	return cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc}
}

func labelled(selector string) func(*metav1.ListOptions) {
	return func(options *metav1.ListOptions) { options.LabelSelector = selector }
}

// followMetadata is follow for a cache that needs no more of an object than its metadata.
func (c *crew) followMetadata(description string, resource schema.GroupVersionResource, filter func(*metav1.ListOptions)) view {
	informer := metadatainformer.NewFilteredMetadataInformer(c.metadata, resource, metav1.NamespaceAll, 0, byNamespace(), filter)
	return c.follow(description, informer.Informer(), c.manager.Enqueue)
}

// follow makes the informer keep entries, and calls wake with the namespace of each one that comes, goes or
// changes its facts. Janitors that give the same description share the first one's informer.
func (c *crew) follow(description string, informer cache.SharedIndexInformer, wake func(namespace string)) view {
	if shared, found := c.informers[description]; found {
		return view{shared}
	}
	c.informers[description] = informer
	// These calls fail only on an informer that has been started.
	utilruntime.Must(informer.SetTransform(func(object any) (any, error) {
		if _, trimmed := object.(*entry); trimmed {
			return object, nil
		}
		return newEntry(object.(metav1.Object)), nil
	}))
	utilruntime.Must(informer.SetWatchErrorHandlerWithContext(func(ctx context.Context, reflector *cache.Reflector, err error) {
		cache.DefaultWatchErrorHandler(ctx, reflector, err)
		if !informer.HasSynced() && c.refusal.Swap(new(fmt.Errorf("following %s: %w", description, err))) == nil {
			close(c.refused)
		}
	}))
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerDetailedFuncs{
		AddFunc: func(object any, atStart bool) {
			if !atStart {
				wake(object.(*entry).Namespace)
			}
		},
		UpdateFunc: func(before, after any) {
			if before, after := before.(*entry), after.(*entry); before.facts != after.facts || before.UID != after.UID {
				wake(after.Namespace)
			}
		},
		DeleteFunc: func(object any) {
			if name, err := cache.DeletionHandlingObjectToName(object); err == nil {
				wake(name.Namespace)
			}
		},
	})
	utilruntime.Must(err)
	return view{informer}
}

func (c *crew) keepCaches(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	for _, informer := range c.informers {
		running.Go(func() { informer.RunWithContext(ctx) })
	}
	for _, informer := range c.informers {
		if !cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
			return nil
		}
	}
	close(c.filled)
	<-ctx.Done()
	return nil
}

// awaitCaches waits for the first listings, and returns the API server's refusal if it has given one instead.
func (c *crew) awaitCaches(ctx context.Context) error {
	select {
	case <-c.filled:
	case <-c.refused:
	case <-ctx.Done():
		return fmt.Errorf("waiting for the janitors' first listings: %w", ctx.Err())
	}
	select {
	case <-c.filled:
		return nil
	default:
		return *c.refusal.Load()
	}
}
