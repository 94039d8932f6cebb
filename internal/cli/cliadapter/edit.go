package cliadapter

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// objectPath matches a collection or one of its objects, but no subresource.
var objectPath = regexp.MustCompile(`/apis/fission\.io/v1/namespaces/[^/]+/([^/]+)(?:/([^/]+))?$`)

// edit is one run of a command in [commands].
//
// The CLI's updates reset fields that no flag names: a route's path and methods, an Environment's resources, a Function's
// autoscaling and limits, and whatever its types leave out (pkg/fission-cli/cmd/*/update.go). So what it sends is never
// written. The stored object is, with those fields of the CLI's that the user's flags name.
type edit struct {
	*command
	given given
	// unread says why an update's flags could not all be read.
	unread error
}

// arguments returns what the CLI is to be run with.
func (e *edit) arguments(ctx context.Context, tenant *tenant, args []string) ([]string, error) {
	var stored []byte
	if name := e.given.last("name"); e.updates && name != "" {
		err := tenant.check()
		if err != nil {
			return nil, err
		}
		// The CLI meets these two as well, and reports them.
		if stored, err = tenant.read(ctx, e.resource, name); err != nil && !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err) {
			return nil, err
		}
	}
	if !e.updates || stored != nil {
		if err := refuseIdleFlags(e.needs, setting{e.given, gjson.ParseBytes(stored)}); err != nil {
			return nil, err
		}
	}
	// A bad value must stop the command before it has written the function's Package.
	if _, err := withVariables([]byte("{}"), e.given); err != nil || e.complete == nil {
		return args, err
	}
	extra, err := e.complete(e.given, gjson.ParseBytes(stored))
	return with(args, extra...), err
}

// confine gives a write of the CLI the body that the user's flags ask for.
func (e *edit) confine(tenant *tenant, request *http.Request) error {
	match := objectPath.FindStringSubmatch(request.URL.Path)
	if e == nil || match == nil || e.updates && request.Method != http.MethodPut || !e.updates && request.Method != http.MethodPost {
		return nil
	}
	if e.unread != nil {
		return fmt.Errorf("nswatcher cannot tell what this command should change (%w); use the fission CLI v1.27.0", e.unread)
	}
	sent, err := io.ReadAll(request.Body)
	if err != nil {
		return err
	}
	body := func() ([]byte, error) { return e.body(request.Context(), tenant, match[1], match[2], sent) }
	if e.updates {
		return persist(request, body)
	}
	object, err := body()
	setBody(request, object)
	return err
}

func (e *edit) body(ctx context.Context, tenant *tenant, resource, name string, sent []byte) (object []byte, err error) {
	if object = slices.Clone(sent); e.updates {
		if object, err = tenant.read(ctx, resource, name); err != nil {
			return nil, err
		}
	}
	// A change of the spec that came after the CLI's read is still a conflict, and one of the status is none. A Function is the
	// exception, since the engine changes it in answer to the Package that the same command has just changed.
	const generation = "metadata.generation"
	if e.updates && resource != "functions" && gjson.GetBytes(object, generation).Int() != gjson.GetBytes(sent, generation).Int() {
		if object, err = set("metadata.resourceVersion")(object, sent, nil); err != nil {
			return nil, err
		}
	}
	for _, f := range slices.Concat(e.flags, flagsOf(e.own)) {
		for _, apply := range e.changes(f, resource, name) {
			if object, err = apply(object, sent, e.given[f.name()]); err != nil {
				return nil, fmt.Errorf("apply --%s: %w", f.name(), err)
			}
		}
	}
	return object, nil
}

func setBody(request *http.Request, body []byte) {
	request.Body, request.ContentLength, request.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
}

// changes returns what a flag does to an object: the one that the command names, a Package, or a Function of that Package.
func (e *edit) changes(f flag, resource, name string) (changes []change) {
	switch {
	case !e.given.has(f.name()):
		return nil
	case resource == "packages":
		return f.ofPackage
	case f.ofPackage != nil:
		changes = []change{followPackage}
	}
	if resource == e.resource && (!e.updates || name == e.given.last("name")) {
		changes = append(changes, f.own...)
	}
	return changes
}

// reads is true of a request for the object whose answer needs [edit.show].
func (e *edit) reads(request *http.Request) bool {
	match := objectPath.FindStringSubmatch(request.URL.Path)
	return e != nil && e.crashesWithout != "" && request.Method == http.MethodGet && match != nil && match[1] == e.resource && match[2] != ""
}

// show returns an object as the CLI can take it.
func (e *edit) show(_ *http.Request, object []byte) ([]byte, error) {
	if gjson.GetBytes(object, e.crashesWithout).IsObject() {
		return object, nil
	}
	return sjson.SetRawBytes(object, e.crashesWithout, []byte("{}"))
}
