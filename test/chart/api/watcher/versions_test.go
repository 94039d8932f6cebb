package watcher

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/functions/pools/versioning"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/controlplane"
	"example.com/fission-multitenant/test/harness/live"
	"example.com/fission-multitenant/test/harness/tenants"
)

// shipped is a tenant's pool function. The test plays the executor, which loads any code without the word "broken".
type shipped struct {
	*testing.T
	*live.Function
	namespace  string
	controller *versioning.Controller
	// loads counts the pods that were asked for, and busy is how many the function is said to use.
	loads, busy atomic.Int32
	full        atomic.Bool
	stop        func()
}

func TestVersions(t *testing.T) {
	watch(t)
	for name, test := range map[string]func(*shipped){
		"the first version starts no pod":          theFirstVersionStartsNoPod,
		"the last good version outlasts a restart": theLastGoodVersionOutlastsARestart,
		"a rollback holds until the next deploy":   aRollbackHoldsUntilTheNextDeploy,
		"a new Secret reaches the version in use":  aNewSecretReachesTheVersionInUse,
		"a full quota stops no function":           aFullQuotaStopsNoFunction,
		"old versions go with their code":          oldVersionsGoWithTheirCode,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			namespace := newTenant(t)
			s := &shipped{T: t, namespace: namespace, Function: live.NewFunction(namespace, "shop", fissionv1.ExecutorTypePoolmgr, "one")}
			rig.Create(t, s.Environment, s.Package, s.Function.Function)
			s.start()
			test(s)
		})
	}
}

func (s *shipped) start() {
	logs, err := corev1client.NewForConfig(rig.ConfigAs(controlplane.ServiceAccount(rig.Release.Namespace, "fission-executor")))
	require.NoError(s, err)
	s.stop = runSidecar(s.T, "fission-executor", s.namespace, func(context.Context) bool { return true }, func(base *sidecar.Sidecar) {
		base.API = fullQuota{base.API, s}
		s.controller = versioning.New(view.New(base), versioning.Options{Logs: logs, InUse: func(string, types.UID) int { return int(s.busy.Load()) }, Load: func(ctx context.Context, function *fissionv1.Function) error {
			s.loads.Add(1)
			_, err := load(ctx, function)
			return err
		}})
	})
}

// load fetches a function's code as the fetcher would.
func load(ctx context.Context, function *fissionv1.Function) (string, error) {
	var pkg fissionv1.Package
	reference := function.Spec.Package.PackageRef
	if err := rig.Client.Get(ctx, client.ObjectKey{Namespace: reference.Namespace, Name: reference.Name}, &pkg); err != nil || pkg.Status.BuildStatus != fissionv1.BuildStatusNone {
		return "", errors.Join(err, fmt.Errorf("the package has the status %q", pkg.Status.BuildStatus))
	}
	code := string(pkg.Spec.Deployment.Literal)
	if strings.Contains(code, "broken") {
		return "", errors.New("Invalid argument - error specializing function pod: Internal error - SyntaxError:\x1b[2J in /userfunc")
	}
	return code, nil
}

// call returns the code that a cold start would get, or its error.
func (s *shipped) call() (code string) {
	require.NoError(s, rig.Client.Get(s.Context(), client.ObjectKeyFromObject(s.Function.Function), s.Function.Function))
	if err := s.controller.Locate(s.Context(), s.Function.Function, func(ctx context.Context, function *fissionv1.Function) (err error) {
		code, err = load(ctx, function)
		return err
	}); err != nil {
		return err.Error()
	}
	return code
}

func (s *shipped) verdict(outcome versions.Outcome) versions.Version {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), await.Patience)
	defer cancel()
	v, history, err := versions.Await(ctx, rig.Client, client.ObjectKeyFromObject(s.Function.Function), func(versions.Version) {})
	require.NoError(s, err, "%#v", history)
	require.Equal(s, outcome, v.Outcome, v.Cause)
	// The sidecar's cache takes its own write a moment after the API server has.
	tenants.Await(s.T, func() error {
		if wanted, _ := s.controller.History(s.namespace, v.Function).Wanted(); wanted.Outcome != v.Outcome || wanted.Number != v.Number {
			return fmt.Errorf("the sidecar has %#v", wanted)
		}
		return nil
	})
	return v
}

func (s *shipped) ship(code string, outcome versions.Outcome) versions.Version {
	s.Helper()
	rig.Patch(s.T, s.Package, fmt.Sprintf(`{"spec":{"deployment":{"literal":%q}}}`, base64.StdEncoding.EncodeToString([]byte(code))))
	return s.verdict(outcome)
}

func (s *shipped) ask(request versions.Request) versions.Version {
	s.Helper()
	require.NoError(s, versions.Ask(s.Context(), rig.Client, client.ObjectKeyFromObject(s.Function.Function), request))
	return s.verdict(versions.Good)
}

func (s *shipped) awaitHistory(what string, holds func(versions.History) bool) {
	s.Helper()
	tenants.Await(s.T, func() error {
		history, err := versions.Read(s.Context(), rig.Client, s.namespace, s.Function.Function.UID)
		if err == nil && (len(history) == 0 || !holds(history)) {
			err = fmt.Errorf("it is not so that %s: %#v", what, history)
		}
		return err
	})
}

func (s *shipped) awaitEvent(reason, text string) {
	s.Helper()
	tenants.Await(s.T, func() error {
		var events corev1.EventList
		err := rig.Client.List(s.Context(), &events, client.InNamespace(s.namespace), client.MatchingFields{"reason": reason, "involvedObject.name": "shop"})
		if err == nil && !slices.ContainsFunc(events.Items, func(event corev1.Event) bool { return strings.Contains(event.Message, text) }) {
			err = fmt.Errorf("no %s Event says %q: %v", reason, text, events.Items)
		}
		return err
	})
}

func aFullQuotaStopsNoFunction(s *shipped) {
	s.stop()
	s.full.Store(true)
	rig.Delete(s.T, s.Function.Function)
	s.Function = live.NewFunction(s.namespace, "shop", fissionv1.ExecutorTypePoolmgr, "")
	rig.Create(s.T, s.Function.Function)
	rig.Patch(s.T, s.Package, `{"spec":{"deployment":{"literal":"b2xk"}}}`)
	s.Package.Status.BuildStatus = fissionv1.BuildStatusNone
	require.NoError(s, rig.Client.Status().Update(s.Context(), s.Package))
	s.start()
	assert.Equal(s, "old", s.call())
	assert.Contains(s, s.ship("new", versions.Failed).Cause, "exceeded quota")
}

// fullQuota refuses Packages as a ResourceQuota does, whose controller does not run here.
type fullQuota struct {
	client.Client
	*shipped
}

func (q fullQuota) Create(ctx context.Context, object client.Object, options ...client.CreateOption) error {
	if _, isPackage := object.(*fissionv1.Package); isPackage && q.full.Load() {
		return apierrors.NewForbidden(fissionv1.Resource("packages"), object.GetName(), errors.New("exceeded quota"))
	}
	return q.Client.Create(ctx, object, options...)
}

func theFirstVersionStartsNoPod(s *shipped) {
	written := s.Function.Function.ResourceVersion
	assert.Equal(s, "one", s.call())
	s.awaitHistory("it is untried", func(h versions.History) bool { return h[0].Outcome == versions.Untried && h[0].Generation == 1 })
	assert.Zero(s, s.loads.Load())
	assert.Equal(s, written, s.Function.Function.ResourceVersion)

	s.ship("broken", versions.Failed)
	assert.Equal(s, "one", s.call(), "a function from before the upgrade has something to fall back on")
}

func theLastGoodVersionOutlastsARestart(s *shipped) {
	s.verdict(versions.Good)
	assert.Equal(s, "its code did not load: SyntaxError: [2J in /userfunc", s.ship("broken", versions.Failed).Cause)
	s.awaitEvent(versions.FailedEvent, "version 1 goes on serving")
	rig.Delete(s.T, s.Package)
	assert.Equal(s, "Package shop does not exist", s.verdict(versions.Failed).Cause)

	s.stop()
	s.start()
	assert.Equal(s, "one", s.call())
	assert.EqualValues(s, 2, s.loads.Load())

	rig.Delete(s.T, &fissionv1.Package{ObjectMeta: tenants.Named(s.namespace, s.ask("1").Package)})
	tenants.Await(s.T, func() error {
		if answer := s.call(); !strings.Contains(answer, "function shop cannot run: Package version-") {
			return errors.New(answer)
		}
		return nil
	})
}

func aRollbackHoldsUntilTheNextDeploy(s *shipped) {
	s.verdict(versions.Good)
	s.busy.Store(3)
	s.ship("two", versions.Good)
	assert.EqualValues(s, 1+3, s.loads.Load(), "each busy pod has its successor before the version serves")
	s.ship("three", versions.Good)
	s.ask(versions.Previous)
	assert.Equal(s, "two", s.call())
	s.ask(versions.Previous)
	assert.Equal(s, "one", s.call())
	s.ask("77")
	s.awaitEvent(versions.RefusedEvent, "there is no version 77")

	s.stop()
	rig.Patch(s.T, s.Function.Function, `{"metadata":{"labels":{"team":"b"}},"spec":{"functionTimeout":30}}`)
	s.start()
	assert.EqualValues(s, 5, s.verdict(versions.Good).Number)
	assert.Equal(s, "one", s.call())
	assert.Empty(s, s.Function.Function.Annotations)

	s.ask(versions.Latest)
	assert.Equal(s, "three", s.call())
	s.ask("2")
	s.ship("four", versions.Good)
	assert.Equal(s, "four", s.call())
}

func aNewSecretReachesTheVersionInUse(s *shipped) {
	s.verdict(versions.Good)
	rig.Patch(s.T, s.Function.Function, fmt.Sprintf(`{"spec":{"secrets":[{"namespace":%q,"name":"db"}]}}`, s.namespace))
	assert.Equal(s, "Secret db does not exist", s.verdict(versions.Failed).Cause)
	secret := &corev1.Secret{ObjectMeta: tenants.Named(s.namespace, "db")}
	pod := &corev1.Pod{ObjectMeta: tenants.Named(s.namespace, "warm"), Spec: corev1.PodSpec{
		ServiceAccountName: fissionv1.FissionFetcherSA, Containers: []corev1.Container{{Name: "shop", Image: "a"}},
	}}
	pod.Labels = map[string]string{"executorType": "poolmgr", "managed": "kept", "functionUid": string(s.Function.Function.UID)}
	rig.Create(s.T, secret, pod)
	s.awaitHistory("the Secret has mended it", func(h versions.History) bool { return len(h) == 2 && h[0].Outcome == versions.Good })

	s.ship("broken", versions.Failed)
	rig.Patch(s.T, secret, `{"stringData":{"password":"new"}}`)
	s.awaitHistory("the good code is loaded again", func(h versions.History) bool {
		return h[0].Outcome == versions.Good && h[0].Reason == versions.Refreshed && h[0].Origin == 2
	})
	assert.Equal(s, "one", s.call())
	s.verdict(versions.Failed)
}

func oldVersionsGoWithTheirCode(s *shipped) {
	first := s.verdict(versions.Good)
	for number := range versions.Kept + 1 {
		s.ship(fmt.Sprint("code ", number), versions.Good)
	}
	s.awaitHistory("the oldest are gone", func(h versions.History) bool { return len(h) == versions.Kept && h[versions.Kept-1].Number == 3 })
	awaitCopies := func(want int) {
		tenants.Await(s.T, func() error {
			var copies fissionv1.PackageList
			if err := rig.Client.List(s.Context(), &copies, client.InNamespace(s.namespace), versions.Copies); err != nil || len(copies.Items) == want {
				return err
			}
			return fmt.Errorf("there are %d copies, the first of which was %s", len(copies.Items), first.Package)
		})
	}
	awaitCopies(versions.Kept)
	// No garbage collector runs here, as none collects what a restore has left without an owner.
	rig.Delete(s.T, s.Function.Function)
	awaitCopies(0)
}
