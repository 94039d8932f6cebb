package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"example.com/fission-multitenant/pkg/nswatcher"
	"example.com/fission-multitenant/test/harness/tenants"
	"example.com/fission-multitenant/test/harness/tool"
)

const peerAccount = "fission-tenant-controller"

// measurePeer runs upstream's controller with its own defaults, under an account that may do anything.
func (b *bench) measurePeer(ctx context.Context) error {
	program, err := tool.Path("fission-bundle")
	if err != nil {
		return err
	}
	namespace := b.Release.Namespace
	err = errors.Join(
		b.Client.Create(ctx, &corev1.ServiceAccount{ObjectMeta: tenants.Named(namespace, peerAccount)}),
		b.Client.Create(ctx, &rbacv1.ClusterRoleBinding{
			ObjectMeta: tenants.Named("", "benchmark-peer"),
			RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"},
			Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: peerAccount}},
		}),
	)
	if err != nil {
		return err
	}
	kubeconfig, err := b.TokenKubeconfig(ctx, namespace, peerAccount)
	if err != nil {
		return err
	}
	start := func(ctx context.Context) (*running, error) {
		process, err := b.StartProcess(program, []string{"--tenantController"}, []string{
			"KUBECONFIG=" + kubeconfig, "POD_NAMESPACE=" + namespace, "FISSION_TENANCY_MODE=dynamic", "FISSION_INTERNAL_AUTH_SECRET=" + masterKey,
		})
		if err != nil {
			return nil, err
		}
		err = tenants.Until(ctx, func() error {
			// It has two controllers and no probe.
			if logs := process.Logs(); strings.Count(logs, "Starting workers") < 2 {
				return fmt.Errorf("the peer has not started:\n%s", logs)
			}
			return nil
		})
		return &running{process: process, label: b.labeller(nswatcher.EnabledLabel + "=true")}, err
	}
	return b.compete(ctx, contender{"peer", start}, &b.result.peer)
}

const masterKey = "a master key that only the benchmark uses"

func (s *stage) labeller(label string) func(context.Context, string) error {
	return func(ctx context.Context, name string) error { return tenants.SetLabels(ctx, s.Client, name, label) }
}
