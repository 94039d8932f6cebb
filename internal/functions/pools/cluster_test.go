// These tests run cold starts, sleep and the remedies together, as the sidecar does, on the clock of testing/synctest.
package pools_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	jsonpatch "github.com/evanphx/json-patch/v5"
	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/functions/pools/capacity"
	"example.com/fission-multitenant/internal/functions/pools/remedy"
	"example.com/fission-multitenant/internal/functions/pools/sleep"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// cluster plays the API server for a sidecar. It is empty when the caches list it, and tells them all through watches.
type cluster struct {
	client.WithWatch
	t       *testing.T
	gate    *capacity.Gate
	keeper  *sleep.Keeper
	standby atomic.Bool
	// beforeCreate, if set, runs in the remedy that writes an Event.
	beforeCreate func(context.Context)

	mutex   sync.Mutex
	version int
	objects map[string]client.Object
	streams []stream
	// writes has the verb and the key of each write of the sidecar.
	writes []string
}

type stream struct {
	kind     string
	selector labels.Selector
	events   chan watch.Event
}

// waitingCalls is every tenant's limit on the calls that wait for a pod.
const waitingCalls = 250

// idleTime is how long the pools of a tenant with the profile "sleepy" stay awake.
const idleTime = time.Minute

// withSidecar runs a test once for each of some seeds.
func withSidecar(t *testing.T, options remedy.Options, test func(*testing.T, *cluster, *rand.Rand)) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := &cluster{t: t, objects: map[string]client.Object{}}
				leads := func(context.Context) bool { return !c.standby.Load() }
				caches := view.New(sidecar.New(kinds.Client{Client: c, Watcher: c}, c, leads, logr.Discard()))
				remedy.Add(caches, options)
				c.gate, c.keeper = capacity.New(caches), sleep.New(caches, sleep.Options{After: map[string]time.Duration{"sleepy": idleTime}})
				go func() { assert.NoError(t, caches.Run(t.Context())) }()
				pass(time.Second)
				test(t, c, rand.New(rand.NewPCG(seed, 0)))
			})
		})
	}
}

// pass moves the clock on, and lets everything come to rest.
func pass(duration time.Duration) {
	time.Sleep(duration)
	synctest.Wait()
}

func (c *cluster) Lookup(namespace string) (served.State, <-chan struct{}) {
	return served.State{Known: true, Served: namespace != "outsider", Limits: limits.Limits{WaitingCalls: waitingCalls}}, nil
}

func kindOf(object interface{ GetObjectKind() schema.ObjectKind }) string {
	return strings.TrimSuffix(cmp.Or(object.GetObjectKind().GroupVersionKind().Kind, reflect.TypeOf(object).Elem().Name()), "List")
}

func keyOf(object client.Object) string {
	return kindOf(object) + " " + object.GetNamespace() + "/" + object.GetName()
}

// store takes an object that nobody changes any more. The caller holds the mutex.
func (c *cluster) store(change watch.EventType, object client.Object) {
	c.version++
	object.SetResourceVersion(fmt.Sprint(c.version))
	if c.objects[keyOf(object)] = object; change == watch.Deleted {
		delete(c.objects, keyOf(object))
	}
	for _, s := range c.streams {
		if s.kind == kindOf(object) && (s.selector == nil || s.selector.Matches(labels.Set(object.GetLabels()))) {
			s.events <- watch.Event{Type: change, Object: object}
		}
	}
}

// put makes or replaces an object.
func (c *cluster) put(kind kinds.Kind, namespace, name, text string, arguments ...any) {
	object := kind.Named(namespace, name)
	require.NoError(c.t, yaml.UnmarshalStrict(fmt.Appendf(nil, text, arguments...), object))
	object.SetUID(types.UID(namespace + "." + name))
	object.SetCreationTimestamp(metav1.Now())
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.store(watch.Modified, object)
}

func (c *cluster) find(key string) client.Object {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.objects[key]
}

func (c *cluster) replicas(namespace, name string) int32 {
	return *c.find("Deployment " + namespace + "/" + name).(*appsv1.Deployment).Spec.Replicas
}

func (c *cluster) written() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Clone(c.writes)
}

func (c *cluster) Get(_ context.Context, key client.ObjectKey, object client.Object, _ ...client.GetOption) error {
	stored := c.find(kindOf(object) + " " + key.String())
	if stored == nil {
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	text, err := json.Marshal(stored)
	return errors.Join(err, json.Unmarshal(text, object))
}

func (c *cluster) List(context.Context, client.ObjectList, ...client.ListOption) error { return nil }

func (c *cluster) Watch(_ context.Context, list client.ObjectList, options ...client.ListOption) (watch.Interface, error) {
	selection := options[0].(*client.ListOptions)
	if selection.Raw.SendInitialEvents != nil {
		return nil, apierrors.NewBadRequest("this server streams no listing")
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	events := make(chan watch.Event, 1000)
	c.streams = append(c.streams, stream{kindOf(list), selection.LabelSelector, events})
	return watch.NewProxyWatcher(events), nil
}

func (c *cluster) Create(ctx context.Context, object client.Object, _ ...client.CreateOption) error {
	if c.beforeCreate != nil {
		c.beforeCreate(ctx)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.writes = append(c.writes, "create "+keyOf(object))
	return nil
}

func (c *cluster) Delete(_ context.Context, object client.Object, _ ...client.DeleteOption) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	stored := c.objects[keyOf(object)]
	if stored == nil {
		return apierrors.NewNotFound(schema.GroupResource{}, object.GetName())
	}
	c.writes = append(c.writes, "delete "+keyOf(object))
	c.store(watch.Deleted, stored.DeepCopyObject().(client.Object))
	return nil
}

func (c *cluster) Patch(_ context.Context, object client.Object, patch client.Patch, _ ...client.PatchOption) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	stored := c.objects[keyOf(object)]
	if stored == nil {
		return apierrors.NewNotFound(schema.GroupResource{}, object.GetName())
	}
	before, first := json.Marshal(stored)
	change, second := patch.Data(object)
	after, third := jsonpatch.MergePatch(before, change)
	changed := reflect.New(reflect.TypeOf(stored).Elem()).Interface().(client.Object)
	if err := errors.Join(first, second, third, json.Unmarshal(after, changed)); !assert.NoError(c.t, err, "%s", change) {
		return err
	} else if changed.GetResourceVersion() != stored.GetResourceVersion() {
		return apierrors.NewConflict(schema.GroupResource{}, object.GetName(), nil)
	}
	c.writes = append(c.writes, "patch "+keyOf(object))
	c.store(watch.Modified, changed)
	after, err := json.Marshal(changed)
	return errors.Join(err, json.Unmarshal(after, object))
}

// tenant makes a namespace with the Environment "node" and its pool, and returns a function of that.
func (c *cluster) tenant(namespace, profile string) *fissionv1.Function {
	c.put(kinds.Namespace, "", namespace, `metadata: {labels: {%s: "true", %s: %q}}`, names.ServedLabel, names.ProfileLabel, profile)
	c.put(kinds.Environment, namespace, "node", "{}")
	c.pool(namespace, "")
	return &fissionv1.Function{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, UID: "hello", Generation: 1},
		Spec:       fissionv1.FunctionSpec{Environment: fissionv1.EnvironmentReference{Name: "node"}},
	}
}

// starved is the condition of a Deployment whose pod the quota refuses.
const starved = "{type: ReplicaFailure, message: exceeded quota}"

func (c *cluster) pool(namespace, condition string) {
	c.put(kinds.Deployment, namespace, "pool", `{metadata: {labels: {executorType: poolmgr, environmentName: node}}, spec: {replicas: 3}, status: {conditions: [%s]}}`, condition)
}

// These are the labels of a pod that waits in the pool, and of one that runs the tenant's function.
const (
	spare       = `executorType: poolmgr, managed: "true"`
	specialized = `executorType: poolmgr, managed: "false", functionUid: hello, fission.io/function-generation: "1"`
)

func (c *cluster) readyPod(namespace, name, labels string, restarts int) {
	c.put(kinds.Pod, namespace, name, `{metadata: {labels: {environmentName: node, %s}}, spec: {containers: [{name: node}]},
		status: {conditions: [{type: Ready, status: "True"}], containerStatuses: [{name: node, restartCount: %d}]}}`, labels, restarts)
}
