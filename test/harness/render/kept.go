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
