package doctor

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/fission-multitenant/internal/tenant/membership"
)

const podSecurityValue = "multitenant.podSecurity=baseline"

func (e *exam) checkIsolation(ctx context.Context) (r result, _ error) {
	r.detail = "no function runs in the release namespace"
	e.checkReleaseNamespace(&r)
	e.checkPodSecurity(&r)
	if e.name != "" && e.namespace == nil {
		return r, nil
	}
	findings, err := e.findOffenders(ctx)
	if r.findings = append(r.findings, findings...); err == nil {
		findings, err = e.findLapsedRoutes(ctx)
		r.findings = append(r.findings, findings...)
	}
	if e.name == "" && apierrors.IsForbidden(err) {
		// The account of `helm test` reads nothing outside the release namespace.
		r.detail += "; this user may not look at other namespaces' objects"
		return r, nil
	}
	return r, err
}

func (e *exam) checkReleaseNamespace(r *result) {
	namespace := e.cluster.Namespace
	if !e.release.isStatic(namespace) {
		return
	}
	exposed, fix := "its Secrets", ""
	if e.release.config.MasterSecret != "" {
		exposed = "the master key"
	}
	if e.release.helmName != "" {
		fix = e.helm("upgrade", e.release.helmName, "charts/fission-all", "--reset-then-reuse-values", "--set", "defaultNamespace=OTHER,additionalFissionNamespaces=null")
	}
	r.add(Warning, fix, "the release namespace %s is also a static namespace, so whoever can write a Function there can read %s; "+
		"keep functions elsewhere, or install Fission in a namespace of its own", namespace, exposed)
}

// checkPodSecurity only warns, because the cluster may forbid privileged pods by means that the doctor cannot see.
func (e *exam) checkPodSecurity(r *result) {
	confines := func(level string) bool { return slices.Contains([]string{"baseline", "restricted"}, level) }
	floor := e.release.config.Blueprint.PodSecurity
	switch {
	case e.name == "" && !confines(floor):
		r.detail += "; the release has opted out of " + podSecurityValue + ", and leaves privileged pods to each tenant's profile"
	case e.name == "" || e.static() || !e.wanted() || confines(e.namespace.Labels[membership.PodSecurityLabel]):
	case floor == "baseline" && e.askedBy() == everyNamespace && e.membership().Unchosen(e.namespace.Labels):
		r.add(Warning, e.labelCommand(e.name), "%s is served only because every namespace is, and so gets no Pod Security level: "+
			"whoever has edit there can start a privileged pod; label it, unless it runs the cluster's own network, storage or monitoring", e.name)
	case confines(floor):
		r.add(Warning, e.kubectl("label", "--overwrite", "namespace", e.name, membership.PodSecurityLabel+"="+floor),
			"the watcher has not yet given %s the Pod Security level %s, so a privileged pod can start there", e.name, floor)
	default:
		r.add(Warning, e.setValue(podSecurityValue), "no Pod Security level keeps whoever has edit in %s from starting a privileged pod, "+
			"which can reach every tenant; the default, %s, closes that for all tenants", e.name, podSecurityValue)
	}
}
