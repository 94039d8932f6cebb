package versioning

import (
	"context"
	"fmt"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/reconciler"
)

const (
	// pollAge is how long a Secret or a ConfigMap is believed, so that each periodic reconcile reads it anew.
	pollAge = reconciler.Interval - time.Second
	// A missing one is looked for every eagerAge while calls come, and for eagerTime after the failure.
	eagerAge, eagerTime = time.Second, time.Minute
	// calledPause is the least time between two trials of a function that has no version to serve its calls.
	calledPause = 10 * time.Second
	// podPause is the least time between two trials that found no pod. It grows with the version's age.
	podPause = time.Minute
)

// revisit follows what a version depends on beside the Function and its Package, once it has its verdict.
func (c *Controller) revisit(ctx context.Context, s *subject, wanted versions.Version) error {
	if wanted.Outcome == versions.Failed {
		if due, err := c.isDue(ctx, s, wanted); due {
			return c.retry(ctx, s, wanted)
		} else if err != nil {
			return err
		}
	}
	// A pod that starts later loads whatever there is then.
	serving, serves := s.history.Serving()
	if !serves || len(s.pods) == 0 {
		return nil
	}
	now, err := c.readInputs(ctx, s.Namespace, serving.Sources, pollAge)
	// The reading may be older than the version.
	if err == nil && now.sum != serving.Inputs {
		now, err = c.readInputs(ctx, s.Namespace, serving.Sources, 0)
	}
	if err != nil || now.sum == serving.Inputs && !poolHasMoved(s, serving) {
		return err
	}
	environment, _ := c.Environments.Get(s.Namespace, serving.Environment)
	switch newest := s.history[0]; {
	case serving == wanted && wanted.Reason == versions.RolledBack:
		return c.repeat(ctx, s, serving, versions.RolledBack, "")
	case serving == wanted && now.sum == serving.Inputs:
		return c.repeat(ctx, s, serving, versions.EnvironmentChanged, "")
	case serving == wanted:
		return c.repeat(ctx, s, serving, versions.InputsChanged, "")
	case wanted.Origin == serving.Origin:
		// The failed version has the same content, and is tried again when that may help.
		return nil
	case newest.Outcome == versions.Failed && newest.Origin == serving.Origin && newest.Inputs == now.sum && newest.Runtime == environment.Value.Runtime:
		return nil
	default:
		return c.repeat(ctx, s, serving, versions.Refreshed, "")
	}
}

// isDue says whether something has changed that may let a failed version load.
func (c *Controller) isDue(ctx context.Context, s *subject, v versions.Version) (bool, error) {
	_, called := c.Noticed.Get(calledKey(s.UID))
	age := time.Since(time.Unix(v.Since, 0))
	switch {
	case v.Fault == versions.NoPod && age > max(podPause, time.Duration(v.Since-v.Created)*time.Second):
		return true, nil
	case !v.HasCode():
		return false, nil
	case called && v.Fault != versions.Missing && age > calledPause:
		return true, nil
	}
	if v.Executor != fissionv1.ExecutorTypeContainer {
		environment, found := c.Environments.Get(s.Namespace, v.Environment)
		if !found || !s.packages[v.Package].Fetchable && v.Package != s.code().Build {
			return false, nil
		} else if environment.Value.Runtime != v.Runtime {
			return true, nil
		}
	}
	maxAge := pollAge
	if v.Fault == versions.Missing && (called || age < eagerTime) {
		maxAge = eagerAge
		c.Queue.AddAfter(s.Namespace, eagerAge)
	}
	now, err := c.readInputs(ctx, s.Namespace, v.Sources, maxAge)
	if err == nil && now.sum != v.Inputs {
		now, err = c.readInputs(ctx, s.Namespace, v.Sources, 0)
	}
	return err == nil && (now.sum != v.Inputs || v.Fault == versions.Missing && now.missing == nil), err
}

// retry has a failed version tried again. Only the newest version can come to serve, so an older one is repeated.
func (c *Controller) retry(ctx context.Context, s *subject, v versions.Version) error {
	if v.Number != s.history[0].Number && v.HasCode() {
		return c.repeat(ctx, s, v, v.Reason, "")
	} else if v.Number != s.history[0].Number {
		return c.noteLive(ctx, s, "")
	}
	// What was only missing has not been tried, so calls may wait for it.
	if v.Fault == versions.Missing {
		v.Outcome, v.Failure = versions.Building, versions.Failure{}
		_, err := c.Versions.Update(ctx, v)
		return err
	}
	return c.prepare(ctx, s, v, nil)
}

// inputs is the state of some Secrets and ConfigMaps.
type inputs struct {
	sum string
	// missing is the first that does not exist.
	missing *kinds.Reference
}

// readInputs asks for each object, unless it was read within maxAge. Nothing of ours may list or watch them.
func (c *Controller) readInputs(ctx context.Context, namespace string, sources workloads.Sources, maxAge time.Duration) (state inputs, _ error) {
	var sums []any
	for _, reference := range sources.References() {
		sum, err := c.readInput(ctx, namespace, reference, maxAge)
		if err != nil {
			return state, fmt.Errorf("reading %s: %w", reference, err)
		}
		if sums = append(sums, sum); sum == "" && state.missing == nil {
			state.missing = &reference
		}
	}
	if len(sums) > 0 {
		state.sum = sidecar.Digest(sums...)
	}
	return state, nil
}

// readInput sums up an object's data, so that a write which changes none makes no version. The sum is "" for an object
// that does not exist. It takes in the UID, which those who may read versions but no Secrets cannot know.
func (c *Controller) readInput(ctx context.Context, namespace string, reference kinds.Reference, maxAge time.Duration) (string, error) {
	type reading struct {
		version, sum string
		at           time.Time
	}
	key := "input " + namespace + "/" + reference.String()
	stored, _ := c.Noticed.Get(key)
	last, _ := stored.(reading)
	if time.Since(last.at) < maxAge {
		return last.sum, nil
	}
	object := reference.Kind.Metadata().Named(namespace, reference.Name)
	err := c.API.Get(ctx, client.ObjectKeyFromObject(object), object)
	if err == nil && object.GetResourceVersion() != last.version {
		object = reference.Kind.Named(namespace, reference.Name)
		err = c.API.Get(ctx, client.ObjectKeyFromObject(object), object)
	}
	switch object := object.(type) {
	case *corev1.Secret:
		last.sum = sidecar.Digest(object.UID, object.Data)
	case *corev1.ConfigMap:
		last.sum = sidecar.Digest(object.UID, object.Data, object.BinaryData)
	}
	if last.version, last.at = object.GetResourceVersion(), time.Now(); apierrors.IsNotFound(err) {
		last.version, last.sum = "", ""
	} else if err != nil {
		return "", err
	}
	c.Noticed.Set(key, last, 4*reconciler.Interval)
	return last.sum, nil
}
