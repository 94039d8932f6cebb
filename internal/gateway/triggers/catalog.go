package triggers

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/gateway/call"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// sender is the program that makes a trigger's calls.
type sender int

const (
	// other is the MCP server, or whoever else has the engine's key.
	other sender = iota
	timer
	kubewatcher
	// consumer is the engine's own Kafka consumer, and connector one of those that KEDA scales.
	consumer
	connector
)

func (s sender) kind() kinds.Kind {
	return [...]kinds.Kind{timer: kinds.TimeTrigger, kubewatcher: kinds.WatchTrigger, consumer: kinds.QueueTrigger, connector: kinds.QueueTrigger}[s]
}

// accepts says whether the sender takes an answer for a success. The consumers send any other to the error topic.
func (s sender) accepts(status int) bool {
	switch s {
	case consumer:
		return status == http.StatusOK
	case connector:
		return status < http.StatusMultipleChoices
	}
	return status < http.StatusBadRequest
}

// source is all that a call says of its trigger. The kubewatcher and the consumer do not name theirs.
type source struct {
	sender                    sender
	namespace, name, function string
	// subject is the path of a timer's call, and the topic of the consumer's.
	subject string
	// uid, once it is set, tells a timer from a later one of its name.
	uid types.UID
}

// trigger is all that is kept of one.
type trigger struct {
	function, subject string
	created           time.Time
	// takes is true of a connector that takes a message off its queue for good before it makes the call.
	takes bool
}

type entry = watch.Entry[trigger]

// catalog has the cluster's triggers by their kind.
type catalog map[kinds.Kind]*watch.Cache[trigger]

func follow(caches *watch.Group) catalog {
	c := catalog{}
	for _, kind := range []kinds.Kind{kinds.TimeTrigger, kinds.WatchTrigger, kinds.QueueTrigger} {
		c[kind] = watch.Follow(caches, kind, describe, func(string) {})
	}
	return c
}

func describe(object client.Object) (string, trigger) {
	described := trigger{created: object.GetCreationTimestamp().Time}
	switch object := object.(type) {
	case *fissionv1.TimeTrigger:
		described.function = object.Spec.Name
		path := call.FunctionPrefix
		if object.Namespace != metav1.NamespaceDefault {
			path += object.Namespace + "/"
		}
		// The timer cannot send a call whose URL does not parse.
		if target, err := url.Parse(path + object.Spec.Name + object.Spec.Subpath); err == nil {
			described.subject = target.Path
		}
	case *fissionv1.KubernetesWatchTrigger:
		described.function = object.Spec.FunctionReference.Name
	case *fissionv1.MessageQueueTrigger:
		described.function, described.subject = object.Spec.FunctionReference.Name, object.Spec.Topic
		described.takes = object.Spec.MessageQueueType == "redis"
	}
	return object.GetNamespace(), described
}

// matching returns the triggers that would make such a call.
func (c catalog) matching(from source) []*entry {
	if from.sender == other {
		return nil
	}
	return slices.DeleteFunc(c[from.sender.kind()].In(from.namespace), func(e *entry) bool {
		// A timer's path says which function it calls.
		return e.Value.subject != cmp.Or(from.subject, e.Value.subject) || from.sender != timer && e.Value.function != from.function ||
			e.Name != cmp.Or(from.name, e.Name) || e.UID != cmp.Or(from.uid, e.UID)
	})
}

// mayOwn says whether any trigger may be the one, as it was before a change, whose message a call carries.
func (c catalog) mayOwn(from source) bool {
	return slices.ContainsFunc(c[kinds.QueueTrigger].In(from.namespace), func(e *entry) bool {
		return e.Name == from.name || from.sender == consumer && (e.Value.function == from.function || e.Value.subject == from.subject)
	})
}
