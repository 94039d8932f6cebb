package render

// Kept returns the annotations with which Helm, Argo CD and Flux leave an object in place, both when it leaves the
// manifests and when the application is deleted.
func Kept() map[string]string {
	return map[string]string{
		"helm.sh/resource-policy":           "keep",
		"argocd.argoproj.io/sync-options":   "Prune=false,Delete=false",
		"kustomize.toolkit.fluxcd.io/prune": "disabled",
	}
}

// LiftGuard returns the kubectl commands of docs/guides/administrators/remove.md that remove the overlays' policy, after which the data can be deleted.
func LiftGuard() [][]string {
	const kinds, name = "validatingadmissionpolicy,validatingadmissionpolicybinding", "fission-keep-data"
	return [][]string{
		{"patch", kinds, name, "--type=merge", `--patch={"metadata":{"finalizers":null}}`},
		{"delete", kinds, name, "--ignore-not-found"},
	}
}
