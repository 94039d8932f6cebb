package builds

import (
	"context"
	_ "embed" // The scripts are files, so that shellcheck reads them.
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/functions/sidecar"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

// The engine's builder hangs on a full stderr pipe, fails on a long line, logs its environment, has no time limit and
// keeps a failed build's output (pkg/builder/builder.go). It is part of the tenant's image, and takes no command with
// a shell's syntax. So the scripts that make up for all that come in the pod's spec.
var (
	//go:embed start.sh
	startScript string
	//go:embed build.sh
	buildScript string
	scriptsSum  = sidecar.Digest(startScript, buildScript)
)

const (
	shell           = "/bin/sh"
	buildScriptPath = "/packages/.build.sh"
	// starter is the name under which start.sh runs.
	starter = "fission-builder"
	// ownCommand is where the builder's own command begins among the words of [startCommand].
	ownCommand = 9
)

// equip has a builder start through start.sh. Its pod goes at once, because the Service must lead to one pod only.
func (r *builderKeeper) equip(ctx context.Context, builder *workloads.Entry) error {
	var found appsv1.DeploymentList
	if err := r.API.List(ctx, &found, client.InNamespace(builder.Namespace), watch.Name(builder.Name)); err != nil || len(found.Items) == 0 {
		return err
	}
	deployment := &found.Items[0]
	pod := &deployment.Spec.Template.Spec
	index := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == fissionv1.BuilderContainerName })
	if index < 0 {
		// The engine makes none like this, and its pods will get no build.
		return r.Annotate(ctx, kinds.Deployment, builder, workloads.ScriptAnnotation, scriptsSum)
	}
	// API types always encode.
	command, _ := json.Marshal(startCommand(pod, &pod.Containers[index]))
	probe, _ := json.Marshal(eager(pod.Containers[index].ReadinessProbe))
	patch := fmt.Appendf(nil, `{"metadata":{"uid":%q,"annotations":{%[2]q:%[3]q}},"spec":{
		"strategy":{"type":"RollingUpdate","rollingUpdate":{"maxSurge":0,"maxUnavailable":1}},
		"template":{"metadata":{"annotations":{%[2]q:%[3]q}},"spec":{"containers":[{"name":%q,"command":%s,"readinessProbe":%s}]}}}}`,
		deployment.UID, workloads.ScriptAnnotation, scriptsSum, fissionv1.BuilderContainerName, command, probe)
	if err := r.API.Patch(ctx, deployment, client.RawPatch(types.StrategicMergePatchType, patch)); err != nil {
		return client.IgnoreNotFound(fmt.Errorf("giving builder %s its scripts: %w", builder.Name, err))
	}
	r.builders.Remember(deployment)
	return nil
}

// eager shortens the five seconds that the engine's probe waits for a builder, which listens at once.
func eager(probe *corev1.Probe) *corev1.Probe {
	if probe != nil && probe.InitialDelaySeconds == 5 && probe.HTTPGet != nil && probe.HTTPGet.Path == "/healthz" {
		probe.InitialDelaySeconds = 1
	}
	return probe
}

// startCommand also tells the scripts which variables and files come from Secrets, so that no value leaves the pod.
func startCommand(pod *corev1.PodSpec, builder *corev1.Container) []string {
	var secret, plain, paths []string
	for _, variable := range builder.Env {
		if variable.ValueFrom != nil && variable.ValueFrom.SecretKeyRef != nil {
			secret = append(secret, variable.Name)
		} else {
			plain = append(plain, variable.Name)
		}
	}
	// Only the Secret knows the names of these.
	if slices.ContainsFunc(builder.EnvFrom, func(source corev1.EnvFromSource) bool { return source.SecretRef != nil }) {
		secret = append(secret, "*")
	}
	for _, mount := range builder.VolumeMounts {
		if slices.ContainsFunc(pod.Volumes, func(volume corev1.Volume) bool { return volume.Name == mount.Name && holdsSecret(volume) }) {
			paths = append(paths, mount.MountPath)
		}
	}
	own := builder.Command
	if len(own) > ownCommand && own[3] == starter {
		own = own[ownCommand:]
	}
	words := []string{shell, "-c", startScript, starter, buildScriptPath, buildScript, strings.Join(secret, " "), strings.Join(plain, " "), strings.Join(paths, "\n")}
	for i, word := range words {
		// The kubelet expands a single dollar sign.
		words[i] = strings.ReplaceAll(word, "$", "$$")
	}
	return append(words, own...)
}

func holdsSecret(volume corev1.Volume) bool {
	return volume.Secret != nil || volume.CSI != nil || volume.Projected != nil &&
		slices.ContainsFunc(volume.Projected.Sources, func(source corev1.VolumeProjection) bool { return source.Secret != nil })
}
