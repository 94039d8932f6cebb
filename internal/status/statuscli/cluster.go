// Package statuscli finds the watcher through a kubeconfig, reads its status API and prints the answer.
package statuscli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/pflag"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/transport"

	"example.com/fission-multitenant/internal/engine/delegate"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/pkg/nswatcher"
)

// publicBinding is the chart's ClusterRoleBinding that every ServiceAccount may read. Its subject is in the release namespace.
const publicBinding = "fission-router"

// requestTimeout bounds one request, unless --request-timeout does.
const requestTimeout = 30 * time.Second

// Flags are kubectl's connection flags. They come from clientcmd, because cli-runtime's would link
// kustomize into the watcher.
type Flags struct {
	Kubeconfig string
	Overrides  clientcmd.ConfigOverrides
}

// Add defines the flags.
func (f *Flags) Add(flags *pflag.FlagSet) {
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	names.ContextOverrideFlags.Namespace.Description = "The tenant. The namespace that Fission is installed in may be given too, and names none"
	clientcmd.BindOverrideFlags(&f.Overrides, flags, names)
	flags.StringVar(&f.Kubeconfig, clientcmd.RecommendedConfigPathFlag, "", "Path to the kubeconfig file")
}

// Cluster is a connection to the cluster that holds a release.
type Cluster struct {
	Config    *rest.Config
	Clientset kubernetes.Interface
	// Namespace is the release namespace.
	Namespace string
	// Kubeconfig and Context are the flags of those names, and may be empty.
	Kubeconfig, Context string

	// flagged is --namespace, and current is that or else the kubeconfig's namespace.
	flagged, current string
	// certain is false if Namespace is a guess.
	certain bool
}

// Connect reads the kubeconfig as kubectl does, and finds the release.
func (f *Flags) Connect(ctx context.Context) (*Cluster, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = f.Kubeconfig
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &f.Overrides)
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no cluster is configured; set KUBECONFIG or give --kubeconfig")
	} else if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	config.QPS, config.Timeout = -1, cmp.Or(config.Timeout, requestTimeout)
	config.Wrap(kinds.OutlastQuotaRaces)
	cluster := &Cluster{Config: config, flagged: f.Overrides.Context.Namespace, Kubeconfig: f.Kubeconfig, Context: f.Overrides.CurrentContext}
	if cluster.Clientset, err = kubernetes.NewForConfig(config); err != nil {
		return nil, err
	}
	if cluster.current, _, err = loader.Namespace(); err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w", err)
	}
	if err := CheckNamespace(cluster.current); err != nil {
		return nil, err
	}
	if cluster.Namespace, err = FindRelease(ctx, cluster.Clientset, cluster.current); err != nil {
		return nil, fmt.Errorf("find the release: %w", err)
	}
	if cluster.certain = cluster.Namespace != ""; !cluster.certain {
		cluster.Namespace = cluster.guessNamespace(ctx)
	}
	return cluster, nil
}

// FindRelease returns the release's namespace, or "" if the cluster tells neither this user nor, for one who may act
// as it, the account of the tenant. A tenant could imitate the watcher's pod or Lease, but not these bindings.
func FindRelease(ctx context.Context, api kubernetes.Interface, tenant string) (string, error) {
	get := func(name string) *rest.Request {
		return api.RbacV1().RESTClient().Get().Resource("clusterrolebindings").Name(name)
	}
	// A single-tenant release of the official chart has the public binding too, so the watcher's comes first.
	for _, request := range []*rest.Request{
		get(nswatcher.Owner), get(publicBinding), get(publicBinding).SetHeader(transport.ImpersonateUserHeader, delegate.User(tenant)),
	} {
		var binding rbacv1.ClusterRoleBinding
		err := request.Do(ctx).Into(&binding)
		if err == nil && len(binding.Subjects) > 0 {
			return binding.Subjects[0].Namespace, nil
		} else if err != nil && !apierrors.IsForbidden(err) && !apierrors.IsNotFound(err) {
			return "", err
		}
	}
	return "", nil
}

// guessNamespace believes --namespace, then tries the namespace that the docs use, and otherwise takes the current one.
// It never takes a namespace that is seen to be served.
func (c *Cluster) guessNamespace(ctx context.Context) string {
	const usual = "fission"
	if _, err := c.Clientset.CoreV1().ServiceAccounts(c.current).Get(ctx, delegate.Account, metav1.GetOptions{}); err == nil {
		return usual
	}
	if c.flagged != "" {
		return c.flagged
	}
	if pods, err := c.Clientset.CoreV1().Pods(usual).List(ctx, metav1.ListOptions{LabelSelector: "svc in (nswatcher, executor)"}); err == nil && len(pods.Items) > 0 {
		return usual
	}
	return c.current
}
