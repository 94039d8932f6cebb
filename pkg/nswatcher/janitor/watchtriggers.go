package janitor

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	coreinformers "k8s.io/client-go/informers/core/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
)

// watchTriggers keeps the kubewatcher's binding in an offboarded namespace while that process watches it.
//
// The kubewatcher goes on watching after a tenant has gone, and exits if it is refused a renewal. It does
// not hear a trigger being deleted then either, so only its next restart ends that watch.
type watchTriggers struct {
	*crew
	triggers, kubewatchers view

	mutex sync.Mutex
	left  map[string]leftWatches
}

// leftWatches are the watches that the kubewatcher had when it stopped hearing a namespace.
type leftWatches struct {
	since    time.Time
	triggers sets.Set[string]
}

// unknownTrigger stands for those that may have been deleted before this process started.
const unknownTrigger = ""

func subscribeWatchTriggers(c *crew) error {
	janitor := &watchTriggers{crew: c, left: map[string]leftWatches{}}
	janitor.triggers = c.followMetadata("watch triggers", fissionResource("kuberneteswatchtriggers"), nil)
	janitor.kubewatchers = c.follow("the kubewatcher's pods",
		coreinformers.NewFilteredPodInformer(c.kube, c.ReleaseNamespace, 0, byNamespace(), labelled("svc=kubewatcher")),
		janitor.wakeAll)
	c.manager.Retain("fission-kubewatcher", janitor.hold)
	return c.subscribe(nswatcher.Funcs{Part: "watchTriggers", OnAdd: janitor.heardAgain, OnRemove: janitor.leave},
		nswatcher.Order{Remove: nswatcher.StepDrain})
}

// leave notes what the kubewatcher is left watching.
func (j *watchTriggers) leave(ctx context.Context, tenant nswatcher.Tenant) error {
	var released bool
	if !tenant.Terminating {
		var err error
		if released, err = j.released(ctx, tenant); err != nil {
			return err
		}
	}
	present := j.present(tenant.Name)

	j.mutex.Lock()
	defer j.mutex.Unlock()
	left, known := j.left[tenant.Name]
	switch {
	case tenant.Terminating:
		delete(j.left, tenant.Name)
	case released && !known && len(present) == 0:
		j.left[tenant.Name] = leftWatches{since: time.Now(), triggers: sets.New(unknownTrigger)}
	case len(present) > 0 && (!known || !released):
		j.left[tenant.Name] = leftWatches{since: time.Now(), triggers: present.Union(left.triggers)}
	}
	return nil
}

// heardAgain forgets the triggers that are still there when a tenant returns. Those that went unheard stay.
func (j *watchTriggers) heardAgain(_ context.Context, tenant nswatcher.Tenant) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if left, known := j.left[tenant.Name]; known {
		left.triggers.Delete(j.present(tenant.Name).UnsortedList()...)
		if left.triggers.Len() == 0 {
			delete(j.left, tenant.Name)
		}
	}
	return nil
}

func (j *watchTriggers) hold(ctx context.Context, tenant nswatcher.Tenant) (string, error) {
	if err := j.awaitCaches(ctx); err != nil {
		return "", err
	}
	if len(j.triggers.in(tenant.Name)) > 0 {
		return "watch triggers remain", nil
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if left, known := j.left[tenant.Name]; known {
		for _, pod := range j.kubewatchers.in(j.ReleaseNamespace) {
			if pod.started != 0 && pod.started <= left.since.Unix() {
				return "the kubewatcher did not hear a watch trigger go, and watches until it restarts", nil
			}
		}
		delete(j.left, tenant.Name)
	}
	return "", nil
}

func (j *watchTriggers) present(namespace string) sets.Set[string] {
	names := sets.New[string]()
	for _, trigger := range j.triggers.in(namespace) {
		names.Insert(trigger.Name)
	}
	return names
}

func (j *watchTriggers) wakeAll(string) {
	j.mutex.Lock()
	namespaces := slices.Collect(maps.Keys(j.left))
	j.mutex.Unlock()
	for _, namespace := range namespaces {
		j.manager.Enqueue(namespace)
	}
}
