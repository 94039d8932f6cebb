package doctor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var plainWord = regexp.MustCompile(`^[-A-Za-z0-9_./=,:@+]+$`)

// shell joins words into a command in which each of them stays one word.
func shell(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// command repeats the user's choice of cluster, so that a pasted fix cannot land on another one.
func (e *exam) command(program, contextFlag string, words []string) string {
	head := []string{program}
	if path := e.cluster.Kubeconfig; path != "" {
		head = append(head, "--kubeconfig="+path)
	}
	if name := e.cluster.Context; name != "" {
		head = append(head, contextFlag+"="+name)
	}
	return shell(append(head, words...)...)
}

func (e *exam) kubectl(words ...string) string { return e.command("kubectl", "--context", words) }

func (e *exam) kubectlIn(namespace string, words ...string) string {
	return e.kubectl(append([]string{"-n", namespace}, words...)...)
}

// edit opens one of Fission's objects. Other projects have kinds of the same names, so the group is given.
func (e *exam) edit(kind, name string) string {
	return e.kubectlIn(e.name, "edit", kind+".fission.io/"+name)
}

// fission returns a command of Fission's CLI, which has no flag for the kubeconfig.
func (e *exam) fission(words ...string) string {
	return e.fissionThrough([]string{"fission"}, words...)
}

func (e *exam) fissionThrough(program []string, words ...string) string {
	words = slices.Concat(program, words, []string{"--namespace", e.name})
	if name := e.cluster.Context; name != "" {
		words = append(words, "--kube-context="+name)
	}
	if path := e.cluster.Kubeconfig; path != "" {
		words = append([]string{"env", "KUBECONFIG=" + path}, words...)
	}
	return shell(words...)
}

func (e *exam) nswatcher(words ...string) string {
	return e.command("nswatcher", "--context", append([]string{"-n", e.cluster.Namespace}, words...))
}

func (e *exam) helm(words ...string) string {
	return e.command("helm", "--kube-context", append([]string{"-n", e.cluster.Namespace}, words...))
}

// manifests prints what was installed. The cluster does not record where a kustomize overlay lies.
func (e *exam) manifests() string {
	if e.release.helmName == "" {
		return "kubectl kustomize YOUR_OVERLAY"
	}
	return e.helm("get", "manifest", e.release.helmName)
}

// restoreRights puts back the missing rules and bindings of the chart, and touches nothing else.
func (e *exam) restoreRights() string {
	return e.nswatcher("doctor", cmp.Or(e.name, "--release"), "--missing-rbac") + " | " + e.kubectl("auth", "reconcile", "-f", "-")
}

// setValue changes one value of the chart.
func (e *exam) setValue(assignment string) string {
	if e.release.helmName == "" {
		return e.kubectlIn(e.cluster.Namespace, "edit", "configmap", "fission-blueprint") + " && " +
			e.kubectlIn(e.cluster.Namespace, "rollout", "restart", "deployment/"+watcherName)
	}
	return e.helm("upgrade", e.release.helmName, "charts/fission-all", "--reset-then-reuse-values", "--set-string", assignment)
}
