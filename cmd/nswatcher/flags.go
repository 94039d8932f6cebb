package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/fission/fission/pkg/generated/clientset/versioned"
	"github.com/spf13/pflag"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/served"
	"example.com/fission-multitenant/internal/kube/kinds"
)

const masterKeyVariable = "FISSION_INTERNAL_AUTH_SECRET"

// clusterFlags say which cluster a process works on.
type clusterFlags struct{ kubeconfig string }

func (f *clusterFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&f.kubeconfig, "kubeconfig", "", "kubeconfig file, when running outside the cluster")
}

// cluster never falls back to the user's current context. A process writes to whatever it reaches, and another
// cluster's Packages would make every archive look unused.
func (f *clusterFlags) cluster() (cluster *rest.Config, err error) {
	if f.kubeconfig == "" {
		cluster, err = rest.InClusterConfig()
	} else {
		cluster, err = clientcmd.BuildConfigFromFlags("", f.kubeconfig)
	}
	if err != nil {
		return nil, fmt.Errorf("find the cluster (outside one, give --kubeconfig): %w", err)
	}
	// The client has no limit on its requests, because a shared one would let one tenant delay another.
	cluster.QPS, cluster.UserAgent = -1, names.Owner+"/"+version
	cluster.Wrap(kinds.OutlastQuotaRaces)
	return cluster, nil
}

func (f *clusterFlags) client() (kinds.Client, error) {
	cluster, err := f.cluster()
	if err != nil {
		return kinds.Client{}, err
	}
	return kinds.NewClient(cluster)
}

// tenantFlags are the flags of a process that follows the tenants.
type tenantFlags struct {
	clusterFlags
	static []string
	limits string
}

func (f *tenantFlags) addFlags(flags *pflag.FlagSet) {
	f.clusterFlags.addFlags(flags)
	flags.StringSliceVar(&f.static, "static-namespaces", nil, "namespaces that are always served")
	flags.StringVar(&f.limits, "limits", "", "the limits of each profile, as JSON; without it the process follows no profile and pauses no tenant")
}

func (f *tenantFlags) follow(ctx context.Context) (*served.Set, error) {
	cluster, err := f.cluster()
	if err != nil {
		return nil, err
	}
	client, err := versioned.NewForConfig(cluster)
	if err != nil {
		return nil, err
	}
	if f.limits == "" {
		return served.Follow(ctx, client, f.static, nil)
	}
	table, err := limits.Parse(f.limits)
	if err != nil {
		return nil, fmt.Errorf("--limits: %w", err)
	}
	namespaces, err := metadata.NewForConfig(cluster)
	if err != nil {
		return nil, err
	}
	return served.Follow(ctx, client, f.static, served.NewProfiles(namespaces, table))
}

// withoutVariable is the default of --without, which `kubectl set env` can give to a running release.
const withoutVariable = "NSWATCHER_WITHOUT"

func addWithoutFlag(flags *pflag.FlagSet, without *[]string) {
	fromEnvironment := strings.FieldsFunc(os.Getenv(withoutVariable), func(letter rune) bool { return letter == ',' })
	flags.StringSliceVar(without, "without", fromEnvironment, "janitors or remedies to leave out, so that a test can show the engine's defect")
	flags.Lookup("without").Hidden = true
}

func parseURL(flag, text string) (*url.URL, error) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Scheme != "http" || parsed.Host == "" {
		return nil, fmt.Errorf("--%s is %q; it must have the form http://host:port", flag, text)
	}
	return parsed, nil
}
