// Package specs reads a folder of Fission's specs for one tenant, asks the API server whether it would take them, and
// writes the copy that the CLI is given.
//
// The CLI on its own drops an unknown field in silence, knows no variable, and writes until it meets the first refusal
// (pkg/fission-cli/cmd/spec).
package specs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	spectypes "github.com/fission/fission/pkg/fission-cli/cmd/spec/types"
	ignore "github.com/sabhiram/go-gitignore"
	yamlnodes "go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"example.com/fission-multitenant/internal/kube/kinds"
)

const defaultIgnoreFile = ".specignore"

// applied lists the kinds that the CLI writes to the cluster, in the order in which it does.
var applied = []kinds.Kind{kinds.Environment, kinds.Package, kinds.Function, kinds.HTTPTrigger, kinds.WatchTrigger, kinds.TimeTrigger, kinds.QueueTrigger}

// Options say which folder is read, and for whom.
type Options struct {
	// Folder and IgnoreFile are --specdir and --specignore, and may be empty.
	Folder, IgnoreFile string
	Tenant             string
	// Force puts into the tenant even those objects that name another namespace.
	Force bool
	// Lenient lets unknown fields pass, so that what was once applied can still be listed and destroyed.
	Lenient bool
}

// Path returns the folder's path.
func (o Options) Path() string { return cmp.Or(o.Folder, "specs") }

// Project returns the folder that archives' files are named from.
func (o Options) Project() string { return filepath.Join(o.Path(), "..") }

// Folder is a folder of specs that has been read.
type Folder struct {
	Options
	documents []document
}

// document is one YAML document.
type document struct {
	// file is the path inside the folder.
	file string
	line int
	kind string
	// value points to one of the engine's types.
	value any
}

// Read reports every fault that it finds, each with its file.
func Read(options Options) (*Folder, error) {
	folder := &Folder{Options: options}
	absolute, err := filepath.Abs(options.Path())
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(absolute); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no folder %s; name the specs' folder with --specdir, or make one with `fission spec init`", options.Path())
	}
	patterns, err := readText(filepath.Join(options.Path(), cmp.Or(options.IgnoreFile, defaultIgnoreFile)))
	if err != nil && (!errors.Is(err, fs.ErrNotExist) || cmp.Or(options.IgnoreFile, defaultIgnoreFile) != defaultIgnoreFile) {
		return nil, err
	}
	ignored := ignore.CompileIgnoreLines(strings.Split(patterns, "\n")...)
	var faults []error
	err = fs.WalkDir(os.DirFS(absolute), ".", func(file string, entry fs.DirEntry, err error) error {
		// The CLI matches the patterns against the absolute path.
		if err == nil && !entry.IsDir() && slices.Contains([]string{".yaml", ".yml"}, filepath.Ext(file)) && !ignored.MatchesPath(filepath.Join(absolute, file)) {
			faults = append(faults, folder.readFile(file))
		}
		return err
	})
	return folder, errors.Join(append(faults, err)...)
}

// readText returns a file as UTF-8 without a byte order mark.
func readText(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	return string(content), err
}

func (f *Folder) readFile(file string) error {
	text, err := readText(filepath.Join(f.Path(), file))
	if err != nil {
		return err
	}
	var faults []error
	for decoder := yamlnodes.NewDecoder(strings.NewReader(markNamespace(text))); ; {
		var node yamlnodes.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return errors.Join(faults...)
		} else if err != nil {
			return errors.Join(append(faults, fmt.Errorf("%s: %w", filepath.Join(f.Path(), file), err))...)
		}
		if root := node.Content[0]; root.Tag != "!!null" {
			d := document{file: file, line: root.Line}
			fillNamespace(root, f.Tenant)
			if err := f.decode(root, &d); err != nil {
				faults = append(faults, f.fault(d, err))
			}
			f.documents = append(f.documents, d)
		}
	}
}

// fault puts a document's place before an error.
func (f *Folder) fault(d document, err error) error {
	place := fmt.Sprintf("%s:%d", filepath.Join(f.Path(), d.file), d.line)
	if object, named := d.value.(client.Object); named && object.GetName() != "" {
		place += ": " + d.kind + " " + object.GetName()
	}
	return fmt.Errorf("%s: %w", place, err)
}

func (f *Folder) decode(root *yamlnodes.Node, d *document) error {
	if root.Kind != yamlnodes.MappingNode {
		return errors.New("this is no object with a kind; if the file is no spec, list it in " + defaultIgnoreFile)
	}
	// This finds a key that is given twice, of which the CLI would keep the last.
	if err := root.Decode(new(any)); err != nil && !f.Lenient {
		return err
	}
	text, err := yamlnodes.Marshal(root)
	if err != nil {
		return err
	}
	var header spectypes.TypeMeta
	if err := yaml.Unmarshal(text, &header); err != nil {
		return err
	}
	if d.kind, d.value = header.Kind, newValue(header.Kind); d.value == nil {
		d.value = &header
		fissions := slices.ContainsFunc(kinds.Fission, func(kind kinds.Kind) bool { return kind.Kind == header.Kind })
		// With --delete, a slip in the kind would delete the live object.
		if !f.Lenient && !fissions && strings.HasPrefix(header.APIVersion, "fission.io/") {
			return fmt.Errorf("unknown kind %q", header.Kind)
		}
		return nil
	}
	if err := yaml.Unmarshal(text, d.value); err != nil {
		return err
	}
	if object, placed := d.value.(client.Object); placed && (f.Force || object.GetNamespace() == "") {
		place(object, f.Tenant)
	}
	if f.Lenient {
		return nil
	}
	return errors.Join(unknownField(text, d.kind), checkArchive(d.value), checkGracePeriod(text, d.kind))
}

func newValue(kind string) any {
	switch index := slices.IndexFunc(applied, func(known kinds.Kind) bool { return known.Kind == kind }); {
	case index >= 0:
		return applied[index].Named("", "")
	case kind == "DeploymentConfig":
		return &spectypes.DeploymentConfig{}
	case kind == "ArchiveUploadSpec":
		return &spectypes.ArchiveUploadSpec{}
	}
	return nil
}

var unknownName = regexp.MustCompile(`unknown field "(.*)"$`)

// unknownField goes by the CLI's own decoder, which takes a field's name in any case. Only the other one knows paths.
func unknownField(text []byte, kind string) error {
	err := yaml.Unmarshal(text, newValue(kind), yaml.DisallowUnknownFields)
	if err == nil {
		return nil
	}
	match := unknownName.FindStringSubmatch(err.Error())
	if match == nil {
		return err
	}
	asJSON, _ := yaml.YAMLToJSON(text)
	withPaths, _ := strictjson.UnmarshalStrict(asJSON, newValue(kind), strictjson.DisallowUnknownFields)
	if index := slices.IndexFunc(withPaths, func(err error) bool { return strings.HasSuffix(err.Error(), "."+match[1]+`"`) }); index >= 0 {
		return withPaths[index]
	}
	return errors.New(match[0])
}

// checkArchive refuses what the CLI reads and then passes over, or crashes on (pkg/fission-cli/cmd/spec/apply.go).
func checkArchive(value any) error {
	switch archive, is := value.(*spectypes.ArchiveUploadSpec); {
	case is && len(archive.ExcludeGlobs) > 0:
		return errors.New("the CLI ignores exclude, and would ship those files; remove it, and name only the wanted files in include")
	case is && len(archive.IncludeGlobs) == 0:
		return errors.New("the archive has no include; name its files there")
	}
	return nil
}

// checkGracePeriod refuses the one zero that the CLI leaves out and that the CRD then replaces with its default.
func checkGracePeriod(text []byte, kind string) error {
	var environment struct {
		Spec struct{ TerminationGracePeriod *int64 }
	}
	if kind == kinds.Environment.Kind && yaml.Unmarshal(text, &environment) == nil && ptr.Equal(environment.Spec.TerminationGracePeriod, new(int64(0))) {
		return errors.New("the CLI cannot apply terminationGracePeriod 0, and the default would take its place; write 1, or remove the field")
	}
	return nil
}

// place puts an object into a namespace, with all that it refers to.
func place(object client.Object, namespace string) {
	switch object := object.(type) {
	case *fissionv1.Package:
		object.Spec.Environment.Namespace = namespace
	case *fissionv1.KubernetesWatchTrigger:
		if object.Spec.Namespace == object.Namespace {
			object.Spec.Namespace = namespace
		}
	case *fissionv1.Function:
		object.Spec.Environment.Namespace, object.Spec.Package.PackageRef.Namespace = namespace, namespace
		for index := range object.Spec.Secrets {
			object.Spec.Secrets[index].Namespace = namespace
		}
		for index := range object.Spec.ConfigMaps {
			object.Spec.ConfigMaps[index].Namespace = namespace
		}
	}
	object.SetNamespace(namespace)
}

// Names returns the names of the folder's objects of one kind.
func (f *Folder) Names(kind kinds.Kind) (names []string) {
	for _, d := range f.of(kind) {
		names = append(names, d.object().GetName())
	}
	return names
}

// Annotates says whether the folder gives an object an annotation.
func (f *Folder) Annotates(kind kinds.Kind, name, annotation string) bool {
	return slices.ContainsFunc(f.documents, func(d document) bool {
		return d.kind == kind.Kind && d.object().GetName() == name && d.object().GetAnnotations()[annotation] != ""
	})
}

func (f *Folder) of(kind kinds.Kind) []document {
	return slices.DeleteFunc(slices.Clone(f.documents), func(d document) bool { return d.kind != kind.Kind })
}

// object is for a document of one of the [applied] kinds.
func (d document) object() client.Object { return d.value.(client.Object) }
