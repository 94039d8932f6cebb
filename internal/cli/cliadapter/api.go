package cliadapter

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/fission-multitenant/internal/cli/specs"
	"example.com/fission-multitenant/internal/engine/versions"
)

var (
	// clusterList matches a list in all namespaces, of the kinds that the CLI lists so.
	clusterList = regexp.MustCompile(`^(/api/v1|/apis/(?:fission\.io|apps|autoscaling)/v\d)/` +
		`(pods|services|deployments|daemonsets|horizontalpodautoscalers|canaryconfigs|environments|functions|packages|[a-z]+triggers)$`)
	fissionObject = regexp.MustCompile(`^/apis/fission\.io/v1/namespaces/([^/]+)/`)
	writtenPath   = regexp.MustCompile(`/apis/fission\.io/v1/namespaces/[^/]+/([^/]+)/([^/]+)(?:/status)?$`)
	masterSecret  = regexp.MustCompile(`^/api/v1/namespaces/[^/]+/secrets/fission-internal-auth$`)
	// missingRight tells a refusal by RBAC from one by an admission policy, which names its own fix.
	missingRight = regexp.MustCompile(`User ".*" cannot \w+ resource .* in the namespace "(.*?)"`)
)

// api stands in for the API server.
type api struct {
	tenant  *tenant
	edit    *edit
	applied *specs.Folder
	fail    func(error)
	proxy   *httputil.ReverseProxy

	mutex   sync.Mutex
	written []write
}

// write is a Fission object that the CLI has made or changed.
type write struct {
	resource string
	created  bool
	metav1.PartialObjectMetadata
}

func newAPI(tenant *tenant, asked invocation, fail func(error)) *api {
	a := &api{tenant: tenant, edit: asked.edit, applied: asked.applied, fail: fail}
	a.proxy = &httputil.ReverseProxy{
		Transport: persistent{tenant.transport},
		Rewrite: func(request *httputil.ProxyRequest) {
			request.SetURL(tenant.server)
			// Some answers are read here, so they must be plain JSON.
			request.Out.Header.Set("Accept", "application/json, */*")
			request.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: a.inspect,
		ErrorLog:       log.New(io.Discard, "", 0),
		ErrorHandler: func(answer http.ResponseWriter, _ *http.Request, err error) {
			http.Error(answer, err.Error(), http.StatusBadGateway)
		},
	}
	return a
}

func (a *api) ServeHTTP(answer http.ResponseWriter, request *http.Request) {
	if err := a.serve(answer, request); err != nil {
		a.fail(err)
		http.Error(answer, err.Error(), http.StatusBadGateway)
	}
}

func (a *api) serve(answer http.ResponseWriter, request *http.Request) error {
	if err := a.tenant.check(); err != nil {
		return err
	}
	location, namespace := request.URL.Path, a.tenant.namespace
	if match := fissionObject.FindStringSubmatch(location); match != nil && match[1] != namespace && request.Method != http.MethodGet {
		// Its archive would belong to this tenant, and the lists that the CLI went by were this tenant's.
		return fmt.Errorf("this command works in namespace %s, and would change an object in %s; pass -n %[2]s", namespace, match[1])
	}
	switch {
	case masterSecret.MatchString(location):
		// The CLI then signs nothing, and an administrator's upload is the tenant's like any other.
		http.NotFound(answer, request)
		return nil
	case location == "/api/v1/services" && request.URL.Query().Get("labelSelector") == "application=fission-storage":
		release, err := a.tenant.release()
		if err != nil {
			return err
		}
		answer.Header().Set("Content-Type", "application/json")
		return json.NewEncoder(answer).Encode(corev1.ServiceList{
			TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ServiceList"},
			Items:    []corev1.Service{{ObjectMeta: metav1.ObjectMeta{Namespace: release, Name: "storagesvc"}}},
		})
	}
	if match := clusterList.FindStringSubmatch(location); match != nil {
		request.URL.Path, request.URL.RawPath = path.Join(match[1], "namespaces", namespace, match[2]), ""
	}
	hideCopies(request)
	if err := errors.Join(a.edit.confine(a.tenant, request), a.insist(request)); err != nil {
		return err
	}
	a.proxy.ServeHTTP(answer, request)
	return nil
}

// hideCopies leaves the Packages that hold the code of versions out of a list. No Function names them, so
// `package delete --orphan` and `spec apply --delete --allowconflicts` would delete them.
func hideCopies(request *http.Request) {
	if match := objectPath.FindStringSubmatch(request.URL.Path); request.Method == http.MethodGet && match != nil && match[1] == "packages" && match[2] == "" {
		query := request.URL.Query()
		query.Set("labelSelector", strings.TrimPrefix(query.Get("labelSelector")+",!"+versions.CopyLabel, ","))
		request.URL.RawQuery = query.Encode()
	}
}

// inspect hands the few answers that matter here to the method that deals with them.
func (a *api) inspect(answer *http.Response) error {
	var rewrite func(*http.Request, []byte) ([]byte, error)
	if match := writtenPath.FindStringSubmatch(answer.Request.URL.Path); match != nil && answer.StatusCode == http.StatusOK && answer.Request.Method == http.MethodPut {
		a.remember(write{resource: match[1], PartialObjectMetadata: metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: match[2]}}})
	}
	switch request := answer.Request; {
	case answer.StatusCode == http.StatusForbidden:
		rewrite = a.advise
	case answer.StatusCode == http.StatusCreated && strings.Contains(request.URL.Path, "/apis/fission.io/"):
		rewrite = a.note
	case answer.StatusCode == http.StatusOK && a.edit.reads(request):
		rewrite = a.edit.show
	case answer.StatusCode == http.StatusOK && a.applied != nil && request.Method == http.MethodGet:
		rewrite = a.hideAdmitted
	default:
		return nil
	}
	body, err := io.ReadAll(answer.Body)
	if err := errors.Join(err, answer.Body.Close()); err != nil {
		return err
	}
	if body, err = rewrite(answer.Request, body); err != nil {
		return err
	}
	answer.Body, answer.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	answer.Header.Del("Content-Length")
	return nil
}

// advise adds the fix to a refusal for a missing right.
func (a *api) advise(request *http.Request, refusal []byte) ([]byte, error) {
	var status metav1.Status
	// What is no Status leaves the message empty.
	_ = json.Unmarshal(refusal, &status)
	if match := missingRight.FindStringSubmatch(status.Message); match == nil || match[1] != a.tenant.namespace {
		return refusal, nil
	}
	status.Message += "; " + a.tenant.askForEdit()
	// The CLI gets over some refused reads, but no refused write.
	if request.Method != http.MethodGet {
		a.fail(errors.New(status.Message))
	}
	return json.Marshal(status)
}

// note remembers an object that the CLI has created.
func (a *api) note(request *http.Request, object []byte) ([]byte, error) {
	made := write{resource: path.Base(request.URL.Path), created: true}
	if err := json.Unmarshal(object, &made.PartialObjectMetadata); err != nil {
		return nil, err
	}
	a.remember(made)
	return object, nil
}

func (a *api) remember(w write) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.written = append(a.written, w)
}

func (a *api) writes() []write {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return slices.Clone(a.written)
}

// undo deletes what the CLI has created, last first, and says so.
func (a *api) undo(ctx context.Context, messages io.Writer) error {
	for _, made := range slices.Backward(a.writes()) {
		if !made.created {
			continue
		}
		options, err := json.Marshal(metav1.NewPreconditionDeleteOptions(string(made.UID)))
		if err != nil {
			return err
		}
		err = a.tenant.client.Discovery().RESTClient().Delete().AbsPath("/apis/fission.io/v1/namespaces", made.Namespace, made.resource, made.Name).
			SetHeader("Content-Type", "application/json").Body(options).Do(ctx).Error()
		if err != nil {
			return fmt.Errorf("the command left the %s %s behind: %w", made.Kind, made.Name, err)
		}
		_, _ = fmt.Fprintf(messages, "nswatcher: deleted the %s %s again, as the command failed\n", made.Kind, made.Name)
	}
	return nil
}
