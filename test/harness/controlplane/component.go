package controlplane

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Component returns what it takes to run one of the release's Deployments as a process: its first container's
// arguments and variables, and a kubeconfig with its account's token. Variables from Secrets are left out.
func (r *Release) Component(ctx context.Context, name string) (args, env []string, kubeconfig string, err error) {
	var deployment appsv1.Deployment
	if err := r.plane.Client.Get(ctx, client.ObjectKey{Namespace: r.Namespace, Name: name}, &deployment); err != nil {
		return nil, nil, "", fmt.Errorf("reading the Deployment %s: %w", name, err)
	}
	pod := deployment.Spec.Template.Spec
	args, env = r.commandLine(pod.Containers[0])
	kubeconfig, err = r.plane.TokenKubeconfig(ctx, r.Namespace, pod.ServiceAccountName)
	return args, env, kubeconfig, err
}
