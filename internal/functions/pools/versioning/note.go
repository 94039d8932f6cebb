package versioning

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/kube/kinds"
)

const (
	// settleTime lets a command write a Package and its Function, so that the two changes make one version.
	settleTime = 250 * time.Millisecond
	// arrivalTime is how long a missing object is awaited, because one apply writes a folder's files in any order.
	arrivalTime = 1500 * time.Millisecond
)

// noteDeploy makes a version of the Function and its Package as they are.
func (c *Controller) noteDeploy(ctx context.Context, s *subject) error {
	var settle time.Duration
	if _, found := s.packages[s.Value.Package]; !found && s.Value.Package != "" {
		settle = arrivalTime
	} else if len(s.history) > 0 {
		settle = settleTime
	}
	if settle > 0 && !c.HasLasted(settle, s.Namespace, "deploy", s.UID, len(s.history), s.deploy()) {
		return nil
	}
	return c.noteLive(ctx, s, "")
}

func (c *Controller) noteLive(ctx context.Context, s *subject, asked versions.Request) error {
	live, err := c.live(ctx, s)
	if live == nil {
		return err
	}
	v := successor(s, live, versions.Version{Reason: versions.Deployed, Content: versions.ContentOf(live), Asked: asked})
	return c.prepare(ctx, s, v, live)
}

// repeat makes a version with the content of an earlier one.
func (c *Controller) repeat(ctx context.Context, s *subject, earlier versions.Version, reason versions.Reason, asked versions.Request) error {
	live, err := c.live(ctx, s)
	if live == nil {
		return err
	}
	from, err := versions.Load(ctx, c.API, earlier, live)
	if err != nil {
		return err
	}
	return c.prepare(ctx, s, successor(s, live, versions.Version{Reason: reason, Origin: earlier.Origin, Content: earlier.Content, Asked: asked}), from)
}

// live returns the whole Function, or nil if the cache has yet to hear of a change, which will wake the namespace.
func (c *Controller) live(ctx context.Context, s *subject) (*fissionv1.Function, error) {
	var function fissionv1.Function
	err := c.API.Get(ctx, client.ObjectKey{Namespace: s.Namespace, Name: s.Name}, &function)
	if err != nil || function.UID != s.UID || function.DeletionTimestamp != nil || versions.SpecOf(&function) != s.Value.Deploy {
		return nil, client.IgnoreNotFound(err)
	}
	return &function, nil
}

// successor numbers a new version. The first has the Function's own generation, and so takes over the pods that run already.
func successor(s *subject, live *fissionv1.Function, v versions.Version) versions.Version {
	v.Number, v.Generation, v.Deploy, v.Outcome = 1, live.Generation, s.deploy(), versions.Building
	if len(s.history) > 0 {
		v.Number, v.Generation = s.history[0].Number+1, max(s.history[0].Generation, live.Generation)+1
	}
	v.Origin = cmp.Or(v.Origin, v.Number)
	return v
}

// prepare gets a version its code, and has it tried if all that it names exists. A version that is not stored yet
// comes with the Function that it is made from.
func (c *Controller) prepare(ctx context.Context, s *subject, v versions.Version, from *fissionv1.Function) error {
	stored := v
	failure, err := c.gather(ctx, s, &v)
	if err != nil {
		return err
	}
	if failure.Fault == "" && v.HasCode() {
		if v.Outcome, v.Since = versions.Trying, time.Now().Unix(); isFirst(s.history, v) && v.Asked == "" && v.Fault == "" {
			v.Outcome = versions.Untried
		}
		// Pods that ran while the first version was being built have other code.
		if from == nil && !stored.HasCode() {
			v.Generation++
		}
	}
	if from != nil {
		// A failure is stored in the next step, which gives its Event.
		_, err = c.Versions.Create(ctx, v, from)
		return err
	}
	if failure.Fault == versions.Missing && v.Outcome == versions.Building && failure.Cause != missing("Package", s.Value.Package).Cause &&
		!c.HasLasted(arrivalTime, s.Namespace, "missing", s.UID, v.Number) {
		return nil
	}
	switch {
	case failure.Fault != "" && (v.Outcome != versions.Failed || v.Cause != failure.Cause || failure.Fault == versions.NoPod):
		return c.Versions.Conclude(ctx, v, failure)
	case failure.Fault == "" && v != stored:
		_, err = c.Versions.Update(ctx, v)
	}
	return err
}

// gather fills in a version's code and the state of what it names, and returns what is amiss.
func (c *Controller) gather(ctx context.Context, s *subject, v *versions.Version) (versions.Failure, error) {
	code := s.code()
	if !v.HasCode() {
		v.Deploy = s.deploy()
		switch _, found := s.packages[s.Value.Package]; {
		case !found:
			return c.confirmMissing(ctx, kinds.Package, s.Namespace, s.Value.Package)
		case code.Failed:
			return c.buildFailure(ctx, s)
		case code.Build == "":
			return versions.Failure{}, nil
		}
	}
	if name := cmp.Or(v.Package, code.Build); v.Executor != fissionv1.ExecutorTypeContainer {
		if !s.packages[name].Fetchable && name != s.Value.Package {
			if name != code.Build {
				return missing("Package", name), nil
			} else if err := c.copyCode(ctx, s, name); err != nil && !isRefusal(err) {
				return versions.Failure{}, err
			} else if err != nil && !isFirst(s.history, *v) {
				return versions.Failure{Fault: versions.NoPod, Cause: "its code cannot be kept: " + err.Error()}, nil
			} else if err != nil {
				// A function from before the upgrade must run on, even in a namespace with no room for a copy.
				name = s.Value.Package
			}
		}
		v.Package = name
		environment, found := c.Environments.Get(s.Namespace, v.Environment)
		if v.Runtime = environment.Value.Runtime; !found {
			return c.confirmMissing(ctx, kinds.Environment, s.Namespace, v.Environment)
		}
	}
	now, err := c.readInputs(ctx, s.Namespace, v.Sources, 0)
	if v.Inputs = now.sum; err != nil || now.missing == nil {
		return versions.Failure{}, err
	}
	return missing(now.missing.Kind.Kind, now.missing.Name), nil
}

// isRefusal is true if a quota or a policy is against an object, and not of a right that has yet to arrive.
func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsForbidden(err) && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) &&
		!strings.Contains(err.Error(), " cannot create resource ")
}

// confirmMissing asks the API server, and returns a conflict if it is only the cache that lacks an object.
func (c *Controller) confirmMissing(ctx context.Context, kind kinds.Kind, namespace, name string) (versions.Failure, error) {
	if name == "" {
		return versions.Failure{Fault: versions.Missing, Cause: "it names no " + kind.Kind}, nil
	}
	object := kind.Metadata().Named(namespace, name)
	err := c.API.Get(ctx, client.ObjectKeyFromObject(object), object)
	if err == nil {
		return versions.Failure{}, apierrors.NewConflict(fissionv1.Resource(kind.Resource()), name, nil)
	}
	return missing(kind.Kind, name), client.IgnoreNotFound(err)
}

func missing(kind, name string) versions.Failure {
	return versions.Failure{Fault: versions.Missing, Cause: fmt.Sprintf("%s %s does not exist", kind, name)}
}

func (c *Controller) buildFailure(ctx context.Context, s *subject) (versions.Failure, error) {
	pkg, err := c.livePackage(ctx, s)
	if err != nil {
		return versions.Failure{}, err
	}
	if pkg.Spec.Source.IsEmpty() {
		return versions.Failure{Fault: versions.BuildFailed, Cause: fmt.Sprintf("Package %s has neither code nor source", pkg.Name)}, nil
	}
	return versions.Failure{Fault: versions.BuildFailed, Cause: fmt.Sprintf("the build of Package %s failed", pkg.Name), Log: versions.Tail(pkg.Status.BuildLog)}, nil
}

// livePackage returns the function's whole Package, or a conflict if the cache has yet to hear of a change.
func (c *Controller) livePackage(ctx context.Context, s *subject) (*fissionv1.Package, error) {
	var pkg fissionv1.Package
	if err := c.API.Get(ctx, client.ObjectKey{Namespace: s.Namespace, Name: s.Value.Package}, &pkg); err != nil {
		return nil, err
	}
	if versions.CodeOf(&pkg) != s.code() {
		return nil, apierrors.NewConflict(fissionv1.Resource("packages"), pkg.Name, nil)
	}
	return &pkg, nil
}
