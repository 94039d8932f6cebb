package doctor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/tenant/blueprint"
	"example.com/fission-multitenant/internal/tenant/membership"
	"example.com/fission-multitenant/pkg/nswatcher"
)

func (e *exam) static() bool { return e.release.isStatic(e.name) }

// membership returns the rules by which the release's watcher picks its tenants.
func (e *exam) membership() membership.Rules {
	return membership.Rules{ReleaseNamespace: e.cluster.Namespace, Labels: e.release.config.Labels, All: e.release.config.AllNamespaces}
}

func (e *exam) reserved() bool {
	return !e.static() && e.membership().WhyReserved(e.name) != ""
}

const everyNamespace = "this release serves every namespace"

// askedBy returns what asks for the namespace to be served, or "".
func (e *exam) askedBy() string {
	rules, labels := e.membership(), e.namespace.Labels
	switch key := rules.AskingLabel(labels); {
	case e.static():
		return "a static namespace, which needs no label"
	case key != "":
		return key + "=true"
	case rules.AsksToJoin(e.name, labels):
		return everyNamespace
	}
	return ""
}

// wanted says whether the namespace should have what a tenant has. One that has lost its label may still be served.
func (e *exam) wanted() bool {
	return e.namespace != nil && e.namespace.DeletionTimestamp == nil && !e.reserved() &&
		(e.askedBy() != "" || e.namespace.Labels[nswatcher.ServedLabel] == "true")
}

func (e *exam) profileName() string {
	if e.static() {
		return ""
	}
	label, _ := membership.ProfileOf(e.namespace.Labels)
	return blueprint.ProfileName[nswatcher.BlueprintPart, nswatcher.Profile](*e.release.config.Blueprint, label, e.namespace.Labels[names.DefaultProfileLabel])
}

func (e *exam) paused() bool {
	if e.namespace == nil || e.namespace.Labels[names.ServedLabel] != "true" {
		return false
	}
	_, paused := membership.ProfileOf(e.namespace.Labels)
	return paused
}

// checkPause has the one cause of all that does not run in a paused tenant.
func (e *exam) checkPause(context.Context) (r result, _ error) {
	if e.paused() {
		r.add(Broken, e.kubectl("label", "namespace", e.name, names.ProfileLabel+"-"),
			"an administrator has paused this tenant, so its calls get 403 and no pod starts; find out why before you end that")
	}
	return r, nil
}

func (e *exam) labelCommand(namespace string) string {
	return e.kubectl("label", "--overwrite", "namespace", namespace, e.release.config.Labels[0]+"=true")
}

func (e *exam) createCommand(namespace string) string {
	words := []string{"label", "--overwrite", "namespace", namespace, e.release.config.Labels[0] + "=true"}
	// A namespace that is made again keeps the guardrails that it had.
	if e.namespace != nil && namespace == e.name {
		for _, key := range []string{nswatcher.ProfileLabel, names.PausedFromLabel, membership.PodSecurityLabel} {
			if value, present := e.namespace.Labels[key]; present {
				words = append(words, key+"="+value)
			}
		}
	}
	return e.kubectl("create", "namespace", namespace) + " && " + e.kubectl(words...)
}

func (e *exam) checkLabel(context.Context) (r result, _ error) {
	switch {
	case e.reserved():
		r.add(Broken, e.createCommand("functions"), "%s is never a tenant, because it belongs to Kubernetes or to Fission itself; use another namespace", e.name)
	case e.namespace == nil && e.static():
		r.add(Broken, e.kubectl("create", "namespace", e.name)+" && "+e.restoreRights(), "the static namespace %s does not exist", e.name)
	case e.namespace == nil:
		r.add(Broken, e.createCommand(e.name), "there is no namespace %s", e.name)
	case e.namespace.DeletionTimestamp != nil:
		r.add(Broken, e.kubectl("wait", "--for=delete", "--timeout=10m", "namespace/"+e.name)+" && "+e.createCommand(e.name), "namespace %s is being deleted", e.name)
	case e.askedBy() == "":
		r.add(Broken, e.labelCommand(e.name), "%s", e.whyUnlabelled())
	default:
		r.detail = e.askedBy()
		if name := e.profileName(); name != "" {
			r.detail += ", profile " + name
		}
		r.findings = e.unknownProfile()
	}
	return r, nil
}

func (e *exam) whyUnlabelled() string {
	labels, key := e.namespace.Labels, e.release.config.Labels[0]
	cause := "the label " + key + "=true is missing"
	if value, present := labels[key]; present {
		cause = fmt.Sprintf(`the label %s has the value %q, and only "true" counts`, key, value)
	} else if _, present := e.namespace.Annotations[key]; present {
		cause += "; the annotation of that name does nothing"
	} else {
		for _, other := range slices.Sorted(maps.Keys(labels)) {
			if strings.Contains(strings.ToLower(other), "fission") && !slices.Contains([]string{names.ServedLabel, names.ProfileLabel, names.DefaultProfileLabel, names.PausedFromLabel}, other) {
				cause += fmt.Sprintf("; %s=%s does not onboard it", other, labels[other])
			}
		}
	}
	if labels[nswatcher.ServedLabel] == "true" {
		cause += "; the namespace was a tenant, and has not been fully offboarded"
	}
	return cause
}

// unknownProfile returns a finding if the namespace asks for a profile that the release lacks.
func (e *exam) unknownProfile() []Finding {
	name, profiles := e.profileName(), e.release.config.Blueprint.Profiles
	if _, known := profiles[name]; known || name == "" {
		return nil
	}
	// Only an administrator can choose among the profiles. Without the label the tenant might have no limits at all.
	choices, change := slices.Sorted(maps.Keys(profiles)), nswatcher.ProfileLabel+"=PROFILE"
	if index := slices.IndexFunc(choices, func(known string) bool { return strings.EqualFold(known, name) }); index >= 0 {
		change = nswatcher.ProfileLabel + "=" + choices[index]
	}
	label := names.ProfileLabel
	if e.namespace.Labels[names.PausedFromLabel] == name {
		label = names.PausedFromLabel
	} else if e.namespace.Labels[label] == "" || e.paused() {
		label = names.DefaultProfileLabel
	}
	return []Finding{{
		State: Broken, Fix: e.kubectl("label", "--overwrite", "namespace", e.name, change),
		Cause: fmt.Sprintf("the label %s names the profile %q, but the profiles are [%s], so no function or builder pod starts; "+
			"name one of them, add that one to multitenant.profiles, or take the label off to do without", label, name, strings.Join(choices, ", ")),
	}}
}
