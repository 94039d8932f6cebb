package offboard

import (
	"context"
	"time"
)

// pausedRecheck is how often a paused tenant is searched for new Deployments. One whose pods are refused makes no pod
// that would bring a reconcile, and Kubernetes would come to wait a quarter of an hour before it tried again.
const pausedRecheck = 15 * time.Second

// keepStopped stops a paused tenant's workloads, and also those that the engine makes for it later.
func (j *Suspend) keepStopped(ctx context.Context, tenant Tenant) error {
	if _, due := j.rechecks.LoadOrStore(tenant.Name, nil); !due {
		time.AfterFunc(pausedRecheck, func() {
			j.rechecks.Delete(tenant.Name)
			j.Wake(tenant.Name)
		})
	}
	return j.stop(ctx, tenant)
}
