// Package keys changes the keys of a route, and waits until every replica of the gateway goes by the change.
package keys

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/cli/ask"
	"example.com/fission-multitenant/internal/engine/bulletin"
	"example.com/fission-multitenant/internal/engine/routekeys"
)

var (
	validName = regexp.MustCompile(`^` + routekeys.NamePattern + `$`)
	conflicts = wait.Backoff{Steps: 10, Duration: 10 * time.Millisecond, Factor: 1.5, Jitter: 1}
)

// Route is one HTTPTrigger.
type Route struct {
	API client.Client
	client.ObjectKey
	// Patience is how long the gateway may take to answer.
	Patience time.Duration
}

// Listing is what is known of a route's keys.
type Listing struct {
	Route    string `json:"route"`
	WantsKey bool   `json:"wantsKey"`
	Keys     []Key  `json:"keys"`
}

// Key is one of a route's keys. Only a new one has its text.
type Key struct {
	Name    string    `json:"name"`
	Hash    string    `json:"sha256"`
	Created time.Time `json:"created,omitzero"`
	Text    string    `json:"key,omitempty"`
}

func shown(key routekeys.Key) Key {
	return Key{Name: key.Name, Hash: fmt.Sprintf("%x", key.Hash), Created: key.Created}
}

func (r Route) read(ctx context.Context) (*fissionv1.HTTPTrigger, error) {
	trigger := &fissionv1.HTTPTrigger{}
	err := r.API.Get(ctx, r.ObjectKey, trigger)
	if apierrors.IsNotFound(err) {
		err = fmt.Errorf("the namespace %s has no route %s; `nswatcher fission route list -n %[1]s` names its routes", r.Namespace, r.Name)
	}
	return trigger, err
}

// List reads the route's keys.
func (r Route) List(ctx context.Context) (Listing, error) {
	trigger, err := r.read(ctx)
	return r.listing(trigger), err
}

func (r Route) listing(trigger *fissionv1.HTTPTrigger) Listing {
	keys, wanted := routekeys.Read(trigger.Annotations)
	listing := Listing{Route: r.Name, WantsKey: wanted, Keys: []Key{}}
	for _, key := range keys {
		listing.Keys = append(listing.Keys, shown(key))
	}
	return listing
}

// Create adds a key, under a name of its own choice if none is given. It returns the key if that was stored, even with an error.
func (r Route) Create(ctx context.Context, name string) (*Key, error) {
	if name != "" && !validName.MatchString(name) {
		return nil, fmt.Errorf("%q cannot be a key's name, which has at most 63 letters, digits, hyphens, dots and underscores, and starts with a letter or digit", name)
	}
	key, text := routekeys.New(name, time.Now())
	if name == "" {
		key.Name = fmt.Sprintf("key-%x", key.Hash[:4])
	}
	if _, err := r.read(ctx); err != nil {
		return nil, err
	}
	// Without a gateway the route would look protected, and be open.
	if _, err := ask.Gateway(ctx, r.API, r.Namespace, 0, r.Patience); err != nil {
		return nil, fmt.Errorf("no key was made: %w", err)
	}
	trigger, err := r.write(ctx, func(keys []routekeys.Key) (string, error) {
		if slices.ContainsFunc(keys, func(other routekeys.Key) bool { return other.Name == key.Name }) {
			return "", fmt.Errorf("the route %s has a key named %s; choose another --name, or revoke that key first", r.Name, key.Name)
		}
		return routekeys.Write(append(keys, key)), nil
	})
	if err != nil {
		return nil, err
	}
	made := shown(key)
	made.Text = text
	return &made, r.confirm(ctx, trigger)
}

// Revoke removes a key, given by its name or its text. The route goes on wanting one, even if none is left.
func (r Route) Revoke(ctx context.Context, which string) (Listing, error) {
	return r.change(ctx, func(keys []routekeys.Key) (string, error) {
		left := slices.DeleteFunc(slices.Clone(keys), func(key routekeys.Key) bool { return key.Name == which || key.Hash == routekeys.HashOf(which) })
		if len(left) == len(keys) {
			// The argument may be a key, which is not to be repeated in a log.
			return "", fmt.Errorf("the route %s has no such key; `nswatcher key list %[1]s -n %s` names its keys", r.Name, r.Namespace)
		}
		return routekeys.Write(left), nil
	})
}

// Open removes all keys, and lets anyone call the route.
func (r Route) Open(ctx context.Context) (Listing, error) {
	return r.change(ctx, func([]routekeys.Key) (string, error) { return routekeys.Open, nil })
}

func (r Route) change(ctx context.Context, edit func([]routekeys.Key) (string, error)) (Listing, error) {
	trigger, err := r.write(ctx, edit)
	if err != nil {
		return Listing{}, err
	}
	return r.listing(trigger), r.confirm(ctx, trigger)
}

// write sets the annotation only if nobody has changed the route meanwhile, so that no key is lost or comes back.
func (r Route) write(ctx context.Context, edit func([]routekeys.Key) (string, error)) (trigger *fissionv1.HTTPTrigger, err error) {
	err = retry.RetryOnConflict(conflicts, func() error {
		if trigger, err = r.read(ctx); err != nil {
			return err
		}
		keys, _ := routekeys.Read(trigger.Annotations)
		value, err := edit(keys)
		if err != nil {
			return err
		}
		patch := client.MergeFromWithOptions(trigger.DeepCopy(), client.MergeFromWithOptimisticLock{})
		metav1.SetMetaDataAnnotation(&trigger.ObjectMeta, routekeys.Annotation, value)
		return r.API.Patch(ctx, trigger, patch)
	})
	return trigger, err
}

func (r Route) confirm(ctx context.Context, trigger *fissionv1.HTTPTrigger) error {
	if _, err := ask.Gateway(ctx, r.API, r.Namespace, bulletin.Version(trigger), r.Patience); err != nil {
		return errors.Join(errors.New("the change is stored, but may not be in force yet"), err)
	}
	return nil
}

// Table ends with the key, so that a script can take the last word.
func (k Key) Table(out io.Writer) error {
	_, err := fmt.Fprintf(out, "Created the key %s. Send it as \"Authorization: Bearer KEY\" or \"X-Api-Key: KEY\". It is shown only now:\n%s\n", k.Name, k.Text)
	return err
}

// Table lays the keys out for a terminal.
func (l Listing) Table(out io.Writer) error {
	var text strings.Builder
	switch {
	case !l.WantsKey:
		fmt.Fprintf(&text, "The route %s is open: anyone may call it without a key.\n", l.Route)
	case len(l.Keys) == 0:
		fmt.Fprintf(&text, "The route %s has no key, and refuses every call. Create one, or let anyone call it with `nswatcher key open %[1]s`.\n", l.Route)
	default:
		text.WriteString("NAME\tCREATED\tSHA-256\n")
	}
	for _, key := range l.Keys {
		created := "-"
		if !key.Created.IsZero() {
			created = key.Created.Format(time.RFC3339)
		}
		fmt.Fprintf(&text, "%s\t%s\t%.12s\n", key.Name, created, key.Hash)
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	// The writer holds back all text, and any error, until it is flushed.
	_, _ = io.WriteString(table, text.String())
	return table.Flush()
}
