//go:build e2e

package kind

import (
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// broker is a Kafka broker with the topics "leaving" and "staying".
type broker struct{ corev1.Pod }

func startBroker(t *testing.T) broker {
	pod := serverPod(cluster.Namespace(t, "kafka"), "broker", nil)
	pod.Spec.Containers[0] = corev1.Container{
		Name: "broker", Image: live.BrokerImage, Args: []string{"--address=$(POD_IP):9092", "--topics=leaving,staying"},
		Env: []corev1.EnvVar{{Name: "POD_IP", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "status.podIP"}}}},
	}
	return broker{startPod(t, pod)}
}

func (b broker) address() string { return b.Status.PodIP + ":9092" }

func (b broker) send(t *testing.T, topic string, messages ...string) {
	cluster.Kubectl(t, b.Namespace, append([]string{"exec", b.Name, "--", "/broker", "--address=" + b.address(), topic}, messages...)...)
}

// subscribe makes a tenant whose function logs each message of a topic and then runs the script, and waits until one arrives.
func (b broker) subscribe(t *testing.T, topic string, executor fissionv1.ExecutorType, script string) *live.Function {
	namespace := cluster.Tenant(t, topic)
	function := cluster.Deploy(t, namespace, "consumer", executor, `echo "got $(cat)" >&2; `+script)
	cluster.Create(t, &fissionv1.MessageQueueTrigger{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: topic}, Spec: fissionv1.MessageQueueTriggerSpec{
		FunctionReference: function.Trigger.Spec.FunctionReference, MessageQueueType: "kafka", MqtKind: "fission", Topic: topic,
	}})
	// A new consumer starts at the end of the topic, so it misses what was sent before it joined.
	kindcluster.Eventually(t, topic+" has a consumer", func() error {
		b.send(t, topic, "early")
		return holdsText(tenantLog(t, namespace), "got early")
	})
	return function
}

func (b broker) deliver(t *testing.T, topic, namespace, message string) {
	b.send(t, topic, message)
	kindcluster.Eventually(t, namespace+" gets "+message, func() error { return holdsText(tenantLog(t, namespace), "got "+message) })
}

// offboardingLosesNoMessage takes the longer way: a pause holds a message, a timer has the tenant recalled, and the
// consumer, which then waits for that message, is restarted.
func (b broker) offboardingLosesNoMessage(t *testing.T, private string) {
	neighbour := b.subscribe(t, "staying", kindcluster.Container, "echo Location: "+private).Function.Namespace
	function := b.subscribe(t, "leaving", kindcluster.Poolmgr, "")
	namespace := function.Function.Namespace
	cluster.Create(t, &fissionv1.TimeTrigger{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "timer"}, Spec: fissionv1.TimeTriggerSpec{
		Cron: "@yearly", FunctionReference: function.Trigger.Spec.FunctionReference,
	}})
	b.deliver(t, "leaving", namespace, "last")

	cluster.Kubectl(t, namespace, "label", "namespace", namespace, "fission.io/profile=paused")
	kindcluster.Eventually(t, "the tenant is paused", func() error {
		return unless(len(cluster.Pods(t, namespace, "")) == 0, "it has pods")
	})
	b.send(t, "leaving", "one", "two")
	awaitLastRun(t, namespace, "messagequeuetrigger/leaving", "Waiting: a call waits: the namespace is paused")
	cluster.Unlabel(t, namespace)
	cluster.Kubectl(t, namespace, "delete", "fissiontenant", namespace)
	kindcluster.Eventually(t, "the tenant is offboarded", func() error { return absent(keySecret(namespace)) })
	kindcluster.Eventually(t, "the consumer is restarted", func() error {
		consumer := cluster.Pods(t, kindcluster.ReleaseNamespace, "messagequeue=kafka")[0].Status.ContainerStatuses[0]
		return unless(consumer.RestartCount > 0 && consumer.Ready, "it is %+v", consumer)
	})
	b.send(t, "leaving", "three")
	b.deliver(t, "staying", neighbour, "meanwhile")

	cluster.Kubectl(t, namespace, "label", "namespace", namespace, "fission.io/profile-")
	start := time.Now()
	cluster.Label(t, namespace)
	b.deliver(t, "leaving", namespace, "four")
	t.Logf("label to the last waiting message: %s", time.Since(start).Round(time.Second))
	var got []string
	for line := range strings.Lines(tenantLog(t, namespace)) {
		if message, found := strings.CutPrefix(strings.TrimSpace(line), "got "); found {
			got = append(got, message)
		}
	}
	assert.ElementsMatch(t, []string{"one", "two", "three", "four"}, got)
}
