package doctor

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/internal/engine/ownership"
	"example.com/fission-multitenant/pkg/nswatcher"
)

const helmNameAnnotation = "meta.helm.sh/release-name"

// release is what the installed chart says should be there. The doctor has no list of its own.
type release struct {
	WatcherArgs []string       `json:"watcherArgs"`
	Components  []component    `json:"components"`
	RBAC        []rbacObject   `json:"rbac"`
	Ownership   ownership.Mode `json:"ownership"`
	Domain      string         `json:"domain"`

	// helmName is empty when Helm did not install the release.
	helmName string
	// owned has the labels and annotations by which the installer knows its objects.
	owned  metav1.ObjectMeta
	config nswatcher.Config
}

// component is a workload of the control plane.
type component struct {
	Kind     string            `json:"kind"`
	Name     string            `json:"name"`
	Selector map[string]string `json:"selector"`
	// Off says that the values ask for no replica.
	Off       bool              `json:"off"`
	Account   string            `json:"account"`
	Container string            `json:"container"`
	Env       map[string]string `json:"env"`
}

// rbacObject is a role or binding that is the same in each of its namespaces. A cluster-scoped one has "".
type rbacObject struct {
	Kind       string              `json:"kind"`
	Name       string              `json:"name"`
	Namespaces []string            `json:"namespaces"`
	Rules      []rbacv1.PolicyRule `json:"rules"`
	RoleRef    rbacv1.RoleRef      `json:"roleRef"`
	Subjects   []rbacv1.Subject    `json:"subjects"`
}

func readRelease(ctx context.Context, api client.Reader, namespace string) (*release, error) {
	maps := map[string]*corev1.ConfigMap{}
	for _, name := range []string{"fission-doctor", "fission-blueprint"} {
		found, err := find[corev1.ConfigMap](ctx, api, namespace, name)
		if err != nil {
			return nil, fmt.Errorf("read the release: %w", err)
		} else if found == nil {
			return nil, fmt.Errorf("namespace %s has no ConfigMap %s, so no multi-tenant Fission is installed there; "+
				"name Fission's namespace with --namespace, or upgrade the release with multitenant.enabled=true", namespace, name)
		}
		maps[name] = found
	}
	r := &release{helmName: maps["fission-doctor"].Annotations[helmNameAnnotation]}
	r.owned.Labels = maps["fission-doctor"].Labels
	if r.helmName != "" {
		r.owned.Annotations = map[string]string{helmNameAnnotation: r.helmName, "meta.helm.sh/release-namespace": namespace}
	}
	if err := r.parse(maps["fission-doctor"].Data["release.yaml"]); err != nil {
		return nil, fmt.Errorf("ConfigMap %s/fission-doctor is not as the chart writes it: %w", namespace, err)
	}
	blueprint, err := nswatcher.ParseBlueprint([]byte(maps["fission-blueprint"].Data["blueprint.yaml"]))
	if err != nil {
		return nil, fmt.Errorf("ConfigMap %s/fission-blueprint is not as the chart writes it: %w", namespace, err)
	}
	r.config.Namespace, r.config.Blueprint = namespace, blueprint
	return r, nil
}

// parse lets unknown fields and flags pass, so that this program can examine a newer chart.
func (r *release) parse(text string) error {
	if err := yaml.Unmarshal([]byte(text), r); err != nil {
		return err
	}
	flags := pflag.NewFlagSet("run", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.StringSliceVar(&r.config.StaticNamespaces, "static-namespaces", nil, "")
	flags.StringSliceVar(&r.config.Labels, "labels", nil, "")
	flags.BoolVar(&r.config.AllNamespaces, "all-namespaces", false, "")
	flags.StringVar(&r.config.MasterSecret, "master-secret", "", "")
	if err := flags.Parse(r.WatcherArgs); err != nil {
		return err
	}
	if len(r.config.Labels) == 0 || len(r.RBAC) == 0 || r.component(watcherName).Name == "" {
		return fmt.Errorf("release.yaml lacks the labels, the rights or the component %s", watcherName)
	}
	return nil
}

func (r *release) isStatic(namespace string) bool {
	return slices.Contains(r.config.StaticNamespaces, namespace)
}

func (r *release) component(name string) component {
	for _, candidate := range r.Components {
		if candidate.Name == name {
			return candidate
		}
	}
	return component{}
}

// rules returns the rules of the role that a binding in a namespace refers to.
func (r *release) rules(role rbacv1.RoleRef, namespace string) []rbacv1.PolicyRule {
	for _, object := range r.RBAC {
		if object.Kind == role.Kind && object.Name == role.Name && (role.Kind == "ClusterRole" || slices.Contains(object.Namespaces, namespace)) {
			return object.Rules
		}
	}
	return nil
}
