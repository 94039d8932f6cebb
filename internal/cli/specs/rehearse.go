package specs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	spectypes "github.com/fission/fission/pkg/fission-cli/cmd/spec/types"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
)

const (
	// ownerAnnotation is how the CLI knows the objects of one folder.
	ownerAnnotation = "fission-uid"
	rehearsers      = 8
)

// Confine refuses objects of another namespace. Their archives would be the tenant's, and the CLI's lists show only the tenant.
func (f *Folder) Confine() error {
	for _, d := range f.documents {
		if object, placed := d.value.(client.Object); placed && object.GetNamespace() != f.Tenant {
			return f.fault(d, fmt.Errorf("this command works in namespace %s, and would change an object in %s; pass -n %[2]s, "+
				"give --force-namespace, or write ${NAMESPACE} for the namespace", f.Tenant, object.GetNamespace()))
		}
	}
	return nil
}

// Rehearse sends each write of an apply to the API server as a dry run, and returns every refusal. With adopt, which is
// --allowconflicts, the folder may take over objects that it did not make.
func (f *Folder) Rehearse(ctx context.Context, api client.Client, adopt bool) error {
	var faults []error
	for _, kind := range applied {
		documents := f.of(kind)
		refusals, fresh := make([]error, len(documents)), make([]bool, len(documents))
		var workers errgroup.Group
		workers.SetLimit(rehearsers)
		for index, d := range documents {
			workers.Go(func() error {
				if err := retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
					fresh[index], err = f.rehearse(ctx, api, kind, d.object(), adopt)
					return err
				}); err != nil {
					refusals[index] = f.fault(d, err)
				}
				return nil
			})
		}
		_ = workers.Wait()
		faults = append(faults, refusals...)
		if created := len(slices.DeleteFunc(fresh, func(is bool) bool { return !is })); created > 1 {
			faults = append(faults, f.checkQuota(ctx, api, kind, created))
		}
	}
	return errors.Join(append(faults, f.checkDuplicateRoutes(ctx, api))...)
}

func (f *Folder) rehearse(ctx context.Context, api client.Client, kind kinds.Kind, wanted client.Object, adopt bool) (fresh bool, _ error) {
	wanted = wanted.DeepCopyObject().(client.Object)
	if p, is := wanted.(*fissionv1.Package); is {
		for _, archive := range []*fissionv1.Archive{&p.Spec.Source, &p.Spec.Deployment} {
			// The CLI makes this archive only while it applies.
			if strings.HasPrefix(archive.URL, "archive://") {
				*archive = fissionv1.Archive{Type: fissionv1.ArchiveTypeLiteral, Literal: []byte(archive.URL)}
			}
		}
	}
	stored := kind.Metadata().Named(f.Tenant, wanted.GetName())
	switch err := api.Get(ctx, client.ObjectKeyFromObject(stored), stored); {
	case apierrors.IsNotFound(err):
		return true, api.Create(ctx, wanted, client.DryRunAll)
	case err != nil:
		return false, err
	case !adopt && (f.owner() == "" || stored.GetAnnotations()[ownerAnnotation] != f.owner()):
		return false, errors.New("it already exists, and was not made from this folder; --allowconflicts takes it over")
	}
	wanted.SetResourceVersion(stored.GetResourceVersion())
	return false, api.Update(ctx, wanted, client.DryRunAll)
}

func (f *Folder) owner() (uid string) {
	for _, d := range f.documents {
		if config, is := d.value.(*spectypes.DeploymentConfig); is {
			uid = config.UID
		}
	}
	return uid
}

// checkQuota adds up what the dry runs, one by one, would each fit in.
func (f *Folder) checkQuota(ctx context.Context, api client.Reader, kind kinds.Kind, created int) error {
	var quotas corev1.ResourceQuotaList
	if err := api.List(ctx, &quotas, client.InNamespace(f.Tenant)); apierrors.IsForbidden(err) {
		return nil
	} else if err != nil {
		return err
	}
	counted := corev1.ResourceName("count/" + kind.Resource() + "." + kind.Group)
	for _, quota := range quotas.Items {
		hard, limited := quota.Status.Hard[counted]
		if used := quota.Status.Used[counted]; limited && used.Value()+int64(created) > hard.Value() {
			return fmt.Errorf("%s has %d new %s, but the quota %s allows %s, and %s exist", f.Path(), created, kind.Resource(), quota.Name, &hard, &used)
		}
	}
	return nil
}

// checkDuplicateRoutes foresees a check that the CLI makes only right before it writes each route, and before it deletes any.
func (f *Folder) checkDuplicateRoutes(ctx context.Context, api client.Reader) error {
	documents := f.of(kinds.HTTPTrigger)
	if len(documents) == 0 {
		return nil
	}
	var stored fissionv1.HTTPTriggerList
	if err := api.List(ctx, &stored, client.InNamespace(f.Tenant)); err != nil {
		return err
	}
	routes := map[string]fissionv1.HTTPTriggerSpec{}
	for _, route := range stored.Items {
		routes[route.Name] = route.Spec
	}
	var faults []error
	for _, d := range documents {
		route := d.value.(*fissionv1.HTTPTrigger)
		before, exists := routes[route.Name]
		for name, other := range routes {
			if name != route.Name && sameCalls(route.Spec, other) && (!exists || !sameCalls(route.Spec, before)) {
				faults = append(faults, f.fault(d, fmt.Errorf("the route %s has the same host, path and methods; change or delete that one first", name)))
			}
		}
		routes[route.Name] = route.Spec
	}
	return errors.Join(faults...)
}

func sameCalls(a, b fissionv1.HTTPTriggerSpec) bool {
	samePath := a.RelativeURL != "" && a.RelativeURL == b.RelativeURL || ptr.Deref(a.Prefix, "") != "" && ptr.Equal(a.Prefix, b.Prefix)
	return samePath && a.Host == b.Host && a.Method == b.Method && sets.New(a.Methods...).Equal(sets.New(b.Methods...))
}
