package upgrade

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/auth/hmac"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/controlplane"
)

// keyed is a pod, and the master keys that it started with.
type keyed struct {
	pod            *corev1.Pod
	signs, accepts string
	// ends is the tick at which a pod that has a successor is gone.
	ends int
}

// node plays the controllers and the kubelet for the pods that hold keys. It is slow on purpose: a pod outlasts its
// successor's start, so that a stage which ended early would meet it.
type node struct {
	*site
	// served is a namespace with a waiting pool pod and a builder.
	served string
	pods   []*keyed
	ticks  int
	// stuck names a Deployment whose new pod does not start.
	stuck string
	// masters has every master key so far, by which a tenant's key is traced to its master.
	masters []string
}

func newNode(s *site, served string) *node {
	for _, in := range []string{namespace, served} {
		account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: in, Name: "default"}}
		require.NoError(s, client.IgnoreAlreadyExists(s.plane.Client.Create(s.Context(), account)))
	}
	return &node{site: s, served: served}
}

func (n *node) tick() {
	n.ticks++
	var deployments appsv1.DeploymentList
	require.NoError(n, n.plane.Client.List(n.Context(), &deployments, client.InNamespace(namespace)))
	var present corev1.PodList
	require.NoError(n, n.plane.Client.List(n.Context(), &present))
	n.pods = slices.DeleteFunc(n.pods, func(k *keyed) bool {
		if k.ends == n.ticks {
			require.NoError(n, client.IgnoreNotFound(n.plane.Client.Delete(n.Context(), k.pod)))
			return true
		}
		return !slices.ContainsFunc(present.Items, func(pod corev1.Pod) bool { return pod.UID == k.pod.UID })
	})
	for _, deployment := range deployments.Items {
		template := deployment.Spec.Template
		for _, variable := range template.Spec.Containers[0].Env {
			if variable.Name == "FISSION_INTERNAL_AUTH_SECRET" && deployment.Name != n.stuck {
				n.keep(namespace, deployment.Name, template.ObjectMeta, variable.ValueFrom.SecretKeyRef.Name)
			}
		}
	}
	n.keep(n.served, "pool", metav1.ObjectMeta{Labels: map[string]string{"executorType": "poolmgr", "managed": "true"}}, master)
	n.keep(n.served, "builder", metav1.ObjectMeta{Labels: map[string]string{"owner": "buildermgr"}}, master)

	// The storage service checks signatures, and makes none.
	for _, checker := range n.pods {
		if slices.Contains([]string{"router-", "executor-", "storagesvc-", "pool-", "builder-"}, checker.pod.GenerateName) {
			for _, signer := range n.pods {
				if signer.pod.GenerateName != "storagesvc-" {
					require.Contains(n, []string{checker.signs, checker.accepts}, signer.signs, "%s would refuse the key of %s", checker.pod.Name, signer.pod.Name)
				}
			}
		}
	}
}

// keep starts a pod unless one runs that has the template's annotations.
func (n *node) keep(in, name string, template metav1.ObjectMeta, secret string) {
	for _, k := range n.pods {
		if k.pod.GenerateName == name+"-" && k.ends == 0 {
			if fmt.Sprint(k.pod.Annotations) == fmt.Sprint(template.Annotations) {
				return
			}
			k.ends = n.ticks + 6
		}
	}
	k := &keyed{pod: &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: in, GenerateName: name + "-", Labels: template.Labels, Annotations: template.Annotations},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "unused"}}},
	}}
	require.NoError(n, n.plane.Client.Create(n.Context(), k.pod))
	k.signs, k.accepts = n.keysIn(in, secret)
	if in == namespace {
		k.pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		require.NoError(n, n.plane.Client.Status().Update(n.Context(), k.pod))
	}
	n.pods = append(n.pods, k)
}

// keysIn gives the master keys that a pod which starts now holds, or from which its own are derived.
func (n *node) keysIn(in, name string) (signs, accepts string) {
	var secret corev1.Secret
	if in == namespace || n.plane.Client.Get(n.Context(), client.ObjectKey{Namespace: in, Name: fissionv1.TenantAuthKeysSecret}, &secret) != nil {
		require.NoError(n, n.plane.Client.Get(n.Context(), client.ObjectKey{Namespace: in, Name: name}, &secret))
		return string(secret.Data["secret"]), string(secret.Data["oldSecret"])
	}
	for _, value := range n.secret(name).Data {
		n.masters = append(n.masters, string(value))
	}
	for _, key := range n.masters {
		switch hmac.EncodeKeyForEnv(hmac.DeriveServiceKeyNS([]byte(key), hmac.ServiceFetcher, in)) {
		case string(secret.Data["fetcherKey"]):
			signs = key
		case string(secret.Data["fetcherKeyOld"]):
			accepts = key
		}
	}
	return signs, accepts
}

// key runs `nswatcher master-key` while the node works.
func (n *node) key(arguments ...string) (string, error) {
	program, err := controlplane.Binary()
	require.NoError(n, err)
	n.tick()
	process, err := n.plane.StartProcess(program, append([]string{"master-key", "--kubeconfig=" + n.plane.Kubeconfig, "--namespace=" + namespace}, arguments...), nil)
	require.NoError(n, err)
	for {
		select {
		case <-process.Done():
			return process.Logs(), process.Wait()
		case <-time.After(100 * time.Millisecond):
			n.tick()
		}
	}
}

func (n *node) succeeds(arguments ...string) {
	n.Helper()
	output, err := n.key(arguments...)
	require.NoError(n, err, output)
}

func (n *node) fails(text string, arguments ...string) {
	n.Helper()
	output, err := n.key(arguments...)
	require.Error(n, err, output)
	require.Contains(n, output, text)
}

// requireRetired checks that all sign with the Secret's key, and that no pod which checks signatures accepts the old one.
func (n *node) requireRetired(name, old string) {
	n.Helper()
	now := n.secret(name)
	require.NotEqual(n, old, string(now.Data["secret"]))
	require.NotContains(n, now.Data, "oldSecret")
	require.NotContains(n, now.Annotations, "fission.io/rotation")
	n.tick()
	for _, k := range n.pods {
		assert.Equal(n, string(now.Data["secret"]), k.signs, k.pod.Name)
		if !slices.Contains([]string{"buildermgr", "kubewatcher", "timer"}, strings.TrimSuffix(k.pod.GenerateName, "-")) {
			assert.Empty(n, k.accepts, k.pod.Name)
		}
	}
}

func TestNoPodRefusesAnothersKeyDuringARotationWithTenants(t *testing.T) {
	s := newSite(t, "helm")
	s.upgrade(toggleOn)
	s.onboard("team")
	n := newNode(s, "team")
	first := string(s.secret(master).Data["secret"])

	n.tick()
	n.stuck = "router"
	n.fails("run this command again", "rotate", "--timeout=5s")
	staged := string(s.secret(master).Data["oldSecret"])
	require.Equal(t, first, string(s.secret(master).Data["secret"]), "the key was swapped while the router did not accept it")
	n.stuck = ""
	n.succeeds("rotate")
	n.requireRetired(master, first)
	require.Equal(t, staged, string(s.secret(master).Data["secret"]))

	// The values take over the present key, and then bring a new one.
	for _, keys := range [][2]string{{staged, "given"}, {"given", staged}, {"given", ""}} {
		s.helmUpgrade(toggleOn, noCRDs, "--set-string=internalAuth.secret="+keys[0]+",internalAuth.oldSecret="+keys[1])
		restarted := s.versions("apps/v1", "Deployment")
		n.succeeds("settle")
		require.Equal(t, restarted, s.versions("apps/v1", "Deployment"), "Helm had restarted them already")
	}
	n.requireRetired(master, staged)
	n.fails("the values give", "rotate")
}

func TestNoPodRefusesAnothersKeyDuringARotationWithoutTenants(t *testing.T) {
	s := newSite(t, "helm4")
	s.helmUpgrade()
	// No webhook runs here.
	s.run("kubectl", "delete", "mutatingwebhookconfigurations,validatingwebhookconfigurations", "--all")
	earlier, cutShort := s.failedBuild("earlier", time.Now().Add(-time.Hour)), s.failedBuild("cut-short", time.Now().Add(time.Hour))
	n := newNode(s, "default")
	first := string(s.secret(master).Data["secret"])
	n.succeeds("rotate")
	n.requireRetired(master, first)
	for built, want := range map[*fissionv1.Package]fissionv1.BuildStatus{earlier: fissionv1.BuildStatusFailed, cutShort: fissionv1.BuildStatusPending} {
		require.NoError(t, s.plane.Client.Get(t.Context(), client.ObjectKeyFromObject(built), built))
		assert.Equal(t, want, built.Status.BuildStatus, built.Name)
	}
	second := s.secret(master).Data
	s.helmUpgrade(noCRDs)
	require.Equal(t, second, s.secret(master).Data, "an upgrade put the old key back")

	s.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "mine"}, Data: second})
	s.helmUpgrade(noCRDs, "--set=internalAuth.existingSecret=mine")
	n.succeeds("rotate")
	n.requireRetired("mine", string(second["secret"]))

	s.run("kubectl", "patch", "secret", "mine", "--namespace="+namespace, `--patch={"stringData": {"oldSecret": "staged"}}`)
	n.fails("a rotation by hand is under way", "rotate")
	n.fails("the master key is the whole release's, which is installed in "+namespace, "rotate", "--namespace=default")
}

// failedBuild makes a Package whose build is recorded as having failed at a time.
func (s *site) failedBuild(name string, at time.Time) *fissionv1.Package {
	built := &fissionv1.Package{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}, Spec: fissionv1.PackageSpec{
		Environment: fissionv1.EnvironmentReference{Namespace: "default", Name: "shell"},
		Source:      fissionv1.Archive{Type: fissionv1.ArchiveTypeLiteral, Literal: []byte("echo")},
	}}
	s.create(built)
	built.Status = fissionv1.PackageStatus{BuildStatus: fissionv1.BuildStatusFailed, LastUpdateTimestamp: metav1.NewTime(at)}
	require.NoError(s, s.plane.Client.Status().Update(s.Context(), built))
	return built
}
