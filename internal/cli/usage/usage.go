// Package usage sums up what each tenant has and runs.
package usage

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	podresources "k8s.io/component-helpers/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// Report is the JSON form.
type Report struct {
	Tenants []*Tenant `json:"tenants"`
	// Total sums up the tenants, without their quotas.
	Total Tenant `json:"total"`
	// OtherStored is the bytes in storage of static and former namespaces, in a report on all tenants.
	OtherStored int64 `json:"otherStoredBytes,omitempty"`
}

// Tenant is one namespace. As in a quota, every pod counts that has not finished, whoever made it.
type Tenant struct {
	Name      string `json:"name"`
	Profile   string `json:"profile,omitempty"`
	Functions Amount `json:"functions"`
	Pods      Amount `json:"pods"`
	// CPU and Memory are the pods' requests.
	CPU    Amount `json:"cpu"`
	Memory Amount `json:"memory"`
	// Stored is the bytes of its archives. Only an administrator can read that.
	Stored *Amount `json:"stored,omitempty"`
	// Asleep and Awake count its pools and builders. It Sleeps if one is asleep and none awake.
	Asleep int  `json:"asleep"`
	Awake  int  `json:"awake"`
	Sleeps bool `json:"sleeps"`
}

// Amount is a sum, and the lowest quota on it if there is one.
type Amount struct {
	Used  resource.Quantity  `json:"used"`
	Quota *resource.Quantity `json:"quota,omitempty"`
}

var one = resource.MustParse("1")

// Read reports on every tenant, or on one namespace. For that, the role view there is enough.
func Read(ctx context.Context, api client.Reader, release, only string) (Report, error) {
	tenants := map[string]*Tenant{}
	note := func(namespace client.Object) {
		if labels := namespace.GetLabels(); labels[names.ServedLabel] == "true" {
			tenants[namespace.GetName()] = &Tenant{Name: namespace.GetName(), Profile: labels[names.ProfileLabel]}
		}
	}
	if only == "" {
		if err := each(ctx, api, kinds.Namespace.Metadata(), note, watch.Selector(names.ServedLabel+"=true")); err != nil {
			return Report{}, err
		}
	} else {
		namespace := kinds.Namespace.Metadata().Named("", only)
		if err := api.Get(ctx, client.ObjectKeyFromObject(namespace), namespace); err != nil {
			return Report{}, err
		}
		if note(namespace); len(tenants) == 0 {
			return Report{}, fmt.Errorf("%s is not a tenant; to see why, run: nswatcher doctor %[1]s", only)
		}
	}
	for _, source := range []struct {
		kind      kinds.Kind
		add       func(*Tenant, client.Object)
		selection client.ListOption
	}{
		{kinds.Function.Metadata(), func(t *Tenant, _ client.Object) { t.Functions.Used.Add(one) }, client.MatchingLabels{}},
		{kinds.Pod, (*Tenant).addPod, client.MatchingLabels{}},
		{kinds.Quota, (*Tenant).addQuota, client.MatchingLabels{}},
		{kinds.Deployment, (*Tenant).addSleeper, workloads.OfPools},
		{kinds.Deployment, (*Tenant).addSleeper, workloads.OfBuilders},
	} {
		if err := each(ctx, api, source.kind, func(object client.Object) {
			if tenant := tenants[object.GetNamespace()]; tenant != nil {
				source.add(tenant, object)
			}
		}, client.InNamespace(only), source.selection); err != nil {
			return Report{}, err
		}
	}
	report := Report{Tenants: []*Tenant{}}
	for _, name := range slices.Sorted(maps.Keys(tenants)) {
		report.Tenants = append(report.Tenants, tenants[name])
		report.Total.add(tenants[name])
	}
	err := report.addStored(ctx, api, release, only == "")
	return report, err
}

func (t *Tenant) add(other *Tenant) {
	t.Functions.Used.Add(other.Functions.Used)
	t.Pods.Used.Add(other.Pods.Used)
	t.CPU.Used.Add(other.CPU.Used)
	t.Memory.Used.Add(other.Memory.Used)
	t.Asleep, t.Awake = t.Asleep+other.Asleep, t.Awake+other.Awake
	t.Sleeps = t.Asleep > 0 && t.Awake == 0
}

func each(ctx context.Context, api client.Reader, kind kinds.Kind, visit func(client.Object), options ...client.ListOption) error {
	if err := kinds.Each(ctx, api, kind.NewList(), kind.PageSize(), visit, options...); err != nil {
		return fmt.Errorf("list %s: %w", kind.Resource(), err)
	}
	return nil
}

func (t *Tenant) addPod(object client.Object) {
	if pod := object.(*corev1.Pod); pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
		requests := podresources.PodRequests(pod, podresources.PodResourcesOptions{})
		t.Pods.Used.Add(one)
		t.CPU.Used.Add(*requests.Cpu())
		t.Memory.Used.Add(*requests.Memory())
	}
}

// addQuota leaves out a quota with scopes, which holds for some pods only.
func (t *Tenant) addQuota(object client.Object) {
	spec := object.(*corev1.ResourceQuota).Spec
	if len(spec.Scopes) > 0 || spec.ScopeSelector != nil {
		return
	}
	for name, amount := range map[corev1.ResourceName]*Amount{
		"count/functions.fission.io": &t.Functions, corev1.ResourcePods: &t.Pods, "count/pods": &t.Pods,
		corev1.ResourceCPU: &t.CPU, corev1.ResourceRequestsCPU: &t.CPU, corev1.ResourceMemory: &t.Memory, corev1.ResourceRequestsMemory: &t.Memory,
	} {
		if hard, limited := spec.Hard[name]; limited && (amount.Quota == nil || hard.Cmp(*amount.Quota) < 0) {
			amount.Quota = &hard
		}
	}
}

func (t *Tenant) addSleeper(object client.Object) {
	if _, deployment := workloads.DescribeFully(object); deployment.Asleep() {
		t.Asleep++
	} else if deployment.Replicas > 0 {
		t.Awake++
	}
	t.Sleeps = t.Asleep > 0 && t.Awake == 0
}
