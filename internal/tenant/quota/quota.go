// Package quota fits the blueprint's default ResourceQuota to each tenant.
//
// Kubernetes' quota controller learns of a new CRD up to 30 seconds late, and a quota that it has counted without that
// kind refuses every such object for five minutes. A quota that is lower than what a namespace has refuses too. So the
// quota may pass through two stages in which it refuses nothing, and each ends when the controller has counted.
package quota

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/fission-multitenant/internal/engine/names"
)

// Stage is how far a quota has come.
type Stage int8

// The stages.
const (
	Absent Stage = iota
	// Probing has a scope that no object is in. Its status shows whether the controller knows every kind.
	Probing
	// Measuring has numbers that nobody reaches. Its status shows what the namespace has.
	Measuring
	Enforcing
)

// headroom is the factor over what a namespace has, which lets every Deployment roll at once.
const headroom = 2

var (
	unreachable = resource.MustParse("1G")
	noObject    = corev1.ScopeSelector{MatchExpressions: []corev1.ScopedResourceSelectorRequirement{
		{ScopeName: corev1.ResourceQuotaScopePriorityClass, Operator: corev1.ScopeSelectorOpIn, Values: []string{"fission-not-yet-counted"}},
	}}
)

// State is what is kept of a tenant's default quota. It does not change with each pod, once the quota is in force.
type State struct {
	Stage Stage
	// Counted says that the status is that of the present spec, and has every kind.
	Counted bool
	// Room and Profile are its annotations.
	Room, Profile string
	// used has the counts of a quota that is measuring, written like Room.
	used string
}

// Describe returns the state of a default quota.
func Describe(live *corev1.ResourceQuota) State {
	state := State{
		Stage: Enforcing, Counted: equality.Semantic.DeepEqual(live.Spec.Hard, live.Status.Hard),
		Room: live.Annotations[names.RoomAnnotation], Profile: live.Annotations[names.ProfileLabel],
	}
	for name, hard := range live.Spec.Hard {
		_, counted := live.Status.Used[name]
		state.Counted = state.Counted && counted
		if hard.Equal(unreachable) {
			state.Stage = Measuring
		}
	}
	if live.Spec.ScopeSelector != nil {
		state.Stage = Probing
	} else if state.Stage == Measuring && state.Counted {
		state.used = format(live.Status.Used)
	}
	return state
}

// Tenant is what a quota is fitted to.
type Tenant struct {
	Have State
	// Empty says that the namespace is too new to be near any of the numbers.
	Empty bool
	// Profile is its label. ProfileQuota, which may be nil, takes over each kind that it names.
	Profile      string
	ProfileQuota *corev1.ResourceQuota
}

// Fitter remembers whether the controller knows every kind.
type Fitter struct {
	// Proven is called once, when that is first seen.
	Proven func()
	proven atomic.Bool
}

// Fit turns the blueprint's quota into the one that a tenant should have now, and returns its stage.
func (f *Fitter) Fit(want *corev1.ResourceQuota, tenant Tenant) (Stage, error) {
	if tenant.Have.Counted && !f.proven.Swap(true) {
		f.Proven()
	}
	room, err := parse(tenant.Have.Room, want.Spec.Hard)
	if err != nil {
		return Absent, fmt.Errorf("the annotation %s of ResourceQuota %s must be like pods=2000,count/secrets=9000: %w", names.RoomAnnotation, want.Name, err)
	}
	written := tenant.Have.Room
	if tenant.Have.used != "" {
		// This text was written by format.
		used, _ := parse(tenant.Have.used, nil)
		written = format(widen(room, used, want.Spec.Hard))
	}
	for key, value := range map[string]string{names.RoomAnnotation: written, names.ProfileLabel: tenant.Profile} {
		if value != "" {
			metav1.SetMetaDataAnnotation(&want.ObjectMeta, key, value)
		}
	}
	maps.Copy(want.Spec.Hard, room)
	leaveToProfile(want.Spec.Hard, tenant.ProfileQuota)

	stage := f.next(tenant)
	switch stage {
	case Probing:
		want.Spec.ScopeSelector = noObject.DeepCopy()
	case Measuring:
		for name := range want.Spec.Hard {
			want.Spec.Hard[name] = unreachable
		}
	}
	return stage, nil
}

func (f *Fitter) next(tenant Tenant) Stage {
	switch have := tenant.Have; {
	case have.Stage == Enforcing, have.Stage == Measuring && have.Counted:
		return Enforcing
	case have.Stage != Measuring && !f.proven.Load():
		return Probing
	case have.Stage == Absent && tenant.Empty:
		return Enforcing
	}
	return Measuring
}

// widen adds to room each kind of which the namespace has too many for its default.
func widen(room, used, defaults corev1.ResourceList) corev1.ResourceList {
	for name, amount := range used {
		amount.Mul(headroom)
		if usual, limited := defaults[name]; limited && amount.Cmp(usual) > 0 && amount.Cmp(room[name]) > 0 {
			room[name] = amount
		}
	}
	return room
}

// leaveToProfile ignores a quota with scopes, which holds for some pods only.
func leaveToProfile(hard corev1.ResourceList, profile *corev1.ResourceQuota) {
	if profile == nil || len(profile.Spec.Scopes) > 0 || profile.Spec.ScopeSelector != nil {
		return
	}
	for name := range profile.Spec.Hard {
		// Kubernetes has two names for the count of a core kind.
		bare := corev1.ResourceName(strings.TrimPrefix(string(name), "count/"))
		delete(hard, bare)
		delete(hard, "count/"+bare)
	}
}

func format(amounts corev1.ResourceList) string {
	text := labels.Set{}
	for name, amount := range amounts {
		text[string(name)] = strconv.FormatInt(amount.Value(), 10)
	}
	return text.String()
}

// parse refuses a kind that is not among the known ones, unless those are nil.
func parse(text string, known corev1.ResourceList) (corev1.ResourceList, error) {
	pairs, err := labels.ConvertSelectorToLabelsMap(text)
	if err != nil {
		return nil, err
	}
	amounts := corev1.ResourceList{}
	for key, value := range pairs {
		name := corev1.ResourceName(key)
		if _, limited := known[name]; known != nil && !limited {
			return nil, fmt.Errorf("the quota has no limit named %s", name)
		}
		amount, err := resource.ParseQuantity(value)
		if _, whole := amount.AsInt64(); err != nil || !whole || amount.Cmp(unreachable) >= 0 {
			return nil, fmt.Errorf("%s is %q, which is no whole number below %s", name, value, &unreachable)
		}
		amounts[name] = amount
	}
	return amounts, nil
}
