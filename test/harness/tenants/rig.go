package tenants

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/label"
)

// Rig is a control plane with the chart installed. One test at a time runs a watcher on it.
type Rig struct {
	*controlplane.ControlPlane
	Release *controlplane.Release
}

// Main is the body of a TestMain: it sets the rig up, runs the tests and exits.
func (r *Rig) Main(m *testing.M, options controlplane.Options, chart controlplane.Chart) {
	status, err := 1, r.Start(context.Background(), options, chart)
	if err == nil {
		status, err = m.Run(), r.Stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

// Start starts the control plane and installs the chart. If it succeeds, the caller must Stop the rig.
func (r *Rig) Start(ctx context.Context, options controlplane.Options, chart controlplane.Chart) (err error) {
	if r.ControlPlane, err = controlplane.Start(options); err != nil {
		return err
	}
	if r.Release, err = r.Install(ctx, chart); err != nil {
		return errors.Join(err, r.Stop())
	}
	return nil
}

// Watch runs the watcher until the test ends, without leader election unless a flag asks for it.
func (r *Rig) Watch(t *testing.T, options controlplane.WatcherOptions) *controlplane.Watcher {
	t.Helper()
	options.Flags = append([]string{"--leader-elect=false"}, options.Flags...)
	watcher, err := r.Release.StartWatcher(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(func() {
		watcher.Kill()
		assert.NoError(t, watcher.Race())
		if logs := watcher.Logs(); t.Failed() {
			t.Log("the end of the watcher's log:\n" + logs[max(0, len(logs)-6000):])
		}
	})
	return watcher
}

// Await fails the test unless check comes to return nil.
func Await(t *testing.T, check func() error) {
	t.Helper()
	require.NoError(t, await.Until(t.Context(), check))
}

// Namespace creates a namespace with a new name, and with labels written "key=value".
func (r *Rig) Namespace(t *testing.T, labels ...string) string {
	t.Helper()
	namespace := &corev1.Namespace{}
	namespace.GenerateName, namespace.Labels = "team-", map[string]string{}
	for _, pair := range labels {
		key, value, _ := strings.Cut(pair, "=")
		namespace.Labels[key] = value
	}
	r.Create(t, namespace)
	return namespace.Name
}

// The arguments of [Rig.Label] that add and remove the managed label.
const (
	Managed   = label.Managed
	Unmanaged = label.Unmanaged
)

// Label is [label.Set] as an administrator.
func (r *Rig) Label(t *testing.T, namespace string, labels ...string) {
	t.Helper()
	require.NoError(t, label.Set(t.Context(), r.Client, namespace, labels...))
}

// Create creates objects as an administrator.
func (r *Rig) Create(t *testing.T, objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		require.NoError(t, await.Create(t.Context(), r.Client, object))
	}
}

// Delete deletes objects as an administrator.
func (r *Rig) Delete(t *testing.T, objects ...client.Object) {
	t.Helper()
	for _, object := range objects {
		require.NoError(t, r.Client.Delete(t.Context(), object))
	}
}

// Patch changes an object by a merge patch, as an administrator.
func (r *Rig) Patch(t *testing.T, object client.Object, patch string) {
	t.Helper()
	require.NoError(t, r.Client.Patch(t.Context(), object, client.RawPatch(types.MergePatchType, []byte(patch))))
}

// Version returns the UID and resource version of an object, which differ once anyone has written it.
func (r *Rig) Version(t *testing.T, object client.Object) string {
	t.Helper()
	live := object.DeepCopyObject().(client.Object)
	require.NoError(t, r.Client.Get(t.Context(), client.ObjectKeyFromObject(object), live), Key(object))
	return string(live.GetUID()) + "@" + live.GetResourceVersion()
}

// Registration returns a FissionTenant for the namespace, under its usual name.
func Registration(namespace string) *fissionv1.FissionTenant {
	return &fissionv1.FissionTenant{ObjectMeta: Named("", namespace), Spec: fissionv1.FissionTenantSpec{Namespace: namespace}}
}

// AwaitSurvey waits until judge accepts a survey of one namespace, or of all if the name is empty.
func (r *Rig) AwaitSurvey(t *testing.T, namespace string, judge func(*Survey) error) {
	t.Helper()
	Await(t, func() error {
		survey, err := Take(t.Context(), r.Client, r.Release.Namespace, namespace)
		if err != nil {
			return err
		}
		return judge(survey)
	})
}

// AwaitComplete waits until the namespace is a whole tenant.
func (r *Rig) AwaitComplete(t *testing.T, namespace string) {
	t.Helper()
	r.AwaitSurvey(t, namespace, func(survey *Survey) error { return survey.Complete(namespace) })
}

// AwaitAbsent waits until the namespace has nothing of the watcher's.
func (r *Rig) AwaitAbsent(t *testing.T, namespace string) {
	t.Helper()
	r.AwaitSurvey(t, namespace, func(survey *Survey) error { return survey.Absent(namespace) })
}

// Events returns the messages of the watcher's Events about a namespace that have the given reason.
func (r *Rig) Events(ctx context.Context, namespace, reason string) (messages []string, err error) {
	var events corev1.EventList
	err = r.Client.List(ctx, &events, client.MatchingFields{"involvedObject.name": namespace, "reason": reason, "source": nswatcher.Owner})
	for _, event := range events.Items {
		messages = append(messages, event.Message)
	}
	return messages, err
}

// AwaitEvent waits for an Event of the watcher about a namespace, with the text in its message.
func (r *Rig) AwaitEvent(t *testing.T, namespace, reason, text string) {
	t.Helper()
	Await(t, func() error {
		messages, err := r.Events(t.Context(), namespace, reason)
		if err == nil && !slices.ContainsFunc(messages, func(message string) bool { return strings.Contains(message, text) }) {
			err = fmt.Errorf("no %s Event about %s says %q; there are %q", reason, namespace, text, messages)
		}
		return err
	})
}
