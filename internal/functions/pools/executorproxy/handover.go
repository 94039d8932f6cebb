package executorproxy

import (
	"context"
	"crypto/rand"
	"net/netip"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"example.com/fission-multitenant/internal/kube/task"
)

const (
	// questionAnnotation comes back in the executor's request to the fetcher, and says for which question a pod is loaded.
	// It is on no stored object.
	questionAnnotation = "fission.io/question"
	// bookingPatience is how long a call waits for the executor to know a pod that may be free, before it takes another.
	bookingPatience = time.Second
)

// handovers gives a call its new pod as soon as that has loaded the code.
//
// The executor answers only after it has booked the pod, with three more requests to the API server. Those compete with
// the start of the pool's next pod, and take half of a cold start.
type handovers struct {
	mutex sync.Mutex
	open  map[types.UID][]*handover
}

// handover is one question to the executor.
type handover struct {
	id string
	// loaded is closed when address is set, and ended when the executor has answered and all that follows is done.
	loaded, ended chan struct{}
	address       string
	// release is the end of a call that came before the executor knew the pod. None is taken once booked is true.
	release func()
	booked  bool
}

// ask returns the executor's answer to a question about a function, or the address of the pod that it has loaded for
// that question, whichever comes first. It calls book once, with the same, when the executor has answered.
func (h *handovers) ask(ctx context.Context, function *metav1.ObjectMeta, question func(context.Context) reply, book func(reply)) reply {
	one, uid := &handover{id: rand.Text(), loaded: make(chan struct{}), ended: make(chan struct{})}, function.UID
	function.Annotations = labels.Merge(function.Annotations, labels.Set{questionAnnotation: one.id})
	h.with(uid, func(open []*handover) []*handover { return append(open, one) })

	var found reply
	asking, cancel := context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer close(one.ended)
		defer cancel()
		found = question(asking)
		h.with(uid, func(open []*handover) []*handover {
			if one.address != "" {
				found = located(one.address)
			}
			// A load that is reported from now on is too late.
			one.id = ""
			return open
		})
		book(found)
		h.with(uid, func(open []*handover) []*handover { one.booked = true; return open })
		if one.release != nil {
			one.release()
		}
		h.with(uid, func(open []*handover) []*handover {
			return slices.DeleteFunc(open, func(other *handover) bool { return other == one })
		})
	}()

	select {
	case <-one.loaded:
		time.AfterFunc(task.Timeout, cancel)
		return located(one.address)
	case <-ctx.Done():
		cancel()
		<-one.ended
	case <-one.ended:
	}
	return found
}

// with changes a function's open questions under the mutex.
func (h *handovers) with(function types.UID, change func([]*handover) []*handover) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.open[function] = change(h.open[function]); len(h.open[function]) == 0 {
		delete(h.open, function)
	}
}

// Loaded hears that a fetcher at some host has loaded a function. Under a mesh that is a Service, which names no pod.
func (p *Proxy) Loaded(function *metav1.ObjectMeta, host string) {
	id := function.Annotations[questionAnnotation]
	if _, err := netip.ParseAddr(host); err != nil || id == "" {
		return
	}
	p.handovers.with(function.UID, func(open []*handover) []*handover {
		for _, one := range open {
			if one.id == id && one.address == "" {
				// The executor writes it so, without brackets, and knows the pod by that text.
				one.address = host + ":8888"
				close(one.loaded)
			}
		}
		return open
	})
}

// putOff keeps a release for later if the executor does not know its pod yet, and would keep that busy for ever.
func (h *handovers) putOff(function types.UID, address string, release func()) (kept bool) {
	h.with(function, func(open []*handover) []*handover {
		if index := slices.IndexFunc(open, func(one *handover) bool { return one.address == address && !one.booked && one.release == nil }); index >= 0 {
			open[index].release, kept = release, true
		}
		return open
	})
	return kept
}

// await waits until the executor knows the pods that a function has been handed. A caller's next call would otherwise
// start another.
func (h *handovers) await(ctx context.Context, function types.UID) {
	var handed []*handover
	h.with(function, func(open []*handover) []*handover {
		handed = slices.DeleteFunc(slices.Clone(open), func(one *handover) bool { return one.address == "" })
		return open
	})
	ctx, cancel := context.WithTimeout(ctx, bookingPatience)
	defer cancel()
	for _, one := range handed {
		select {
		case <-one.ended:
		case <-ctx.Done():
		}
	}
}
