package cliadapter

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
)

var onePackage = regexp.MustCompile(`/apis/fission\.io/v1/namespaces/[^/]+/packages/[^/]+$`)

// rebuild takes a Package as an update has left it, asks for a build if it has lost its code, and returns it as it then is.
//
// `spec apply` replaces a changed Package's spec, which drops the last build's output, and asks for a new build only
// if the last one failed (pkg/fission-cli/cmd/spec/apply.go). The function would stay without code for good.
func (t *tenant) rebuild(request *http.Request, updated []byte) ([]byte, error) {
	ctx := request.Context()
	var written fissionv1.Package
	if err := json.Unmarshal(updated, &written); err != nil {
		return nil, err
	}
	if !lostItsCode(&written) {
		return updated, nil
	}
	packages, live := t.fission.CoreV1().Packages(written.Namespace), &written
	err := retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
		if live, err = packages.Get(ctx, written.Name, metav1.GetOptions{}); err != nil || !lostItsCode(live) {
			return err
		}
		live.Status.BuildStatus, live.Status.LastUpdateTimestamp = fissionv1.BuildStatusPending, metav1.Now()
		live, err = packages.UpdateStatus(ctx, live, metav1.UpdateOptions{})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("ask for a build of the Package %s: %w", written.Name, err)
	}
	live.TypeMeta = written.TypeMeta
	return json.Marshal(live)
}

func lostItsCode(p *fissionv1.Package) bool {
	settled := p.Status.BuildStatus == fissionv1.BuildStatusSucceeded || p.Status.BuildStatus == fissionv1.BuildStatusNone
	return settled && !p.Spec.Source.IsEmpty() && p.Spec.Deployment.IsEmpty()
}
