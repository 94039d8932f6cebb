package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/auth/hmac"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/tenant/stamp"
)

// blueprintObjects returns what the watcher should have made in the namespace.
func (e *exam) blueprintObjects() (objects []client.Object) {
	if e.name == "" || e.static() || !e.wanted() {
		return nil
	}
	blueprint := e.release.config.Blueprint
	wanted := slices.Clone(blueprint.Profiles[e.profileName()].Objects)
	for _, part := range blueprint.Parts {
		wanted = append(wanted, part.Objects...)
	}
	for _, object := range wanted {
		objects = append(objects, object.In(e.name))
	}
	return objects
}

func kindOf(object client.Object) string { return object.GetObjectKind().GroupVersionKind().Kind }

// liveCopy returns the metadata of the object that has a wanted object's name, or nil.
func (e *exam) liveCopy(ctx context.Context, want client.Object) (*metav1.PartialObjectMetadata, error) {
	live := &metav1.PartialObjectMetadata{}
	live.SetGroupVersionKind(want.GetObjectKind().GroupVersionKind())
	if err := e.api.Get(ctx, client.ObjectKeyFromObject(want), live); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return live, nil
}

// squatter returns a finding if someone else's object holds a name that the watcher needs.
func (e *exam) squatter(kind string, live metav1.Object) []Finding {
	if !stamp.IsForeign(live) {
		return nil
	}
	if slices.Contains([]string{"ResourceQuota", "LimitRange", "NetworkPolicy"}, kind) {
		return []Finding{broken(e.kubectlIn(e.name, "get", strings.ToLower(kind), live.GetName(), "--output=yaml"),
			"%s %s was made by someone else, and is a guardrail; have its owner move it to another name", kind, live.GetName())}
	}
	return []Finding{{
		State: Broken, Fix: e.kubectlIn(e.name, "delete", strings.ToLower(kind), live.GetName()),
		Cause: fmt.Sprintf("%s %s was made by someone else; save it under another name first, if it is needed", kind, live.GetName()),
	}}
}

// checkObjects looks for the blueprint's objects of some kinds, and returns the names of those that are there.
func (e *exam) checkObjects(ctx context.Context, r *result, kinds ...string) (present []string, err error) {
	var missing []string
	for _, want := range e.blueprintObjects() {
		if !slices.Contains(kinds, kindOf(want)) {
			continue
		}
		live, err := e.liveCopy(ctx, want)
		if err != nil {
			return nil, err
		} else if live == nil {
			missing = append(missing, kindOf(want)+" "+want.GetName())
			continue
		}
		present = append(present, want.GetName())
		r.findings = append(r.findings, e.squatter(kindOf(want), live)...)
	}
	if len(missing) > 0 {
		e.blameWatcher(r, "there is no %s", strings.Join(missing, " and no "))
	}
	return present, nil
}

func (e *exam) checkRegistration(ctx context.Context) (r result, _ error) {
	if e.static() {
		return result{detail: "a static namespace needs no FissionTenant"}, nil
	}
	// Only one that was adopted may have another name.
	var tenants fv1.FissionTenantList
	if usual, err := find[fv1.FissionTenant](ctx, e.api, "", e.name); err != nil {
		return r, err
	} else if usual != nil && usual.Spec.Namespace == e.name {
		tenants.Items = append(tenants.Items, *usual)
	} else if err := e.api.List(ctx, &tenants); err != nil {
		return r, err
	}
	index := slices.IndexFunc(tenants.Items, func(tenant fv1.FissionTenant) bool { return tenant.Spec.Namespace == e.name })
	if index < 0 {
		for _, other := range tenants.Items {
			if other.Name == e.name {
				r.add(Broken, e.kubectl("delete", "fissiontenant", e.name), "FissionTenant %s registers another namespace, %s", e.name, other.Spec.Namespace)
				return r, nil
			}
		}
		e.blameWatcher(&r, "there is no FissionTenant %s, so the engine ignores the namespace", e.name)
		return r, nil
	}
	switch tenant := tenants.Items[index]; {
	case tenant.DeletionTimestamp != nil:
		r.add(Broken, e.kubectl("edit", "fissiontenant", tenant.Name),
			"FissionTenant %s is being deleted, and waits for the finalizers %v; remove one only if its controller is gone for good", tenant.Name, tenant.Finalizers)
	case !meta.IsStatusConditionTrue(tenant.Status.Conditions, fv1.FissionTenantConditionReady):
		e.blameWatcher(&r, "FissionTenant %s is not Ready", tenant.Name)
	default:
		r.detail = "FissionTenant " + tenant.Name + " is Ready"
	}
	return r, nil
}

// checkAccounts covers the control plane too, because an access review passes for an account that does not exist.
func (e *exam) checkAccounts(ctx context.Context) (r result, _ error) {
	present, err := e.checkObjects(ctx, &r, "ServiceAccount")
	if err != nil {
		return r, err
	}
	fromChart := map[string][]string{}
	for _, component := range e.release.Components {
		fromChart[e.cluster.Namespace] = append(fromChart[e.cluster.Namespace], component.Account)
	}
	if e.static() {
		present = []string{fv1.FissionFetcherSA, fv1.FissionBuilderSA}
		fromChart[e.name] = append(fromChart[e.name], present...)
	}
	for _, namespace := range slices.Compact([]string{e.name, e.cluster.Namespace}) {
		if len(fromChart[namespace]) == 0 {
			continue
		}
		var live corev1.ServiceAccountList
		if err := e.api.List(ctx, &live, client.InNamespace(namespace)); err != nil {
			return r, err
		}
		for _, name := range fromChart[namespace] {
			if !slices.ContainsFunc(live.Items, func(account corev1.ServiceAccount) bool { return account.Name == name }) {
				r.add(Broken, e.kubectlIn(namespace, "create", "serviceaccount", name), "there is no ServiceAccount %s in %s", name, namespace)
			}
		}
	}
	r.detail = strings.Join(append(present, count(len(e.release.Components), "control-plane account")), ", ")
	return r, nil
}

// masterKey returns the master key, or a finding if there is none.
func (e *exam) masterKey(ctx context.Context) ([]byte, []Finding, error) {
	namespace, name := e.cluster.Namespace, e.release.config.MasterSecret
	master, err := find[corev1.Secret](ctx, e.api, namespace, name)
	var r result
	switch {
	case err != nil:
		return nil, nil, err
	case master == nil:
		r.add(Broken, e.kubectlIn(namespace, "create", "secret", "generic", name, "--from-file=secret=SAVED_KEY_FILE"),
			"there is no master key: Secret %s is missing from %s", name, namespace)
	case len(master.Data["secret"]) == 0:
		r.add(Broken, e.kubectlIn(namespace, "edit", "secret", name), `there is no master key: the field "secret" of Secret %s is empty`, name)
	default:
		return master.Data["secret"], nil, nil
	}
	return nil, r.findings, nil
}

// checkKeys derives the keys as the engine does when it verifies a call, and so does not rely on the watcher's code.
func (e *exam) checkKeys(ctx context.Context) (r result, _ error) {
	if e.release.config.MasterSecret == "" {
		return result{detail: "internal authentication is off"}, nil
	}
	master, findings, err := e.masterKey(ctx)
	if master == nil {
		return result{findings: findings}, err
	}
	keys, err := find[corev1.Secret](ctx, e.api, e.name, fv1.TenantAuthKeysSecret)
	if err != nil {
		return r, err
	} else if keys == nil {
		e.blameWatcher(&r, "there is no Secret %s, so no function pod can start", fv1.TenantAuthKeysSecret)
		return r, nil
	}
	if r.findings = e.squatter("Secret", keys); r.findings != nil {
		return r, nil
	}
	var wrong []string
	for field, service := range map[string]hmac.Service{
		fv1.TenantAuthFetcherKey: hmac.ServiceFetcher, fv1.TenantAuthBuilderKey: hmac.ServiceBuilder, fv1.TenantAuthStorageKey: hmac.ServiceStoragesvc,
	} {
		if string(keys.Data[field]) != hmac.EncodeKeyForEnv(hmac.DeriveServiceKeyNS(master, service, e.name)) {
			wrong = append(wrong, field)
		}
	}
	if slices.Sort(wrong); len(wrong) > 0 {
		e.blameWatcher(&r, "Secret %s does not match the master key in %s, so signed calls are refused", keys.Name, strings.Join(wrong, ", "))
	}
	r.detail = keys.Name + " matches the master key"
	return r, nil
}
