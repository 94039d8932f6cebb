package deployments

import (
	"context"
	"errors"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
)

// removeUnused deletes what a function leaves when it goes, or moves to another executor. A policy keeps the executor from
// that, because it also deletes a working function's objects after any error, and at its start.
func (k *Keeper) removeUnused(ctx context.Context, namespace string, all map[types.UID]*function) (problems error) {
	for _, object := range slices.Concat(workloads.Living(k.Deployments, namespace), workloads.Living(k.Services, namespace)) {
		have := object.Value
		uid := have.Function + have.TrialOf
		if f := all[uid]; !strings.HasPrefix(object.Name, "newdeploy-") && !strings.HasPrefix(object.Name, "container-") || uid == "" || have.FunctionNamespace != namespace || f != nil && (have.TrialOf != "" || f.owns(object)) {
			continue
		}
		problems = errors.Join(problems, k.remove(ctx, object, uid))
	}
	return problems
}

// remove believes no cache.
func (k *Keeper) remove(ctx context.Context, object *workloads.Entry, uid types.UID) error {
	var live fissionv1.Function
	err := k.API.Get(ctx, client.ObjectKey{Namespace: object.Namespace, Name: object.Value.FunctionName}, &live)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	if live.UID == uid && (object.Value.TrialOf != "" || object.Name == workloads.DeploymentName(live.Spec.InvokeStrategy.ExecutionStrategy.ExecutorType, live.Namespace, live.Name, uid)) {
		return nil
	}
	for _, kind := range []kinds.Kind{kinds.Autoscaler, kinds.Service, kinds.Deployment} {
		found := kind.Metadata().Named(object.Namespace, object.Name)
		err := k.API.Get(ctx, client.ObjectKeyFromObject(found), found)
		if err == nil && found.GetLabels()[fissionv1.EXECUTOR_TYPE] != "" {
			err = k.DeleteByUID(ctx, kind, object.Namespace, object.Name, found.GetUID(), "its Function is gone, or has another executor")
		}
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return nil
}
