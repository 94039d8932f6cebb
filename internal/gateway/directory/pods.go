package directory

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"golang.org/x/sync/singleflight"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	expiring "k8s.io/apimachinery/pkg/util/cache"
	informers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"example.com/fission-multitenant/internal/engine/workloads"
)

const (
	byAddress = "address"
	// killMemory outlasts a killed pod, which is replaced at once.
	killMemory = time.Minute
	// runtimePort is where every Environment's runtime listens.
	runtimePort = 8888
)

// Pods knows whose each address is, and which pods each function has.
type Pods struct {
	// Patience is how long a call from an unknown address waits, because a pod runs before its kubelet reports that.
	Patience time.Duration

	client   kubernetes.Interface
	informer cache.SharedIndexInformer
	synced   func() bool
	// defaultHome is where the engine runs the functions of "default", if that is another namespace.
	defaultHome string

	confirmed *expiring.Expiring
	asking    singleflight.Group
	// silentSince is when the API server first left a question unanswered, or nil if it answered the last.
	silentSince atomic.Pointer[time.Time]

	mutex sync.RWMutex
	// ready has the ready pods of each function. A list is replaced and never changed.
	ready map[types.NamespacedName][]*pod
	// killed has, for each function, when one of its containers last ran out of memory.
	killed *expiring.Expiring
}

// pod is all that is kept of a Pod.
type pod struct {
	metav1.ObjectMeta
	addresses   []string
	hostNetwork bool
	// engine is true of a pod that runs a function or waits in a pool, and function is then set in the first case.
	engine   bool
	function types.NamespacedName
	ready    bool
	killed   time.Time
	// port is where a pod of a newdeploy or container function takes calls, and zero for any other.
	port uint16
}

// FollowPods returns a cache that stays up to date until the context ends. defaultHome is the engine's functionNamespace.
func FollowPods(ctx context.Context, client kubernetes.Interface, defaultHome string) (*Pods, error) {
	p := &Pods{
		Patience: 5 * time.Second, client: client, defaultHome: defaultHome,
		confirmed: expiring.NewExpiring(), killed: expiring.NewExpiring(), ready: map[types.NamespacedName][]*pod{},
	}
	p.informer = informers.NewPodInformer(client, metav1.NamespaceAll, 0, cache.Indexers{
		byAddress: func(object any) ([]string, error) { return object.(*pod).addresses, nil },
	})
	handler, err := p.informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(now any) { p.replace(nil, now) }, UpdateFunc: p.replace, DeleteFunc: func(before any) { p.replace(before, nil) },
	})
	if err := errors.Join(err, p.informer.SetTransform(p.trim)); err != nil {
		return nil, err
	}
	p.synced = handler.HasSynced
	go p.informer.RunWithContext(ctx)
	return p, nil
}

// Usable returns an error until the pods have been listed.
func (p *Pods) Usable() error {
	if !p.synced() {
		return errors.New("the pods have not been listed yet")
	}
	return nil
}

func (p *Pods) trim(object any) (any, error) {
	whole, ok := object.(*corev1.Pod)
	if !ok {
		return object, nil
	}
	kept := &pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: whole.Namespace, Name: whole.Name, ResourceVersion: whole.ResourceVersion, DeletionTimestamp: whole.DeletionTimestamp},
		addresses:  addresses(whole), hostNetwork: whole.Spec.HostNetwork, engine: whole.Labels[fissionv1.EXECUTOR_TYPE] != "",
	}
	if name := whole.Labels[fissionv1.FUNCTION_NAME]; kept.engine && name != "" {
		kept.function = types.NamespacedName{Namespace: whole.Namespace, Name: name}
		if whole.Namespace == p.defaultHome && whole.Labels[fissionv1.FUNCTION_NAMESPACE] == metav1.NamespaceDefault {
			kept.function.Namespace = metav1.NamespaceDefault
		}
		// A pool's pod is ready, and has its function's labels, before it has loaded the code.
		loaded := whole.Labels[fissionv1.EXECUTOR_TYPE] != string(fissionv1.ExecutorTypePoolmgr) || whole.Annotations[fissionv1.ANNOTATION_SVC_HOST] != ""
		// A pod in which a version is on trial has no Function's UID, and takes no calls.
		kept.ready = loaded && whole.Labels[fissionv1.FUNCTION_UID] != "" && whole.DeletionTimestamp == nil && slices.ContainsFunc(whole.Status.Conditions, func(condition corev1.PodCondition) bool {
			return condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue
		})
		kept.killed, kept.port = lastKill(whole), portOf(whole)
	}
	return kept, nil
}

// addresses leaves out those of a pod that has ended, whose status still shows what it has given back.
func addresses(whole *corev1.Pod) (list []string) {
	if whole.Status.Phase == corev1.PodSucceeded || whole.Status.Phase == corev1.PodFailed {
		return nil
	}
	for _, ip := range whole.Status.PodIPs {
		if address, err := netip.ParseAddr(ip.IP); err == nil {
			list = append(list, address.String())
		}
	}
	return list
}

func portOf(whole *corev1.Pod) uint16 {
	switch fissionv1.ExecutorType(whole.Labels[fissionv1.EXECUTOR_TYPE]) {
	case fissionv1.ExecutorTypeNewdeploy:
		return runtimePort
	case fissionv1.ExecutorTypeContainer:
		// The engine allows such a function one container with one port.
		if containers := whole.Spec.Containers; len(containers) == 1 && len(containers[0].Ports) == 1 {
			return uint16(containers[0].Ports[0].ContainerPort)
		}
	}
	return 0
}

func lastKill(whole *corev1.Pod) (last time.Time) {
	for _, status := range whole.Status.ContainerStatuses {
		for _, end := range []*corev1.ContainerStateTerminated{status.State.Terminated, status.LastTerminationState.Terminated} {
			if end != nil && workloads.RanOutOfMemory(whole, status.Name, end) && end.FinishedAt.After(last) {
				last = end.FinishedAt.Time
			}
		}
	}
	return last
}

// replace takes a change of one pod. Either side may be nil.
func (p *Pods) replace(before, now any) {
	if missed, is := before.(cache.DeletedFinalStateUnknown); is {
		before = missed.Obj
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	old, _ := before.(*pod)
	if old != nil && old.ready {
		p.ready[old.function] = slices.DeleteFunc(slices.Clone(p.ready[old.function]), func(other *pod) bool { return other.Name == old.Name })
		if len(p.ready[old.function]) == 0 {
			delete(p.ready, old.function)
		}
	}
	fresh, _ := now.(*pod)
	if fresh != nil && fresh.ready {
		p.ready[fresh.function] = append(slices.Clip(p.ready[fresh.function]), fresh)
	}
	// The time is this process's own, because the node's clock may differ.
	if old != nil && fresh != nil && fresh.killed.After(old.killed) {
		p.killed.Set(fresh.function, time.Now(), killMemory)
	}
}

func (p *Pods) readyOf(namespace, function string) []*pod {
	p.mutex.RLock()
	defer p.mutex.RUnlock()
	return p.ready[types.NamespacedName{Namespace: namespace, Name: function}]
}

// IsWarm says whether a function has a ready pod.
func (p *Pods) IsWarm(namespace, function string) bool {
	return len(p.readyOf(namespace, function)) > 0
}

// ReadyAddresses returns those of a function's ready pods.
func (p *Pods) ReadyAddresses(namespace, function string) (list []string) {
	for _, ready := range p.readyOf(namespace, function) {
		list = append(list, ready.addresses...)
	}
	return list
}

// Endpoint returns the address and port of the ready pod of a newdeploy or container function that has changed last.
func (p *Pods) Endpoint(namespace, function string) (_ string, found bool) {
	for _, ready := range slices.Backward(p.readyOf(namespace, function)) {
		if ready.port != 0 && len(ready.addresses) > 0 {
			return netip.AddrPortFrom(netip.MustParseAddr(ready.addresses[0]), ready.port).String(), true
		}
	}
	return "", false
}

// RanOutOfMemory says whether a container of the function has been seen, since a time, to be killed for its memory.
func (p *Pods) RanOutOfMemory(namespace, function string, since time.Time) bool {
	seen, found := p.killed.Get(types.NamespacedName{Namespace: namespace, Name: function})
	return found && seen.(time.Time).After(since)
}

// IsEngines says whether an address is that of a pod in which the engine runs the namespace's functions.
func (p *Pods) IsEngines(namespace string, address netip.Addr) bool {
	return slices.ContainsFunc(p.at(address), func(claimant *pod) bool {
		return claimant.engine && (claimant.Namespace == namespace || claimant.function.Namespace == namespace)
	})
}

func (p *Pods) at(address netip.Addr) (claimants []*pod) {
	// This fails only for an index that does not exist.
	objects, _ := p.informer.GetIndexer().ByIndex(byAddress, address.String())
	for _, object := range objects {
		claimants = append(claimants, object.(*pod))
	}
	return claimants
}
