package remedy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	expiring "k8s.io/apimachinery/pkg/util/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/kinds"
	"example.com/fission-multitenant/internal/looks"
	"example.com/fission-multitenant/internal/watch"
)

// inputs replaces the pods of a function whose Secrets, ConfigMaps or Package have changed.
//
// The executor follows the first two only where it may list them all, and the last only if the Function is changed too.
// This asks for the metadata of those Secrets and ConfigMaps that a running function names, and for nothing else.
type inputs struct {
	*cluster
	packages *watch.Cache[int64]
	// versions has the resource versions that were read lately.
	versions *expiring.Expiring
}

func changedInputs(c *cluster) remedy {
	functions, deployments, pods := c.functions(), c.deployments(), c.pods()
	generation := func(object client.Object) (string, int64) { return object.GetNamespace(), object.GetGeneration() }
	r := inputs{c, watch.Follow(&c.Caches, kinds.Package.Metadata(), generation, c.Wake), expiring.NewExpiring()}
	return func(ctx context.Context, namespace string) (problems error) {
		known := byUID(functions, namespace)
		for kind, cache := range map[kinds.Kind]*watch.Cache[workload]{kinds.Deployment: deployments, kinds.Pod: pods} {
			for _, running := range living(cache, namespace) {
				if function := known[running.Value.function]; function != nil && !running.Value.ScaledDown {
					problems = errors.Join(problems, r.check(ctx, kind, running, function.Value))
				}
			}
		}
		return problems
	}
}

func (r inputs) check(ctx context.Context, kind kinds.Kind, running *watch.Entry[workload], f function) error {
	current, err := r.sumUp(ctx, running.Namespace, f)
	switch have := running.Value.inputs; {
	case err != nil || have == current:
		return err
	// What has just started has loaded today's inputs. What was scaled up again looks outdated once, at no harm.
	case have == "":
		return r.annotate(ctx, kind, running, inputsAnnotation, current)
	case !r.hasLasted(running.Namespace, running.UID, current):
		return nil
	}
	if loadable, err := r.isLoadable(ctx, running.Namespace, f.pkg); !loadable {
		return err
	}
	const reason = "a Secret, a ConfigMap or the Package of its function has changed"
	if kind == kinds.Pod {
		return r.delete(ctx, kind, running.Namespace, running.Name, running.UID, reason)
	}
	r.Log.Info("rolling a Deployment", "namespace", running.Namespace, "name", running.Name, "reason", reason)
	return r.patchVersion(ctx, kind, running,
		`{"metadata":{"resourceVersion":%[1]s,"annotations":{%[2]s:%[3]s}},"spec":{"template":{"metadata":{"annotations":{%[2]s:%[3]s}}}}}`, inputsAnnotation, current)
}

func (r inputs) sumUp(ctx context.Context, namespace string, f function) (string, error) {
	pkg, _ := r.packages.Get(namespace, f.pkg)
	versions := []any{pkg.UID, pkg.Value}
	if r.options.EngineFollowsSecrets || slices.Contains(r.options.Static, namespace) {
		return digest(versions...), nil
	}
	for _, named := range []struct {
		kind  kinds.Kind
		names string
	}{{kinds.Secret, f.secrets}, {kinds.ConfigMap, f.configMaps}} {
		for name := range strings.FieldsSeq(named.names) {
			version, err := r.versionOf(ctx, named.kind, namespace, name)
			if err != nil {
				return "", err
			}
			versions = append(versions, version)
		}
	}
	return digest(versions...), nil
}

// versionOf goes on giving the last version of an object that is gone, because a new pod could not start without it.
func (r inputs) versionOf(ctx context.Context, kind kinds.Kind, namespace, name string) (string, error) {
	type reading struct {
		version string
		at      time.Time
	}
	key := kind.Kind + "/" + namespace + "/" + name
	stored, _ := r.versions.Get(key)
	last, _ := stored.(reading)
	if time.Since(last.at) < looks.Interval-time.Second {
		return last.version, nil
	}
	object := kind.Metadata().Named(namespace, name)
	if err := r.API.Get(ctx, client.ObjectKeyFromObject(object), object); client.IgnoreNotFound(err) != nil {
		return "", fmt.Errorf("reading %s %s: %w", kind, name, err)
	}
	last = reading{cmp.Or(object.GetResourceVersion(), last.version), time.Now()}
	r.versions.Set(key, last, 4*looks.Interval)
	return last.version, nil
}

// isLoadable spares a function whose Package is gone or not built, since only its present pods can serve it.
func (r inputs) isLoadable(ctx context.Context, namespace, name string) (bool, error) {
	if name == "" {
		return true, nil
	}
	var pkg fissionv1.Package
	err := r.API.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &pkg)
	status := pkg.Status.BuildStatus
	return err == nil && (status == fissionv1.BuildStatusSucceeded || status == fissionv1.BuildStatusNone), client.IgnoreNotFound(err)
}
