package served

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/cache"

	"example.com/fission-multitenant/internal/engine/limits"
	"example.com/fission-multitenant/internal/engine/names"
)

// Profiles follows the profile label of namespaces. The FissionTenant cannot carry it, because the engine answers every
// update of one with a cold start.
type Profiles struct {
	table    limits.Table
	informer cache.SharedIndexInformer
}

// NewProfiles returns profiles for one [Set], which runs them. The client must be able to list and watch namespaces.
func NewProfiles(client metadata.Interface, table limits.Table) *Profiles {
	namespaces := client.Resource(corev1.SchemeGroupVersion.WithResource("namespaces"))
	labelled := &cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			options.LabelSelector = names.ProfileLabel
			return namespaces.List(ctx, options)
		},
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			options.LabelSelector = names.ProfileLabel
			return namespaces.Watch(ctx, options)
		},
	}
	return &Profiles{table, cache.NewSharedIndexInformer(labelled, &metav1.PartialObjectMetadata{}, 0, nil)}
}

// profiled is all that is kept of a namespace.
type profiled struct {
	metav1.ObjectMeta
	profile string
}

func keepProfile(object any) (any, error) {
	whole, ok := object.(*metav1.PartialObjectMetadata)
	if !ok {
		return object, nil
	}
	return &profiled{metav1.ObjectMeta{Name: whole.Name, ResourceVersion: whole.ResourceVersion}, whole.Labels[names.ProfileLabel]}, nil
}

func (p *Profiles) ofStatic() State {
	state := State{Known: true, Served: true}
	if p != nil {
		state.Limits = p.table.OfStatic()
	}
	return state
}

// ofTenant returns the part of a namespace's state that its profile decides.
func (p *Profiles) ofTenant(namespace string) State {
	if p == nil {
		return State{Known: true}
	}
	state := State{Known: p.informer.HasSynced()}
	// An informer's store returns no error.
	if object, labelled, _ := p.informer.GetStore().GetByKey(namespace); labelled {
		state.Profile = object.(*profiled).profile
	}
	state.Paused, state.Limits = state.Profile == names.PausedProfile, p.table.OfTenant(state.Profile)
	return state
}
