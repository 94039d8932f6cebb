//go:build e2e

package kind

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/built"
	"example.com/fission-multitenant/test/harness/kindcluster"
	"example.com/fission-multitenant/test/harness/label"
	"example.com/fission-multitenant/test/harness/live"
)

// withBuilder gives the team the Environment "shell", whose builds run the source's make.sh.
func (t team) withBuilder(env ...corev1.EnvVar) {
	environment := live.NewFunction(t.namespace, "shell", kindcluster.Newdeploy, "").Environment
	environment.Spec.Builder = fissionv1.Builder{Image: live.BuilderImage, Command: "sh make.sh", Container: &corev1.Container{Name: "builder", Env: env}}
	t.create(environment)
}

func (t team) source(script string) []byte {
	return zipped(t.T, map[string][]byte{"make.sh": []byte(script)})
}

// submit creates a Package that a script builds.
func (t team) submit(name, script string) *fissionv1.Package {
	pkg := live.NewFunction(t.namespace, name, kindcluster.Poolmgr, "").Package
	pkg.Spec.Environment.Name = "shell"
	pkg.Spec.Source, pkg.Spec.Deployment = fissionv1.Archive{Type: fissionv1.ArchiveTypeLiteral, Literal: t.source(script)}, fissionv1.Archive{}
	t.create(pkg)
	return pkg
}

// resubmit changes nothing but the source, as kubectl does.
func (t team) resubmit(pkg *fissionv1.Package, script string) {
	before := pkg.DeepCopy()
	pkg.Spec.Source.Literal = t.source(script)
	require.NoError(t, t.client.Patch(t.Context(), pkg, client.MergeFrom(before)))
}

// buildLog waits for the status that the present source gets, and returns its log.
func (t team) buildLog(pkg *fissionv1.Package, want fissionv1.BuildStatus) string {
	t.Helper()
	kindcluster.Eventually(t, pkg.Name+" has a verdict", func() error {
		*pkg = fissionv1.Package{ObjectMeta: metav1.ObjectMeta{Namespace: pkg.Namespace, Name: pkg.Name}}
		err, status := refresh(pkg), built.Status(pkg)
		return errors.Join(err, unless(status == pkg.Status.BuildStatus && status != "" && status != fissionv1.BuildStatusPending && status != fissionv1.BuildStatusRunning, "it is %q", status))
	})
	require.Equal(t, want, pkg.Status.BuildStatus, "%.2000s", pkg.Status.BuildLog)
	return pkg.Status.BuildLog
}

// awaitInBuilder waits until a script prints a text in the builder.
func (t team) awaitInBuilder(script, want string) {
	t.Helper()
	kindcluster.Eventually(t, fmt.Sprintf("%q prints %q", script, want), func() error {
		pods := cluster.Pods(t, t.namespace, "owner=buildermgr")
		if len(pods) != 1 || pods[0].Status.Phase != corev1.PodRunning || pods[0].Annotations["fission.io/build-script"] == "" {
			return errors.New("the builder has not started")
		}
		got := strings.TrimSpace(cluster.Kubectl(t, t.namespace, "exec", pods[0].Name, "--container=builder", "--", "sh", "-c", script+"; true"))
		return unless(got == want, "it prints %q", got)
	})
}

const (
	makeOutput  = `; mkdir "$DEPLOY_PKG"; touch "$DEPLOY_PKG/main.sh"`
	countSleeps = `ps | grep -c 'slee[p] 600'`
)

func TestBuildsKeepTheirLogsAndHideTheirSecrets(parent *testing.T) {
	t := newTeam(parent, "builds")
	const token = "npm_0123456789abcdef"
	t.create(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: t.namespace, Name: "registry"}, StringData: map[string]string{"token": token}})
	t.withBuilder(corev1.EnvVar{Name: "NPM_TOKEN", ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{
		LocalObjectReference: corev1.LocalObjectReference{Name: "registry"}, Key: "token",
	}}})
	noisy := t.submit("noisy", `yes 'warning: 12345678901234567890' | head -n 3700 >&2; head -c 100000 /dev/zero | tr '\0' '#'; echo
		set -x; echo "token $NPM_TOKEN of ${#NPM_TOKEN}"`+makeOutput)
	broken := t.submit("broken", `echo run >>/packages/.runs`+makeOutput+`; echo no such module >&2; exit 3`)

	log := t.buildLog(noisy, fissionv1.BuildStatusSucceeded)
	assert.Equal(t, 3700, strings.Count(log, "warning: "))
	assert.GreaterOrEqual(t, strings.Count(log, "#"), 100000)
	assert.Contains(t, log, "\ntoken *** of 20\n")
	assert.Contains(t, t.buildLog(broken, fissionv1.BuildStatusFailed), "no such module\n")
	podLogs := tenantLog(parent, t.namespace)
	assert.Contains(t, podLogs, "no such module")
	assert.False(t, strings.Contains(log+podLogs, token), "a log has the token")
	t.awaitInBuilder("cat /packages/.runs; ls /packages", "run")

	t.resubmit(broken, `echo mended`+makeOutput)
	assert.Equal(t, "mended\n", t.buildLog(broken, fissionv1.BuildStatusSucceeded))

	t.resubmit(broken, `echo overtaken; sleep 600`+makeOutput)
	t.awaitInBuilder(countSleeps, "1")
	t.resubmit(broken, `echo latest`+makeOutput)
	assert.Equal(t, "latest\n", t.buildLog(broken, fissionv1.BuildStatusSucceeded))

	t.resubmit(broken, `sleep 600`+makeOutput)
	t.awaitInBuilder(countSleeps, "1")
	t.patch(broken, `{"spec":{"deployment":{"type":"literal","literal":"ZWNobw==","url":null,"checksum":null}}}`)
	t.buildLog(broken, fissionv1.BuildStatusNone)
	t.awaitInBuilder(countSleeps+"; ls /packages", "0")
}

func TestBuildsOfOneTenantHoldUpNoOther(parent *testing.T) {
	slow := newTeam(parent, "slow")
	quick := team{T: parent, namespace: cluster.Tenant(parent, "quick"), client: cluster.Client}
	require.NoError(parent, label.Set(parent.Context(), cluster.Client, quick.namespace, "fission.io/profile="+kindcluster.TightProfile))
	slow.withBuilder()
	quick.withBuilder()
	// These are more than may wait in line.
	var many []*fissionv1.Package
	for i := range 28 {
		many = append(many, slow.submit(fmt.Sprint("slow-", i), `until [ -e /packages/.go ]; do sleep 1; done`+makeOutput))
	}
	slow.awaitInBuilder("ls -d /packages/*.run 2>/dev/null | wc -l", "5")

	endless := quick.submit("endless", `echo begun; sleep 600`)
	quick.buildLog(quick.submit("brief", `echo brief`+makeOutput), fissionv1.BuildStatusSucceeded)
	ready := live.NewFunction(quick.namespace, "ready", kindcluster.Poolmgr, "echo").Package
	quick.create(ready)
	quick.buildLog(ready, fissionv1.BuildStatusNone)

	slow.awaitInBuilder("ls -d /packages/*.run | wc -l; touch /packages/.go", "5")
	assert.Regexp(parent, `(?s)^begun\n.*longer than its limit of 30s`, quick.buildLog(endless, fissionv1.BuildStatusFailed))
	quick.awaitInBuilder(countSleeps+"; ls /packages", "0")
	for _, pkg := range many {
		slow.buildLog(pkg, fissionv1.BuildStatusSucceeded)
	}
}

// This restarts shared pods, so it is serial.
func TestABuildAndAColdStartOutlastRestarts(parent *testing.T) {
	t := team{parent, cluster.Tenant(parent, "outlast"), cluster.Client}
	t.withBuilder()
	first := t.submit("first", `mkdir "$DEPLOY_PKG"; echo 'echo stored' >"$DEPLOY_PKG/main.sh"`)
	slow := t.submit("slow", `echo run >>/packages/.runs`+makeOutput+`; until [ -e /packages/.go ]; do sleep 1; done; echo done`)
	t.buildLog(first, fissionv1.BuildStatusSucceeded)
	cold := live.NewFunction(t.namespace, "cold", kindcluster.Poolmgr, "")
	cold.Package.Spec.Deployment = first.Spec.Deployment
	t.create(cold.Environment)
	t.awaitInBuilder("cat /packages/.runs", "run")
	cluster.Kubectl(t, kindcluster.ReleaseNamespace, "delete", "pods", "--selector=svc=buildermgr", "--wait=false")
	t.awaitInBuilder("cat /packages/.runs", "run\nrun")

	cluster.Kubectl(t, kindcluster.ReleaseNamespace, "delete", "pods", "--selector=svc=storagesvc", "--wait=false")
	t.awaitInBuilder("touch /packages/.go", "")
	t.create(cold.Package, cold.Function, cold.Trigger)
	kindcluster.Eventually(t, "the route exists", func() error {
		answer, err := cluster.Expect(t.Context(), cold.Path(), "stored")
		require.True(t, err == nil || answer.Status == http.StatusNotFound, "a cold start has failed: %v", err)
		return err
	})
	assert.Equal(t, "done\n", t.buildLog(slow, fissionv1.BuildStatusSucceeded))
	t.awaitInBuilder("ls /packages", "")
	cluster.WaitForRelease(t, kindcluster.ReleaseNamespace)
}
