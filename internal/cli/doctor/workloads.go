package doctor

import (
	"cmp"
	"context"
	"slices"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/versions"
)

// workloads is what the examined namespace asks the engine to run, and what it runs.
type workloads struct {
	environments []fv1.Environment
	packages     []fv1.Package
	functions    []fv1.Function
	// home is the namespace of the Deployments and pods.
	home        string
	deployments []appsv1.Deployment
	pods        []corev1.Pod
	// histories has each function's versions, by its UID.
	histories map[types.UID]versions.History
}

func (e *exam) listWorkloads(ctx context.Context) (workloads, error) {
	home := e.name
	if home == metav1.NamespaceDefault {
		home = cmp.Or(e.release.component("executor").Env["FISSION_FUNCTION_NAMESPACE"], home)
	}
	var environments fv1.EnvironmentList
	var packages fv1.PackageList
	var functions fv1.FunctionList
	var deployments appsv1.DeploymentList
	var pods corev1.PodList
	// Owners are read last, so that a new one's workload is not taken for a leftover, nor a new version's Package for missing.
	err := e.listIn(ctx, home, &deployments, &pods)
	histories, historiesErr := e.listHistories(ctx)
	err = cmp.Or(err, historiesErr, e.listIn(ctx, e.name, &functions, &packages, &environments))
	return workloads{environments.Items, packages.Items, functions.Items, home, slices.DeleteFunc(deployments.Items, func(deployment appsv1.Deployment) bool {
		return deployment.DeletionTimestamp != nil || (deployment.Labels[fv1.EXECUTOR_TYPE] == "" && deployment.Labels["owner"] != "buildermgr")
	}), pods.Items, histories}, err
}

// pointer is a pointer to an item of a list.
type pointer[T any] interface {
	*T
	client.Object
}

func named[T any, P pointer[T]](items []T, name string) P {
	for i := range items {
		if P(&items[i]).GetName() == name {
			return &items[i]
		}
	}
	return nil
}

func withUID[T any, P pointer[T]](items []T, uid string) P {
	for i := range items {
		if string(P(&items[i]).GetUID()) == uid {
			return &items[i]
		}
	}
	return nil
}
