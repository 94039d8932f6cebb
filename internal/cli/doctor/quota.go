package doctor

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/pkg/nswatcher"
)

var (
	// quotaRefusal matches the API server's words for a pod that a quota refuses. The groups are the
	// quota's name, and the first resource that is short with the amount that the pod asks for.
	quotaRefusal = regexp.MustCompile(`(?:exceeded|failed) quota: ([-.a-z0-9]+)(?:, requested: ([^=]+)=([^,]+))?`)
	// neededResource matches what starting a function uses up.
	neededResource = regexp.MustCompile(`^((count/)?(pods|services)|count/(deployments|replicasets)\.apps|(requests\.|limits\.)?(cpu|memory))$`)
)

const defaultLimits = `{"apiVersion":"v1","kind":"LimitRange","metadata":{"name":"defaults"},` +
	`"spec":{"limits":[{"type":"Container","default":{"cpu":"500m","memory":"256Mi"},"defaultRequest":{"cpu":"10m","memory":"32Mi"}}]}}`

func (e *exam) checkQuota(ctx context.Context) (r result, _ error) {
	if _, err := e.checkObjects(ctx, &r, "ResourceQuota", "LimitRange"); err != nil {
		return r, err
	}
	var quotas corev1.ResourceQuotaList
	if err := e.api.List(ctx, &quotas, client.InNamespace(e.name)); err != nil {
		return r, err
	}
	found, err := e.workloads()
	if err != nil {
		return r, err
	}
	for _, quota := range quotas.Items {
		if !e.checkRefusals(&r, &quota, found) {
			e.checkRoom(&r, &quota, found)
		}
	}
	r.detail = "none is set"
	if len(quotas.Items) > 0 {
		r.detail = count(len(quotas.Items), "quota") + " with room"
	}
	return r, nil
}

// checkRefusals reports the first Deployment whose pods the quota refuses, and says whether there was one.
func (e *exam) checkRefusals(r *result, quota *corev1.ResourceQuota, found workloads) bool {
	for _, deployment := range found.deployments {
		refusal := refusalOf(&deployment)
		match := quotaRefusal.FindStringSubmatch(refusal)
		if match == nil || match[1] != quota.Name {
			continue
		}
		cause := fmt.Sprintf("deployment/%s cannot create pods: %s", deployment.Name, refusal)
		switch asked, err := resource.ParseQuantity(match[3]); {
		case err == nil:
			e.explainShortage(r, cause, quota, corev1.ResourceName(match[2]), asked, found)
		case e.developer:
			r.add(Broken, e.askAdministrator(), "%s; an administrator can give the namespace default limits", cause)
		default:
			r.add(Broken, shell("echo", defaultLimits)+" | "+e.kubectlIn(e.name, "create", "-f", "-"), "%s", cause)
		}
		return true
	}
	return false
}

func (e *exam) checkRoom(r *result, quota *corev1.ResourceQuota, found workloads) {
	// A scoped quota may not count function pods at all. If it does, it shows in their refusal.
	if len(quota.Spec.Scopes) > 0 || quota.Spec.ScopeSelector != nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(quota.Spec.Hard)) {
		if hard, used := quota.Spec.Hard[name], quota.Status.Used[name]; neededResource.MatchString(string(name)) && used.Cmp(hard) >= 0 {
			cause := fmt.Sprintf("ResourceQuota %s is used up (%s: %s of %s), so no further function can start", quota.Name, name, &used, &hard)
			if e.explainShortage(r, cause, quota, name, resource.Quantity{}, found) {
				return
			}
		} else if quota.Name == names.DefaultQuota && used.Cmp(hard) >= 0 {
			fix := e.kubectlIn(e.name, "describe", "resourcequota", quota.Name)
			if !e.developer {
				fix = e.raiseQuota(quota, name, resource.Quantity{})
			}
			r.add(Broken, fix, "ResourceQuota %s is used up (%s: %s of %s), so no more of those can be made; delete some, or have an administrator allow more", quota.Name, name, &used, &hard)
		}
	}
}

// explainShortage advises a larger quota only as the last resort, and says whether leaks are to blame.
func (e *exam) explainShortage(r *result, cause string, quota *corev1.ResourceQuota, name corev1.ResourceName, asked resource.Quantity, found workloads) bool {
	show := e.kubectlIn(e.name, "describe", "resourcequota", quota.Name)
	switch hard := quota.Spec.Hard[name]; {
	case hard.IsZero():
		r.add(Broken, show, "%s; a limit of 0 is a ban, which only its owner should lift", cause)
	case e.blameLeaks(r, cause, name, found):
		return true
	case e.developer:
		r.add(Broken, show, "%s; no pod is leaked, so use less, or ask an administrator for more", cause)
	case quota.Labels[nswatcher.OwnerLabel] == nswatcher.Owner && quota.Name != names.DefaultQuota:
		r.add(Broken, e.raiseQuota(quota, name, asked), "%s; no pod is leaked, so use less, or allow more to every tenant of the profile", cause)
	default:
		r.add(Broken, e.raiseQuota(quota, name, asked), "%s; no pod is leaked, so use less, or allow more", cause)
	}
	return false
}

// raiseQuota returns the command that sets a limit to twice what is needed now.
func (e *exam) raiseQuota(quota *corev1.ResourceQuota, name corev1.ResourceName, asked resource.Quantity) string {
	limit := quota.Status.Used[name].DeepCopy()
	limit.Add(asked)
	limit.Mul(2)
	if quota.Name == names.DefaultQuota {
		// The watcher reports an annotation that cannot be read.
		room, _ := labels.ConvertSelectorToLabelsMap(quota.Annotations[names.RoomAnnotation])
		room = labels.Merge(room, labels.Set{string(name): fmt.Sprint(limit.Value())})
		return e.kubectlIn(e.name, "annotate", "--overwrite", "resourcequota", quota.Name, names.RoomAnnotation+"="+room.String())
	}
	if quota.Labels[nswatcher.OwnerLabel] == nswatcher.Owner {
		// The watcher would undo a change of its own quota.
		escape := strings.NewReplacer(".", `\.`).Replace
		return e.setValue(fmt.Sprintf("multitenant.profiles.%s.resourceQuota.hard.%s=%s", escape(e.profileName()), escape(string(name)), &limit))
	}
	return e.kubectlIn(e.name, "patch", "resourcequota", quota.Name, "--type=merge", fmt.Sprintf(`--patch={"spec":{"hard":{%q:%q}}}`, name, limit.String()))
}
