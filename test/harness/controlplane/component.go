package controlplane

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Component returns what it takes to run one of the release's Deployments as a process: its first container's
// arguments and variables, and a kubeconfig with its account's token. Variables from Secrets are left out.
func (r *Release) Component(ctx context.Context, name string) (args, env []string, kubeconfig string, err error) {
	pod, err := r.podOf(ctx, name)
	if err != nil {
		return nil, nil, "", err
	}
	args, env = r.commandLine(pod.Containers[0])
	kubeconfig, err = r.plane.TokenKubeconfig(ctx, r.Namespace, pod.ServiceAccountName)
	return args, env, kubeconfig, err
}

// Sidecar is [Release.Component] for the one sidecar of a Deployment, whose pod has the loopback address.
func (r *Release) Sidecar(ctx context.Context, name string) (args, env []string, kubeconfig string, err error) {
	pod, err := r.podOf(ctx, name)
	if err != nil {
		return nil, nil, "", err
	} else if len(pod.InitContainers) != 1 {
		return nil, nil, "", fmt.Errorf("the Deployment %s has %d sidecars, not one", name, len(pod.InitContainers))
	}
	args, env = r.commandLine(pod.InitContainers[0])
	kubeconfig, err = r.plane.TokenKubeconfig(ctx, r.Namespace, pod.ServiceAccountName)
	return args, env, kubeconfig, err
}

func (r *Release) podOf(ctx context.Context, name string) (corev1.PodSpec, error) {
	var deployment appsv1.Deployment
	if err := r.plane.Client.Get(ctx, client.ObjectKey{Namespace: r.Namespace, Name: name}, &deployment); err != nil {
		return corev1.PodSpec{}, fmt.Errorf("reading the Deployment %s: %w", name, err)
	}
	return deployment.Spec.Template.Spec, nil
}

// commandLine resolves a container's arguments and variables as a kubelet would.
func (r *Release) commandLine(container corev1.Container) (args, env []string) {
	var references []string
	for _, variable := range container.Env {
		value := variable.Value
		switch from := variable.ValueFrom; {
		// Outside a pod the engine finds no namespace for its Lease.
		case variable.Name == "LEADER_ELECTION_ENABLED":
			value = "false"
		case from == nil:
		case from.FieldRef != nil && from.FieldRef.FieldPath == "metadata.namespace":
			value = r.Namespace
		case from.FieldRef != nil && from.FieldRef.FieldPath == "metadata.name":
			value = "nswatcher-" + strings.ToLower(rand.Text()[:5])
		case from.FieldRef != nil && from.FieldRef.FieldPath == "status.podIP":
			value = "127.0.0.1"
		case from.ResourceFieldRef != nil && from.ResourceFieldRef.Resource == "limits.memory" && !container.Resources.Limits.Memory().IsZero():
			value = fmt.Sprint(container.Resources.Limits.Memory().Value())
		default:
			continue
		}
		env = append(env, variable.Name+"="+value)
		references = append(references, "$("+variable.Name+")", value)
	}
	expand := strings.NewReplacer(append(references, "$$", "$")...)
	for _, arg := range slices.Concat(container.Command[min(1, len(container.Command)):], container.Args) {
		args = append(args, expand.Replace(arg))
	}
	return args, env
}
