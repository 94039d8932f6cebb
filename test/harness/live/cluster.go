// Package live reaches the project's kind cluster and the functions on it. The demo and the kind tests share it.
package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kube/kinds"
)

// ManagedLabel onboards a namespace when it is "true".
const ManagedLabel = "fission.io/managed"

// Context is the only kubeconfig context that this package will use. The variable CLUSTER picks among the project's clusters.
var Context = strings.TrimSuffix("kind-fission-multitenant-"+os.Getenv("CLUSTER"), "-")

// Cluster holds an administrator's clients for the kind cluster.
type Cluster struct {
	Config *rest.Config
	Kube   kubernetes.Interface
	// Client is uncached, and knows Kubernetes' and Fission's types.
	Client     client.WithWatch
	Kubeconfig string
	RouterURL  string
}

// Connect opens the cluster that `ci/cluster exec` names in the environment, and refuses any other.
func Connect() (*Cluster, error) {
	cluster := &Cluster{Kubeconfig: os.Getenv("KUBECONFIG"), RouterURL: os.Getenv("ROUTER_URL")}
	if cluster.Kubeconfig == "" || cluster.RouterURL == "" {
		return nil, errors.New("no kind cluster: run this through `make e2e`, `make demo` or `ci/cluster exec`")
	}
	file, err := clientcmd.LoadFromFile(cluster.Kubeconfig)
	if err != nil {
		return nil, err
	}
	if file.CurrentContext != Context {
		return nil, fmt.Errorf("the current context is %q, and only %q may be used", file.CurrentContext, Context)
	}
	if cluster.Config, err = clientcmd.NewDefaultClientConfig(*file, nil).ClientConfig(); err != nil {
		return nil, err
	}
	cluster.Config.QPS = -1
	cluster.Config.WarningHandler = rest.NoWarnings{}
	cluster.Config.Wrap(kinds.OutlastQuotaRaces)
	if cluster.Kube, err = kubernetes.NewForConfig(cluster.Config); err != nil {
		return nil, err
	}
	types := runtime.NewScheme()
	if err := errors.Join(scheme.AddToScheme(types), fissionv1.AddToScheme(types)); err != nil {
		return nil, err
	}
	cluster.Client, err = client.NewWithWatch(cluster.Config, client.Options{Scheme: types})
	return cluster, err
}

// Containers returns the status of each container of a pod. Kubernetes lists a sidecar among the init containers.
func Containers(pod corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
}

// Starts counts, for each long-running pod, how often its containers have restarted. The key is "name/uid".
type Starts map[string]int

// ControlPlane records the pods in a release's namespace, leaving out those of hooks and functions and those that
// are already going.
func (c *Cluster) ControlPlane(ctx context.Context, namespace string) (Starts, error) {
	var pods corev1.PodList
	if err := c.Client.List(ctx, &pods, client.InNamespace(namespace), client.HasLabels{"svc"}); err != nil {
		return nil, err
	}
	starts := Starts{}
	for _, pod := range pods.Items {
		if pod.DeletionTimestamp != nil || pod.Spec.RestartPolicy != corev1.RestartPolicyAlways {
			continue
		}
		count := 0
		for _, container := range Containers(pod) {
			count += int(container.RestartCount)
		}
		starts[pod.Name+"/"+string(pod.UID)] = count
	}
	if len(starts) == 0 {
		return nil, fmt.Errorf("namespace %s has no control-plane pod", namespace)
	}
	return starts, nil
}

// Restarts counts the containers that restarted and the pods that were replaced between s and a later record.
func (s Starts) Restarts(later Starts) int {
	restarts := 0
	for pod, before := range s {
		if after, exists := later[pod]; exists {
			restarts += after - before
		} else {
			restarts++
		}
	}
	return restarts
}
