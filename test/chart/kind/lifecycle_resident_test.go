//go:build e2e

package kind

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/gruntwork-io/terratest/modules/k8s"
	"github.com/gruntwork-io/terratest/modules/logger"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/status/statusapi"
	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/live"
)

// resident is a tenant in full use: a pool function whose code is in the storage service and whose pods have the
// CLI's six minutes of grace, a newdeploy function, a timer and a watch on its pods.
type resident struct {
	namespace        string
	pooled, deployed *live.Function
	timer            *fissionv1.TimeTrigger
	watch            *fissionv1.KubernetesWatchTrigger
}

func newResident(t *testing.T, namespace string) *resident {
	t.Helper()
	r := &resident{namespace: namespace, pooled: live.NewFunction(namespace, "pooled", kindcluster.Poolmgr, "")}
	r.pooled.Environment.Spec.TerminationGracePeriod = 360
	cluster.Create(t, r.pooled.Environment)
	r.deployed = cluster.Deploy(t, namespace, "deployed", kindcluster.Newdeploy,
		`echo here; echo "called by ${HTTP_X_FISSION_TIMER_NAME:+timer}${HTTP_X_KUBERNETES_EVENT_TYPE:+kubewatcher}" >&2`)

	code := filepath.Join(t.TempDir(), "code.sh")
	require.NoError(t, os.WriteFile(code, []byte("echo here; exit\n"+strings.Repeat("#", 300<<10)), 0o600))
	cluster.CLI(t, "package", "create", "--namespace", namespace, "--name", "pooled", "--env", "pooled", "--code", code)
	require.NoError(t, refresh(r.pooled.Package))
	require.Equal(t, fissionv1.ArchiveTypeUrl, r.pooled.Package.Spec.Deployment.Type)
	cluster.Create(t, r.pooled.Function, r.pooled.Trigger)
	r.awaitAnswers(t)

	r.timer = &fissionv1.TimeTrigger{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "timer"}, Spec: fissionv1.TimeTriggerSpec{
		Cron: "@every 1s", FunctionReference: r.deployed.Trigger.Spec.FunctionReference,
	}}
	r.watch = watchTriggerFor(r.deployed, "pod")
	cluster.Create(t, r.timer, r.watch)
	r.awaitTriggers(t, time.Now())
	return r
}

func watchTriggerFor(function *live.Function, kind string) *fissionv1.KubernetesWatchTrigger {
	namespace := function.Function.Namespace
	return &fissionv1.KubernetesWatchTrigger{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "watch"}, Spec: fissionv1.KubernetesWatchTriggerSpec{
		Namespace: namespace, Type: kind, FunctionReference: function.Trigger.Spec.FunctionReference,
	}}
}

func (r *resident) objects() []client.Object {
	return append(append(r.pooled.Objects(), r.deployed.Objects()...), r.timer, r.watch)
}

func (r *resident) awaitAnswers(t *testing.T) {
	t.Helper()
	cluster.WaitForAnswer(t, r.pooled.Path(), "here")
	cluster.WaitForAnswer(t, r.deployed.Path(), "here")
}

// delivered counts the calls to the tenant's functions that the timer or the kubewatcher has made, and the gateway has taken.
func (r *resident) delivered(t *testing.T, component string, since time.Time) (count int) {
	for line := range strings.Lines(componentLog(t, component, since)) {
		if strings.Contains(line, "/fission-function/"+r.namespace+"/") && strings.Contains(line, `"status_code":202`) {
			count++
		}
	}
	return count
}

func (r *resident) awaitTriggers(t *testing.T, since time.Time) {
	t.Helper()
	for _, component := range []string{"timer", "kubewatcher"} {
		kindcluster.Eventually(t, "the "+component+" calls "+r.namespace, func() error {
			for _, log := range cluster.Logs(t, r.namespace, since) {
				if strings.Contains(log, "called by "+component) {
					return nil
				}
			}
			return errors.New("the function has logged no such call")
		})
	}
}

// awaitStopped waits for what every offboarding ends in, and logs how long that took.
func (r *resident) awaitStopped(t *testing.T) {
	t.Helper()
	kindcluster.Eventually(t, "the pods, keys and rights of "+r.namespace+" are gone", func() error {
		pods, err := cluster.Kube.CoreV1().Pods(r.namespace).List(t.Context(), metav1.ListOptions{})
		if err != nil {
			return err
		}
		bindings, err := cluster.Kube.RbacV1().RoleBindings(r.namespace).List(t.Context(), metav1.ListOptions{})
		return errors.Join(err, unless(len(pods.Items)+len(bindings.Items) == 0, "%d pods and %d bindings are left", len(pods.Items), len(bindings.Items)),
			absent(keySecret(r.namespace)), absent(fissionTenant(r.namespace)))
	})
}

// awaitNotServed waits for the 404 of a route that the router still has. Without it a call would hang.
func awaitNotServed(t *testing.T, path string) {
	t.Helper()
	kindcluster.Eventually(t, path+" answers 404", func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		answer, err := cluster.Call(ctx, path)
		return errors.Join(err, unless(answer.Status == http.StatusNotFound, "it answers %d", answer.Status), holdsText(answer.Body, "does not serve"))
	})
}

// awaitForgotten waits until the shared processes have dropped the tenant's routes and its watch.
func (r *resident) awaitForgotten(t *testing.T, since time.Time) {
	t.Helper()
	kindcluster.Eventually(t, "the routes and the watch of "+r.namespace+" are gone", func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		for _, function := range []*live.Function{r.pooled, r.deployed} {
			if answer, err := cluster.Call(ctx, function.Path()); answer.Status != http.StatusNotFound || strings.Contains(answer.Body, "does not serve") {
				return errors.Join(err, fmt.Errorf("%s answers %d", function.Path(), answer.Status))
			}
		}
		return unless(lastLine(componentLog(t, "kubewatcher", since), "removing watch", r.namespace) != "", "the kubewatcher still watches")
	})
}

// requireNoTimer deploys a function of the name that the timer called, in a namespace of the same name.
func (r *resident) requireNoTimer(t *testing.T) {
	t.Helper()
	cluster.Deploy(t, r.namespace, r.deployed.Function.Name, kindcluster.Newdeploy, "echo successor")
	cluster.WaitForAnswer(t, r.deployed.Path(), "successor")
	kindcluster.Eventually(t, "the timer leaves "+r.namespace+" alone", func() error {
		start := time.Now()
		time.Sleep(3 * time.Second)
		return unless(r.delivered(t, "timer", start) == 0, "it still calls")
	})
}

// recordOf asks the watcher's status API.
func recordOf(t *testing.T, namespace string) (record nswatcher.Record) {
	t.Helper()
	port, err := strconv.Atoi(statusapi.DefaultPort)
	require.NoError(t, err)
	watcher := cluster.Pods(t, kindcluster.ReleaseNamespace, "svc=nswatcher")[0]
	tunnel := k8s.NewTunnelWithLogger(cluster.Options(watcher.Namespace), k8s.ResourceTypePod, watcher.Name, 0, port, logger.Discard)
	tunnel.ForwardPort(t)
	defer tunnel.Close()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+tunnel.Endpoint()+"/v1/namespaces/"+namespace, nil)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
	require.NoError(t, json.NewDecoder(response.Body).Decode(&record))
	return record
}

func componentLog(t *testing.T, component string, since time.Time) (text string) {
	t.Helper()
	for _, pod := range cluster.Pods(t, kindcluster.ReleaseNamespace, "svc="+component) {
		options := &corev1.PodLogOptions{SinceTime: &metav1.Time{Time: since}}
		log, err := cluster.Kube.CoreV1().Pods(pod.Namespace).GetLogs(pod.Name, options).DoRaw(t.Context())
		require.NoError(t, err)
		text += string(log)
	}
	return text
}

func lastLine(log, message, namespace string) (last string) {
	for line := range strings.Lines(log) {
		if strings.Contains(line, message) && strings.Contains(line, `"`+namespace+`"`) {
			last = line
		}
	}
	return last
}

func keySecret(namespace string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: fissionv1.TenantAuthKeysSecret}}
}

func fissionTenant(namespace string) *fissionv1.FissionTenant {
	return &fissionv1.FissionTenant{ObjectMeta: metav1.ObjectMeta{Name: namespace}}
}

func refresh(object client.Object) error {
	return cluster.Client.Get(context.Background(), client.ObjectKeyFromObject(object), object)
}

func absent(object client.Object) error {
	if err := refresh(object); err != nil {
		return client.IgnoreNotFound(err)
	}
	return fmt.Errorf("%T %s still exists", object, object.GetName())
}

func unless(holds bool, format string, arguments ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, arguments...)
}
