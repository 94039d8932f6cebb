package triggers

import (
	"cmp"
	"net/http"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/engine/refusal"
	"example.com/fission-multitenant/internal/engine/relay"
	"example.com/fission-multitenant/internal/gateway/call"
)

// Each of the engine's senders marks its calls with one of these headers.
const (
	topicHeader = "X-Fission-MQTrigger-Topic"
	timerHeader = "X-Fission-Timer-Name"
	eventHeader = "X-Kubernetes-Event-Type"
)

// connectorName is the trigger that a connector names. Those for NATS leave out the header's prefix.
func connectorName(request *http.Request) string {
	return cmp.Or(request.Header.Get("KEDA-Source-Name"), request.Header.Get("Source-Name"))
}

// identify says whose a call is, and refuses one that could pass between "default" and another namespace.
//
// The engine leaves "default" out of its paths, so /fission-function/a/b is both the function b of the namespace a, and
// the path /b of the function a in "default". Admission keeps such names apart, but not those that were there first.
func (t *Triggers) identify(request *http.Request, c call.Call) (source, *refusal.Refusal) {
	from := source{namespace: c.Namespace, function: c.Function}
	path := relay.Segments(strings.TrimPrefix(request.URL.Path, call.FunctionPrefix))
	if c.Way == call.Trigger && len(path) > 1 {
		from.namespace, from.function = path[0], path[1]
	}
	// A message's own headers, which its tenant chooses, come along. So a queue's marks count before the others.
	switch header := request.Header; {
	case c.Way == call.Trigger && header.Get(topicHeader) != "":
		from.sender, from.subject = consumer, header.Get(topicHeader)
	case connectorName(request) != "":
		from.sender, from.name = connector, connectorName(request)
	case header.Get(timerHeader) != "":
		from.sender, from.name, from.subject = timer, header.Get(timerHeader), request.URL.Path
	case header.Get(eventHeader) != "":
		from.sender = kubewatcher
	}
	if from.sender == connector && !t.catalog.mayOwn(from) {
		from.sender = other
	}
	if c.Way != call.Trigger || len(path) == 0 {
		return from, nil
	}

	inDefault := from
	inDefault.namespace, inDefault.function = metav1.NamespaceDefault, path[0]
	switch state, _ := t.options.Namespaces.Lookup(path[0]); {
	case len(path) == 1:
		return inDefault, nil
	case from.sender == timer && len(t.catalog.matching(inDefault)) > 0:
		if state.Served && path[0] != metav1.NamespaceDefault {
			return inDefault, refusal.New(http.StatusForbidden, refusal.Denied, "the TimeTrigger %s in default would call a function of the namespace %s; give its function another name", from.name, path[0])
		}
		return inDefault, nil
	case !t.options.Functions.HasFunction(metav1.NamespaceDefault, path[0]):
		return from, nil
	case from.sender == other && !t.options.Functions.HasFunction(path[0], path[1]):
		return inDefault, nil
	}
	return from, refusal.New(http.StatusForbidden, refusal.Denied, "the Function %[1]s in default could take this call of the namespace %[1]s; give that Function another name", path[0])
}
