package kindcluster

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gruntwork-io/terratest/modules/helm"
	"github.com/gruntwork-io/terratest/modules/k8s"
	"github.com/gruntwork-io/terratest/modules/logger"
	terratesting "github.com/gruntwork-io/terratest/modules/testing"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/tool"
)

const (
	// ReleaseName is the name of the shared release.
	ReleaseName = "fission"
	// ReleaseNamespace holds the shared release.
	ReleaseNamespace = "fission"
	// StaticNamespace is named in the shared release's additionalFissionNamespaces.
	StaticNamespace = "static"
	// TightProfile gives a tenant 30 seconds for a build and 3 MiB of storage.
	TightProfile = "tight"
)

// Release describes one Helm release.
type Release struct {
	Name, Namespace string
	// Chart is a folder or an archive. Empty means the repository's chart.
	Chart string
	// Values are passed with --set.
	Values      map[string]string
	ValuesFiles []string
}

// Chart returns the path of the repository's chart.
func Chart() string { return filepath.Join(tool.Root(), "charts", "fission-all") }

// Shared returns the release that every test finds installed, with more values laid over its own.
// The variable SET holds further values, as KEY=VALUE with spaces between them.
func Shared(values map[string]string) Release {
	release := Release{Name: ReleaseName, Namespace: ReleaseNamespace, Values: map[string]string{
		"multitenant.enabled":         "true",
		"additionalFissionNamespaces": "{" + StaticNamespace + "}",
	}}
	maps.Copy(release.Values, values)
	for assignment := range strings.FieldsSeq(os.Getenv("SET")) {
		key, value, _ := strings.Cut(assignment, "=")
		release.Values[key] = value
	}
	return release
}

// Helm runs a helm command in a namespace and returns what it prints.
func (c *Cluster) Helm(t terratesting.TestingT, namespace, command string, arguments ...string) (string, error) {
	options := &helm.Options{KubectlOptions: c.Options(namespace), Logger: logger.Discard}
	return helm.RunHelmCommandAndGetOutputE(t, options, command, arguments...)
}

// EnsureShared brings the shared release to the repository's chart and its usual values. A release's description
// records the chart that it came from, so that a run which changes nothing skips the upgrade.
func (c *Cluster) EnsureShared(t terratesting.TestingT) error {
	static := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: StaticNamespace}}
	if err := c.Client.Create(context.Background(), static); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	release := Shared(nil)
	description, err := fingerprint(release)
	if err != nil {
		return err
	}
	if status, err := c.Helm(t, release.Namespace, "status", release.Name, "--show-desc"); err == nil && strings.Contains(status, description) {
		return c.settle(release.Namespace)
	}
	// A test may have left objects that another chart, kubectl or the engine made.
	return c.install(t, release, "--description", description, "--take-ownership")
}

func fingerprint(release Release) (string, error) {
	hash := sha256.New()
	fmt.Fprint(hash, release.Values, os.Getenv("SET_ENV"))
	chart := os.DirFS(Chart())
	err := fs.WalkDir(chart, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(chart, path)
		fmt.Fprintf(hash, "%s\x00%s", path, content)
		return err
	})
	return fmt.Sprintf("Shared by the tests: %x", hash.Sum(nil)[:8]), err
}

// Install installs or upgrades a release with exactly its values, waits for it, and points RouterURL at its router.
func (c *Cluster) Install(t testing.TB, release Release) {
	t.Helper()
	start := time.Now()
	require.NoError(t, c.install(t, release))
	t.Logf("installed %s in %s with %v: %s", release.Name, release.Namespace, release.Values, time.Since(start).Round(time.Second))
}

func (c *Cluster) install(t terratesting.TestingT, release Release, flags ...string) error {
	if release.Chart == "" {
		release.Chart = Chart()
		// The released charts know no limits.
		if release.Values["multitenant.enabled"] == "true" {
			const limits = "multitenant.profiles." + TightProfile + ".limits."
			release.Values = maps.Clone(release.Values)
			release.Values[limits+"buildTime"], release.Values[limits+"storedBytes"] = "30s", "3Mi"
		}
	}
	options := &helm.Options{
		KubectlOptions: c.Options(release.Namespace),
		Logger:         logger.Discard,
		SetValues:      release.Values,
		ValuesFiles:    release.ValuesFiles,
		ExtraArgs:      map[string][]string{"upgrade": append(flags, "--create-namespace", "--reset-values", "--history-max", "3")},
	}
	if err := helm.UpgradeE(t, options, release.Chart, release.Name); err != nil {
		return err
	}
	// SET_ENV holds a Deployment's name and then variables for it, which turn a remedy off. A semicolon starts another.
	for _, setting := range strings.FieldsFunc(os.Getenv("SET_ENV"), func(r rune) bool { return r == ';' }) {
		arguments := append([]string{"set", "env", "deployment"}, strings.Fields(setting)...)
		if err := k8s.RunKubectlE(t, c.Options(release.Namespace), arguments...); err != nil {
			return err
		}
	}
	return c.settle(release.Namespace)
}

// WaitForRelease waits until every Deployment in a namespace has rolled out, and points RouterURL at its router.
// Call it after an install that did not go through Install, or after deleting a control-plane pod.
func (c *Cluster) WaitForRelease(t testing.TB, namespace string) {
	t.Helper()
	require.NoError(t, c.settle(namespace))
}

// settle stands in for `helm --wait`, which on kind would wait for ever for the router's load balancer.
func (c *Cluster) settle(namespace string) error {
	ctx := context.Background()
	err := await.Every(ctx, 500*time.Millisecond, func() error {
		var deployments appsv1.DeploymentList
		if err := c.Client.List(ctx, &deployments, client.InNamespace(namespace), client.HasLabels{"svc"}); err != nil {
			return err
		}
		for _, deployment := range deployments.Items {
			wanted, status := *deployment.Spec.Replicas, deployment.Status
			if status.ObservedGeneration < deployment.Generation ||
				status.UpdatedReplicas != wanted || status.AvailableReplicas != wanted || status.Replicas != wanted {
				return fmt.Errorf("deployment %s/%s has not rolled out: %+v", namespace, deployment.Name, status)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := c.ExposeRouter(ctx, namespace); err != nil {
		return err
	}
	return await.Every(ctx, 500*time.Millisecond, func() error { return c.WebhookReady(ctx) })
}

// Upgrade changes values of the shared release until the test ends.
func (c *Cluster) Upgrade(t testing.TB, values map[string]string) {
	t.Helper()
	t.Cleanup(func() { require.NoError(t, c.EnsureShared(t)) })
	c.Install(t, Shared(values))
}

// Uninstall removes a release, if it is installed, and waits until its objects are gone.
func (c *Cluster) Uninstall(t testing.TB, release Release) {
	t.Helper()
	output, err := c.Helm(t, release.Namespace, "uninstall", release.Name, "--ignore-not-found", "--wait", "--cascade", "foreground")
	require.NoError(t, err, output)
}

// WithoutShared uninstalls the shared release, as a cluster holds only one, and installs it again when the test ends.
// The test must first remove whatever it installs in its place.
func (c *Cluster) WithoutShared(t testing.TB) {
	t.Helper()
	t.Cleanup(func() { require.NoError(t, c.EnsureShared(t)) })
	c.Uninstall(t, Shared(nil))
}
