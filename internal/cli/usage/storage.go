package usage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/stored"
)

// addStored gives each tenant its bytes in storage. The record is in the release namespace, so a developer gets none.
func (r *Report) addStored(ctx context.Context, api client.Reader, release string, whole bool) error {
	table, err := installedLimits(ctx, api, release)
	var all map[string]stored.Usage
	if err == nil {
		all, err = stored.Read(ctx, api, release)
	}
	if apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	var total int64
	for _, tenant := range r.Tenants {
		used := all[tenant.Name].Bytes
		tenant.Stored = &Amount{Used: *bytes(used)}
		if limit := table.OfTenant(tenant.Profile).StoredBytes; limit > 0 {
			tenant.Stored.Quota = bytes(limit)
		}
		total += used
	}
	r.Total.Stored = &Amount{Used: *bytes(total)}
	if whole {
		for _, usage := range all {
			r.OtherStored += usage.Bytes + usage.Left
		}
		r.OtherStored -= total
	}
	return nil
}

func bytes(count int64) *resource.Quantity { return resource.NewQuantity(count, resource.BinarySI) }

// installedLimits reads the table from a sidecar's arguments. Every sidecar has the same one.
func installedLimits(ctx context.Context, api client.Reader, release string) (limits.Table, error) {
	var executor appsv1.Deployment
	if err := api.Get(ctx, client.ObjectKey{Namespace: release, Name: "executor"}, &executor); err != nil {
		return limits.Table{}, fmt.Errorf("read the release's limits: %w", err)
	}
	for _, container := range slices.Concat(executor.Spec.Template.Spec.InitContainers, executor.Spec.Template.Spec.Containers) {
		for _, argument := range container.Args {
			if text, found := strings.CutPrefix(argument, "--limits="); found {
				return limits.Parse(text)
			}
		}
	}
	return limits.Table{}, nil
}
