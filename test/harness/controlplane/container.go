package controlplane

import (
	"context"
	"fmt"
)

// Container is [Release.Component] for an ordinary container that is not its pod's first.
func (r *Release) Container(ctx context.Context, deployment, name string) (args, env []string, kubeconfig string, err error) {
	pod, err := r.podOf(ctx, deployment)
	if err != nil {
		return nil, nil, "", err
	}
	for _, container := range pod.Containers {
		if container.Name == name {
			args, env = r.commandLine(container)
			kubeconfig, err = r.plane.TokenKubeconfig(ctx, r.Namespace, pod.ServiceAccountName)
			return args, env, kubeconfig, err
		}
	}
	return nil, nil, "", fmt.Errorf("the Deployment %s has no container %s", deployment, name)
}
