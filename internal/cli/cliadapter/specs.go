package cliadapter

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
	"k8s.io/client-go/rest"

	"example.com/fission-multitenant/internal/cli/deploy"
	"example.com/fission-multitenant/internal/cli/specs"
	"example.com/fission-multitenant/internal/engine/routekeys"
	"example.com/fission-multitenant/internal/kube/kinds"
)

var (
	pathFlags   = []flag{value("specdir"), value("specignore")}
	folderFlags = append([]flag{value("deployid")}, pathFlags...)
	// takenFlags are those of `spec apply` whose work is done here, because the CLI sees only a copy of the specs.
	takenFlags = []flag{boolean("watch"), boolean("commitlabel"), boolean("force-namespace force")}
	applyFlags = slices.Concat(pathFlags, takenFlags, []flag{boolean("wait"), boolean("dry-run"), boolean("allowconflicts")})
)

func (s *session) specOptions() specs.Options {
	return specs.Options{
		Folder: s.given.last("specdir"), IgnoreFile: s.given.last("specignore"), Tenant: s.tenant.namespace,
		Force: s.given.on("force-namespace"), Lenient: s.verb == "list" || s.verb == "destroy",
	}
}

// readSpecs runs validate, list or destroy.
func (s *session) readSpecs(ctx context.Context) (int, error) {
	if s.given.has("deployid") {
		status, _, err := s.runCLI(ctx, s.args, os.Stdout, os.Stderr)
		return status, err
	}
	folder, err := specs.Read(s.specOptions())
	// With --force the CLI goes by the objects' marks, and not by the namespaces in the files.
	if err == nil && s.verb == "destroy" && !s.given.on("force") {
		err = folder.Confine()
	}
	if err != nil {
		return 0, err
	}
	return s.runOnCopy(ctx, folder, s.args)
}

func (s *session) applySpecs(ctx context.Context) (int, error) {
	timeout, err := s.timeout()
	if err != nil {
		return 0, err
	}
	if !s.given.on("watch") || s.given.on("dry-run") {
		return s.applyOnce(ctx, timeout)
	}
	if err := s.tenant.check(); err != nil {
		return 0, err
	}
	// The next change may mend whatever is wrong with this one.
	return 0, specs.Watch(ctx, s.specOptions().Project(), func() {
		if _, err := s.applyOnce(ctx, timeout); err != nil && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, "nswatcher:", err)
		}
		fmt.Println("Watching files for changes...")
	})
}

func (s *session) applyOnce(ctx context.Context, timeout time.Duration) (int, error) {
	folder, err := specs.Read(s.specOptions())
	if err == nil && s.given.on("commitlabel") {
		err = folder.LabelCommits(ctx)
	}
	if err == nil {
		err = s.rehearse(ctx, folder)
	}
	if err != nil {
		return 0, fmt.Errorf("nothing was applied:\n%w", err)
	}
	if folder.Uncommitted(ctx) {
		fmt.Fprintln(os.Stderr, "Warning: the project has changes that are not committed")
	}
	args := without(s.args, takenFlags, nil)
	if timeout > 0 {
		// The CLI's own wait is for builds alone, and has no end.
		args = without(args, []flag{boolean("wait")}, nil)
	}
	s.applied = folder
	change := s.begin(ctx, deploy.Converge)
	if status, err := s.runOnCopy(ctx, folder, args); status != 0 || err != nil || s.given.on("dry-run") {
		return status, err
	}
	change.Functions, change.Packages = folder.Names(kinds.Function), folder.Names(kinds.Package)
	return 0, change.Finish(ctx, timeout)
}

func (s *session) rehearse(ctx context.Context, folder *specs.Folder) error {
	if err := s.tenant.check(); err != nil {
		return err
	}
	if err := folder.Confine(); err != nil {
		return err
	}
	config := rest.CopyConfig(s.config)
	if s.given.on("dry-run") {
		config.WarningHandler = rest.NewWarningWriter(os.Stderr, rest.WarningWriterOptions{Deduplicate: true})
	}
	api, err := kinds.NewClient(config)
	if err != nil {
		return err
	}
	if err = folder.Rehearse(ctx, api, s.given.on("allowconflicts")); err != nil {
		// Every object would be refused for the same reason.
		if lack := missingRight.FindString(err.Error()); lack != "" {
			return errors.New(lack + "; " + s.tenant.askForEdit())
		}
	}
	return err
}

// admitted has the annotations that the admission sidecar puts on an object that lacks them. The first says that it did.
var admitted = map[kinds.Kind][]string{
	kinds.HTTPTrigger: {routekeys.Annotation},
	kinds.Function:    {"fission.io/strict-for", "fission.io/concurrency-enforcement"},
}

// hideAdmitted takes those out of a list. To the CLI such an object would differ from its spec at every apply.
func (a *api) hideAdmitted(request *http.Request, list []byte) (_ []byte, err error) {
	for kind, annotations := range admitted {
		if path.Base(request.URL.Path) != kind.Resource() {
			continue
		}
		for index, object := range gjson.GetBytes(list, "items.#.metadata").Array() {
			for _, annotation := range annotations {
				if err == nil && object.Get("annotations."+gjson.Escape(annotations[0])).Exists() && !a.applied.Annotates(kind, object.Get("name").Str, annotation) {
					list, err = sjson.DeleteBytes(list, fmt.Sprintf("items.%d.metadata.annotations.%s", index, gjson.Escape(annotation)))
				}
			}
		}
	}
	return list, err
}

// runOnCopy gives the CLI the specs as they have been filled in.
func (s *session) runOnCopy(ctx context.Context, folder *specs.Folder, args []string) (int, error) {
	parent, err := os.MkdirTemp("", "nswatcher-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(parent) }()
	if s.applied != nil {
		if err := folder.Pack(parent); err != nil {
			return 0, fmt.Errorf("nothing was applied:\n%w", err)
		}
	}
	copied := filepath.Join(parent, "specs")
	if err := folder.Write(copied); err != nil {
		return 0, err
	}
	original := strings.NewReplacer(copied, filepath.Clean(folder.Path()), "Spec doesn't belong to Git Tree.\n", "")
	stdout, stderr := &rewriter{out: os.Stdout, replacer: original}, &rewriter{out: os.Stderr, replacer: original}
	status, _, err := s.runCLI(ctx, with(without(args, pathFlags, nil), "--specdir="+copied), stdout, stderr)
	return status, errors.Join(err, stdout.flush(len(stdout.held)), stderr.flush(len(stderr.held)))
}

// rewriter takes what the CLI says of the copy out of whole lines.
type rewriter struct {
	out      io.Writer
	replacer *strings.Replacer
	held     []byte
}

func (r *rewriter) Write(text []byte) (int, error) {
	r.held = append(r.held, text...)
	return len(text), r.flush(bytes.LastIndexByte(r.held, '\n') + 1)
}

func (r *rewriter) flush(length int) error {
	_, err := r.replacer.WriteString(r.out, string(r.held[:length]))
	r.held = r.held[length:]
	return err
}
