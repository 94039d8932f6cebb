package remedy

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
)

const (
	variablesReason = "a Secret or a ConfigMap that it read at its start has changed"
	// spareGraceSeconds is for a call that takes a waiting pod in the moment of its deletion.
	spareGraceSeconds = 5
)

// changedVariables replaces the pods that took a Secret or a ConfigMap into their variables before it changed.
//
// The engine follows only those in a Function's own lists. This goes by the pods' specs, so it covers an Environment's
// runtime and builder, a container function's podspec, and the release's pod settings alike. The notes are on the pods,
// because a pool's are dropped at any update, even one that starts no pod.
func (c *cluster) changedVariables(ctx context.Context, namespace string) (problems error) {
	known := byUID(c.Functions, namespace)
	var spare, others []*workloads.Entry
	for _, p := range slices.Concat(workloads.Living(c.Pods, namespace), workloads.Living(c.BuilderPods, namespace)) {
		if p.Value.TrialOf != "" {
			continue
		}
		named := p.Value.Sources.References()
		// A container function's own lists become variables too, and a change of those makes a new version.
		if function := known[p.Value.Function]; function != nil && p.Value.Boxed {
			own := function.Value.References()
			named = slices.DeleteFunc(named, func(reference kinds.Reference) bool { return slices.Contains(own, reference) })
		}
		outdated, err := c.isOutdated(ctx, p, named)
		if problems = errors.Join(problems, err); outdated && p.Value.Waiting {
			spare = append(spare, p)
		} else if outdated {
			others = append(others, p)
		}
	}
	// The waiting pods go first, or a function would move from one outdated pod to another.
	for _, p := range slices.Concat(spare, others) {
		problems = errors.Join(problems, c.replaceOutdated(ctx, p))
	}
	return problems
}

func (c *cluster) isOutdated(ctx context.Context, p *workloads.Entry, named []kinds.Reference) (bool, error) {
	if len(named) == 0 {
		return false, nil
	}
	if note := p.Value.Notes.Variables; note != "" {
		now, err := c.read(ctx, p.Namespace, named, pollAge)
		return err == nil && sidecar.Digest(now.versions...) != note, err
	}
	now, err := c.read(ctx, p.Namespace, named, 0)
	if err != nil {
		return false, err
	}
	note := sidecar.Digest(now.versions...)
	// A pod that ran before this process saw it may have missed a change.
	if p.Value.Started != 0 && now.written > p.Value.Created {
		note = "unknown"
	}
	return false, c.Annotate(ctx, kinds.Pod, p, workloads.VariablesAnnotation, note)
}

// replaceOutdated spares a pod whose successor could not start, because an object or a key is gone.
func (c *cluster) replaceOutdated(ctx context.Context, p *workloads.Entry) error {
	var deployment *workloads.Entry
	if !p.Value.Pooled && !p.Value.Builder {
		// A pod from before the last roll is on its way out already.
		all := workloads.Living(c.Deployments, p.Namespace)
		index := slices.IndexFunc(all, func(d *workloads.Entry) bool {
			return d.Value.Function == p.Value.Function && d.Value.Notes.Roll == p.Value.Notes.Roll
		})
		if index < 0 {
			return nil
		}
		deployment = all[index]
	}
	var whole corev1.Pod
	if err := c.API.Get(ctx, client.ObjectKey{Namespace: p.Namespace, Name: p.Name}, &whole); err != nil || whole.DeletionTimestamp != nil {
		return client.IgnoreNotFound(err)
	}
	if starts, err := c.canStart(ctx, p.Namespace, workloads.StartInputs(&whole.Spec)); !starts {
		return err
	}
	switch {
	case deployment != nil:
		c.Log.Info("rolling a Deployment", "namespace", p.Namespace, "name", deployment.Name, "reason", variablesReason)
		return c.PatchVersion(ctx, kinds.Deployment, deployment,
			`{"metadata":{"resourceVersion":%s},"spec":{"template":{"metadata":{"annotations":{%s:%s}}}}}`, workloads.RollAnnotation, sidecar.Digest(p.UID))
	case p.Value.Builder:
		return c.replaceBuilder(ctx, p)
	case p.Value.Waiting:
		_, err := c.endPod(ctx, p, spareGraceSeconds, variablesReason)
		return err
	}
	return c.DeleteByUID(ctx, kinds.Pod, p.Namespace, p.Name, p.UID, variablesReason)
}

// replaceBuilder waits for a moment without builds. The pod then goes at once, because the builder manager takes one
// that is being deleted for ready, and would fail the next build on it. With no pod, that build waits.
func (c *cluster) replaceBuilder(ctx context.Context, p *workloads.Entry) error {
	if p.Value.Ready {
		if busy, err := c.HasBuild(ctx, p.Namespace, p.Value.EnvironmentName, view.Unbuilt...); busy || err != nil {
			return err
		}
	}
	_, err := c.endPod(ctx, p, 0, variablesReason)
	return err
}
