package controlplane

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"

	"helm.sh/helm/v3/pkg/action"
	"helm.sh/helm/v3/pkg/chart"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	helmrelease "helm.sh/helm/v3/pkg/release"
	"helm.sh/helm/v3/pkg/strvals"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/tool"
)

// MasterSecret is the name of the Secret in the release namespace that holds the master key.
const MasterSecret = "fission-internal-auth"

// Chart says what to install or upgrade to. The zero value is this project's chart with its default
// values, so with multitenant.enabled off.
type Chart struct {
	// Name and Namespace are the release's, and default to "fission". Upgrade ignores them.
	Name, Namespace string
	// Path is a chart's folder or archive.
	Path string
	// Values is the text of a values file. Set holds --set expressions, which override it.
	Values string
	Set    []string
	// NoMasterSecret leaves out the master key that otherwise stands in for the one that the
	// chart's pod would make.
	NoMasterSecret bool
	// TakeOwnership is Helm's --take-ownership.
	TakeOwnership bool
	// Hooks runs the chart's hooks. Helm then waits for each hook Job, which the test must complete.
	Hooks bool
}

// Release is an installed chart.
type Release struct {
	Name, Namespace string
	// Helm is Helm's record of the latest revision, with its Manifest, Hooks and Info.Notes.
	Helm *helmrelease.Release

	plane *ControlPlane
}

// Install installs a chart, creating its namespace, and returns once its CRDs are served and its
// admission policies are in force.
func (c *ControlPlane) Install(ctx context.Context, spec Chart) (*Release, error) {
	r := &Release{Name: cmp.Or(spec.Name, "fission"), Namespace: cmp.Or(spec.Namespace, "fission"), plane: c}
	loaded, values, err := spec.load()
	if err != nil {
		return nil, err
	}
	configuration, err := r.Configuration()
	if err != nil {
		return nil, err
	}
	install := action.NewInstall(configuration)
	install.ReleaseName, install.Namespace, install.CreateNamespace = r.Name, r.Namespace, true
	install.DisableHooks, install.TakeOwnership, install.Timeout = !spec.Hooks, spec.TakeOwnership, await.Patience
	// Helm's own validation downloads and parses the whole OpenAPI document, which takes seconds.
	install.DisableOpenAPIValidation = true
	if r.Helm, err = install.RunWithContext(ctx, loaded, values); err != nil {
		return nil, fmt.Errorf("installing %s: %w", r.Name, err)
	}
	return r, r.settle(ctx, spec)
}

// Upgrade upgrades the release and waits as Install does. It reuses no earlier value.
func (r *Release) Upgrade(ctx context.Context, spec Chart) error {
	loaded, values, err := spec.load()
	if err != nil {
		return err
	}
	configuration, err := r.Configuration()
	if err != nil {
		return err
	}
	upgrade := action.NewUpgrade(configuration)
	upgrade.Namespace, upgrade.ResetValues, upgrade.DisableOpenAPIValidation = r.Namespace, true, true
	upgrade.DisableHooks, upgrade.TakeOwnership, upgrade.Timeout = !spec.Hooks, spec.TakeOwnership, await.Patience
	upgraded, err := upgrade.RunWithContext(ctx, r.Name, loaded, values)
	if err != nil {
		return fmt.Errorf("upgrading %s: %w", r.Name, err)
	}
	r.Helm = upgraded
	return r.settle(ctx, spec)
}

// Uninstall uninstalls the release without hooks, and returns once its policies are out of force.
func (r *Release) Uninstall(ctx context.Context) error {
	configuration, err := r.Configuration()
	if err != nil {
		return err
	}
	uninstall := action.NewUninstall(configuration)
	uninstall.DisableHooks, uninstall.DeletionPropagation = true, "background"
	if _, err := uninstall.Run(r.Name); err != nil {
		return fmt.Errorf("uninstalling %s: %w", r.Name, err)
	}
	return r.plane.AwaitPolicies(ctx)
}

// Configuration returns what the Helm SDK's actions need to work in the release's namespace.
func (r *Release) Configuration() (*action.Configuration, error) {
	flags := genericclioptions.NewConfigFlags(true)
	flags.KubeConfig, flags.Namespace = &r.plane.Kubeconfig, &r.Namespace
	flags.CacheDir = new(r.plane.path("discovery-" + rand.Text()))
	flags.WrapConfigFn = func(*rest.Config) *rest.Config { return rest.CopyConfig(r.plane.Config) }
	configuration := &action.Configuration{}
	return configuration, configuration.Init(flags, r.Namespace, "secret", func(string, ...any) {})
}

func (spec Chart) load() (*chart.Chart, chartutil.Values, error) {
	loaded, err := loader.Load(cmp.Or(spec.Path, filepath.Join(tool.Root(), "charts", "fission-all")))
	if err != nil {
		return nil, nil, err
	}
	values, err := chartutil.ReadValues([]byte(spec.Values))
	if err != nil {
		return nil, nil, fmt.Errorf("reading the values: %w", err)
	}
	for _, expression := range spec.Set {
		if err := strvals.ParseInto(expression, values); err != nil {
			return nil, nil, fmt.Errorf("reading --set %s: %w", expression, err)
		}
	}
	return loaded, values, nil
}

func (r *Release) settle(ctx context.Context, spec Chart) error {
	if !spec.NoMasterSecret {
		master := &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{
				Name: MasterSecret, Namespace: r.Namespace,
				Labels:      map[string]string{"app.kubernetes.io/managed-by": "Helm"},
				Annotations: map[string]string{"meta.helm.sh/release-name": r.Name, "meta.helm.sh/release-namespace": r.Namespace},
			},
			StringData: map[string]string{"secret": rand.Text() + rand.Text()},
		}
		if err := r.plane.Client.Create(ctx, master); client.IgnoreAlreadyExists(err) != nil {
			return fmt.Errorf("creating the master key: %w", err)
		}
	}
	if err := r.plane.awaitCRDs(ctx); err != nil {
		return err
	}
	return r.plane.AwaitPolicies(ctx)
}
