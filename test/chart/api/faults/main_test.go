// Package faults shows, with seeded runs against a real API server, that no fault leaves a tenant half made or
// half removed.
package faults

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/tenants"
)

const values = `
multitenant:
  enabled: true
  removalStrategy: dispatch-remove
  profiles:
    small:
      podSecurity: restricted
      resourceQuota: {hard: {pods: 5}}
      limitRange: {limits: [{type: Container, max: {memory: 256Mi}}]}
    large:
      podSecurity: baseline
      resourceQuota: {hard: {pods: 50}}
`

var (
	rig      tenants.Rig
	profiles = []string{"", "small", "large"}
)

func TestMain(m *testing.M) {
	rig.Main(m, controlplane.Options{}, controlplane.Chart{Values: values})
}

// world is the plain model: a set of namespaces, each wanted or not, each with objects of its user.
type world struct {
	*testing.T
	random *rand.Rand
	names  []string
	// wanted has an entry for each namespace that exists.
	wanted map[string]bool
	// versions has what the user's objects were when they were made.
	versions map[string][]string
}

// newWorld makes unlabelled namespaces. The variable SEED picks other runs.
func newWorld(t *testing.T, size int) *world {
	t.Helper()
	seed := uint64(1)
	if text := os.Getenv("SEED"); text != "" {
		var err error
		seed, err = strconv.ParseUint(text, 10, 64)
		require.NoError(t, err, "SEED")
	}
	t.Logf("SEED=%d", seed)
	w := &world{T: t, random: rand.New(rand.NewPCG(seed, 0)), wanted: map[string]bool{}, versions: map[string][]string{}}
	prefix := rig.Namespace(t)
	for i := range size {
		w.names = append(w.names, fmt.Sprint(prefix, "-", i))
		w.create(w.names[i])
	}
	return w
}

// usersObjects are of the kinds that the watcher writes, and have names like its own.
func usersObjects(namespace string) []client.Object {
	return []client.Object{
		&corev1.ServiceAccount{ObjectMeta: tenants.Named(namespace, "fission-fetcher-2")},
		&corev1.Secret{ObjectMeta: tenants.Named(namespace, "fission-keys")},
		&rbacv1.RoleBinding{ObjectMeta: tenants.Named(namespace, "fission-team"), RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: "view"}},
	}
}

func (w *world) create(name string) {
	rig.Create(w.T, &corev1.Namespace{ObjectMeta: tenants.Named("", name)})
	rig.Create(w.T, usersObjects(name)...)
	w.wanted[name], w.versions[name] = false, w.usersVersions(name)
}

func (w *world) usersVersions(name string) (versions []string) {
	for _, object := range usersObjects(name) {
		versions = append(versions, rig.Version(w.T, object))
	}
	return versions
}

// want labels a namespace, with a random profile, or takes the label off.
func (w *world) want(name string, wanted bool) {
	w.wanted[name] = wanted
	if wanted {
		rig.Label(w.T, name, tenants.Managed, w.randomProfile())
	} else {
		rig.Label(w.T, name, tenants.Unmanaged)
	}
}

func (w *world) randomProfile() string {
	return nswatcher.ProfileLabel + "=" + profiles[w.random.IntN(len(profiles))]
}

// flip turns the label of some random namespaces over.
func (w *world) flip(count int) {
	for _, i := range w.random.Perm(len(w.names))[:count] {
		w.want(w.names[i], !w.wanted[w.names[i]])
	}
}

// verify waits until every wanted tenant is complete, nothing is left of any other, and the watcher's records
// say so. Then it checks that no object of a user has been touched.
func (w *world) verify(watcher *controlplane.Watcher) {
	w.Helper()
	rig.AwaitSurvey(w.T, "", func(survey *tenants.Survey) error {
		var problems []error
		for _, name := range w.names {
			wanted, exists := w.wanted[name]
			switch {
			case wanted:
				problems = append(problems, survey.Complete(name))
			case !exists && len(survey.Owned[name]) > 0:
				// A write was under way when the namespace went. Kubernetes' controller pauses to catch those.
				problems = append(problems, empty(w.Context(), name), survey.Absent(name))
			default:
				problems = append(problems, survey.Absent(name))
			}
		}
		return errors.Join(problems...)
	})
	for _, name := range w.names {
		tenants.Await(w.T, func() error { return checkRecord(w.Context(), watcher, name, w.wanted[name]) })
		if _, exists := w.wanted[name]; exists {
			require.Equal(w, w.versions[name], w.usersVersions(name), "the user's objects in %s", name)
		}
	}
}

func checkRecord(ctx context.Context, watcher *controlplane.Watcher, name string, wanted bool) error {
	record, err := tenants.Record(ctx, watcher, name)
	switch {
	case err != nil && !wanted && strings.Contains(err.Error(), "404"):
		return nil
	case err != nil:
		return err
	case record.Served == wanted && record.Phase == map[bool]nswatcher.Phase{true: nswatcher.PhaseActive, false: nswatcher.PhaseRemoved}[wanted]:
		return nil
	}
	return fmt.Errorf("wanted is %t, and the record is %+v", wanted, record)
}
