package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/await"
	"example.com/fission-multitenant/test/harness/label"
)

// The pause is short because it adds to the time that the demo reports.
const demoPause = 20 * time.Millisecond

type demo struct {
	*Cluster
	out             io.Writer
	release, tenant string
	function        *Function
	controlPlane    Starts
	labelled        time.Time
}

// Demo takes a new namespace through the five steps from creation to a function's answer, and reports on out.
// It first deletes the namespace if an earlier run left it. A step after a failed one counts as failed.
func (c *Cluster) Demo(ctx context.Context, out io.Writer, releaseNamespace, tenant string) error {
	d := &demo{Cluster: c, out: out, release: releaseNamespace, tenant: tenant}
	d.function = NewFunction(tenant, "hello", fissionv1.ExecutorTypePoolmgr, `echo "Hello from `+tenant+`"`)
	steps := []struct {
		title string
		run   func(context.Context) error
	}{
		{"Create the namespace " + tenant, d.createNamespace},
		{"Label it " + ManagedLabel + "=true", d.label},
		{"Fission picks it up: fission-fetcher and fission-builder appear with their rights", d.awaitTenant},
		{"Create an Environment, a Package, a Function and an HTTPTrigger", d.createFunction},
		{"Call " + d.function.Path() + " through the router", d.call},
	}

	passed := 0
	err := d.prepare(ctx)
	for index := 0; index < len(steps) && err == nil; index++ {
		fmt.Fprintf(out, "Step %d: %s\n", index+1, steps[index].title)
		if err = steps[index].run(ctx); err == nil {
			passed++
			fmt.Fprintln(out, "  PASS")
		}
	}
	if err != nil {
		fmt.Fprintln(out, "  FAIL:", err)
	}
	fmt.Fprintf(out, "PASS=%d FAIL=%d\n", passed, len(steps)-passed)
	return err
}

func (d *demo) namespace() *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: d.tenant}}
}

func (d *demo) prepare(ctx context.Context) (err error) {
	if err := d.ExposeRouter(ctx, d.release); err != nil {
		return fmt.Errorf("reaching the router: %w", err)
	}
	if err := await.Every(ctx, demoPause, func() error { return d.WebhookReady(ctx) }); err != nil {
		return fmt.Errorf("reaching the webhook: %w", err)
	}
	if err := d.removeEarlierRun(ctx); err != nil {
		return err
	}
	d.controlPlane, err = d.ControlPlane(ctx, d.release)
	return err
}

func (d *demo) removeEarlierRun(ctx context.Context) error {
	if err := d.Client.Delete(ctx, d.namespace()); err != nil {
		return client.IgnoreNotFound(err)
	}
	fmt.Fprintf(d.out, "Deleting the namespace %s of an earlier run (about ten seconds)\n", d.tenant)
	return await.Every(ctx, demoPause, func() error { return d.TenantGone(ctx, d.tenant) })
}

func (d *demo) createNamespace(ctx context.Context) error {
	return d.Client.Create(ctx, d.namespace())
}

func (d *demo) label(ctx context.Context) error {
	d.labelled = time.Now()
	return label.Set(ctx, d.Client, d.tenant, label.Managed)
}

func (d *demo) awaitTenant(ctx context.Context) error {
	return await.Every(ctx, demoPause, func() error {
		if err := d.TenantReady(ctx, d.tenant); err != nil {
			return err
		}
		return d.AccountsReady(ctx, d.tenant)
	})
}

func (d *demo) createFunction(ctx context.Context) error {
	for _, object := range d.function.Objects() {
		if err := d.Client.Create(ctx, object); err != nil {
			return err
		}
	}
	return nil
}

func (d *demo) call(ctx context.Context) error {
	var answer Answer
	err := await.Every(ctx, demoPause, func() (err error) {
		answer, err = d.Expect(ctx, d.function.Path(), "Hello from "+d.tenant)
		return err
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(d.out, "  Answer: %d %s\n", answer.Status, answer.Body)
	fmt.Fprintf(d.out, "  Label to first 200: %.2f s\n", time.Since(d.labelled).Seconds())

	now, err := d.ControlPlane(ctx, d.release)
	if err != nil {
		return err
	}
	restarts := d.controlPlane.Restarts(now)
	fmt.Fprintf(d.out, "  Control-plane restarts: %d\n", restarts)
	if restarts > 0 {
		return errors.New("a control-plane pod restarted")
	}
	return nil
}
