package versioning

import (
	"context"
	"errors"
	"fmt"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/functions/pools/view"
	"example.com/fission-multitenant/internal/kube/watch"
)

// unnamedTime is how long a copy or a version is left that nothing names, in which the caches catch up with each other.
const unnamedTime = 10 * time.Second

// copyCode keeps the code of a function's Package under another name, because the next deploy overwrites that one.
func (c *Controller) copyCode(ctx context.Context, s *subject, name string) error {
	original, err := c.livePackage(ctx, s)
	if err != nil {
		return err
	}
	kept := &fissionv1.Package{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: name, Labels: map[string]string{versions.CopyLabel: "true"}},
		Spec:       fissionv1.PackageSpec{Environment: original.Spec.Environment, Deployment: original.Spec.Deployment},
	}
	if err := c.API.Create(ctx, kept); client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("copying Package %s: %w", original.Name, err)
	}
	// The fetcher refuses a Package without a status, and the builder manager, which gives the first, may be away.
	err = retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.API.Get(ctx, client.ObjectKeyFromObject(kept), kept); err != nil || kept.Status.BuildStatus == fissionv1.BuildStatusNone {
			return err
		}
		kept.Status.BuildStatus, kept.Status.LastUpdateTimestamp = fissionv1.BuildStatusNone, metav1.Now()
		return c.API.Status().Update(ctx, kept)
	})
	if err != nil {
		return fmt.Errorf("giving Package %s its status: %w", name, err)
	}
	c.Packages.Remember(kept)
	s.packages[name] = c.Packages.Entry(kept).Value
	return nil
}

// trim deletes the versions beyond those that are kept, and then the copies that no version names. A restore leaves
// versions whose Function has another UID, and no owner by which Kubernetes would collect them.
func (c *Controller) trim(ctx context.Context, namespace string, histories map[types.UID]versions.History, functions []*watch.Entry[view.Function]) (problems error) {
	began, living, named := time.Now(), sets.New[types.UID](), sets.New[string]()
	hasTime := func() bool {
		if time.Since(began) > turn {
			c.Queue.Add(namespace)
			return false
		}
		return true
	}
	for _, function := range functions {
		living.Insert(function.UID)
		named.Insert(function.Value.Package)
	}
	for uid, history := range histories {
		surplus := history.Surplus()
		if !living.Has(uid) && c.HasLasted(unnamedTime, namespace, "ownerless", namespace, uid) {
			surplus = history
		}
		for _, v := range history {
			named.Insert(v.Package)
		}
		for _, v := range surplus {
			if entry, found := c.Versions.Cache.Get(namespace, v.Name); found && hasTime() {
				problems = errors.Join(problems, c.Versions.Cache.Delete(ctx, c.API, entry))
			}
		}
	}
	for _, pkg := range c.Packages.In(namespace) {
		if pkg.Value.Copy && !named.Has(pkg.Name) && c.HasLasted(unnamedTime, namespace, "unnamed", pkg.UID) && hasTime() {
			problems = errors.Join(problems, c.Packages.Delete(ctx, c.API, *pkg))
		}
	}
	return problems
}
