package nswatcher

import (
	"context"
	"time"
	"unique"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/retry"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/task"
	"example.com/fission-multitenant/internal/tenant/blueprint"
	"example.com/fission-multitenant/internal/tenant/quota"
)

// newNamespaceAge is the age up to which a new tenant is taken to be nearly empty, which saves a write.
const newNamespaceAge = 5 * time.Minute

var defaultQuota = kinds.Reference{Kind: kinds.Quota, Name: names.DefaultQuota}

func (c *core) defaultQuotaOf(namespace string) quota.State {
	have, _ := c.objects.CacheOf(defaultQuota).Get(namespace, defaultQuota.Name)
	if have.Value.Quota != (unique.Handle[quota.State]{}) {
		return have.Value.Quota.Value()
	}
	return quota.State{}
}

// addDefaultQuota takes a tenant's default quota one stage on. The quota controller's next count brings the next pass.
func (c *core) addDefaultQuota(ctx context.Context, tenant Tenant, want *corev1.ResourceQuota) error {
	fitted := quota.Tenant{
		Have: c.defaultQuotaOf(tenant.Name), Profile: tenant.pass.Profile,
		Empty: !tenant.Registered && time.Since(time.Unix(tenant.pass.Created, 0)) < newNamespaceAge,
	}
	profile, err := blueprint.ProfileOf(c.blueprint.Profiles, tenant.Profile)
	if err != nil && fitted.Have.Stage == quota.Enforcing {
		// The profile part reports this. Which kinds an unknown profile has taken over is not known.
		return nil
	}
	for _, object := range profile.Objects {
		if own, isQuota := object.Object.(*corev1.ResourceQuota); isQuota {
			fitted.ProfileQuota = own
		}
	}
	stage, err := c.quotas.Fit(want, fitted)
	if err != nil {
		return err
	}
	if fitted.Have.Stage != quota.Absent && fitted.Have.Stage != stage {
		// The next stage is no repair, and no news.
		ctx = task.WithJournal(ctx, func(string) {})
	}
	// Each object that the tenant makes changes the quota's status.
	return retry.RetryOnConflict(retry.DefaultRetry, func() error { return c.objects.Ensure(ctx, want) })
}
