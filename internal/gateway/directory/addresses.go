package directory

import (
	"context"
	"net/netip"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// trustTime is how long the API server's word on a pod holds. It is less than the next pod needs to start.
	trustTime = time.Second
	// askTime is how long the API server gets to answer.
	askTime = 2 * time.Second
	// outageTime is how long the cache alone is believed while the API server gives no answer. No pod starts while it
	// is away, and if only this node is cut off from it, Kubernetes takes the node's pods out of their Services sooner.
	outageTime = 2 * time.Minute
	// outageRecheck keeps each call from waiting for such a server.
	outageRecheck = 10 * time.Second
)

// NamespaceAt returns the namespace of the pod that has an address, or "" if there is no one such pod.
func (p *Pods) NamespaceAt(ctx context.Context, address netip.Addr) (string, error) {
	for deadline := time.Now().Add(p.Patience); ; {
		var namespaces []string
		for _, claimant := range p.at(address) {
			if claimant.hostNetwork {
				return "", nil
			}
			if holds, err := p.holds(ctx, claimant, address.String()); err != nil {
				return "", err
			} else if holds {
				namespaces = append(namespaces, claimant.Namespace)
			}
		}
		if namespaces = slices.Compact(namespaces); len(namespaces) == 1 {
			return namespaces[0], nil
		}
		if time.Now().After(deadline) || ctx.Err() != nil {
			return "", nil
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// holds asks the API server whether a pod still has an address, since a watch can fall behind without a sign.
func (p *Pods) holds(ctx context.Context, claimant *pod, address string) (bool, error) {
	key := claimant.Namespace + "/" + claimant.Name + "/" + address
	if holds, known := p.confirmed.Get(key); known {
		return holds.(bool), nil
	}
	holds, err, _ := p.asking.Do(key, func() (any, error) {
		// Other calls wait for this answer too.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), askTime)
		defer cancel()
		live, err := p.client.CoreV1().Pods(claimant.Namespace).Get(ctx, claimant.Name, metav1.GetOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			p.silentSince.CompareAndSwap(nil, new(time.Now()))
			if since := p.silentSince.Load(); since != nil && time.Since(*since) > outageTime || claimant.DeletionTimestamp != nil {
				return false, err
			}
			p.confirmed.Set(key, true, outageRecheck)
			return true, nil
		}
		p.silentSince.Store(nil)
		// A pod that is being deleted may finish its work, but only until its grace period is over.
		holds := err == nil && !live.Spec.HostNetwork && slices.Contains(addresses(live), address) &&
			(live.DeletionTimestamp == nil || live.DeletionTimestamp.After(time.Now()))
		p.confirmed.Set(key, holds, trustTime)
		return holds, nil
	})
	return holds.(bool), err
}
