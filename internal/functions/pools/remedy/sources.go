package remedy

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/workloads"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/reconciler"
)

// reading is what the metadata of some Secrets and ConfigMaps says.
type reading struct {
	// versions has the resource version of each, or "" for one that does not exist.
	versions []any
	// written is when the last of them was written, in Unix seconds.
	written int64
}

// read asks for the metadata of each object, unless it was read within maxAge. Nothing of ours may list or watch them.
func (c *cluster) read(ctx context.Context, namespace string, named []kinds.Reference, maxAge time.Duration) (sum reading, _ error) {
	type metadata struct {
		version string
		written int64
		read    time.Time
	}
	for _, reference := range named {
		key := "read " + namespace + "/" + reference.String()
		stored, _ := c.Noticed.Get(key)
		last, _ := stored.(metadata)
		if time.Since(last.read) >= maxAge {
			object := reference.Kind.Metadata().Named(namespace, reference.Name)
			if err := c.API.Get(ctx, client.ObjectKeyFromObject(object), object); client.IgnoreNotFound(err) != nil {
				return sum, fmt.Errorf("reading %s: %w", reference, err)
			}
			last = metadata{version: object.GetResourceVersion(), read: time.Now()}
			for _, writer := range object.GetManagedFields() {
				if writer.Time != nil {
					last.written = max(last.written, writer.Time.Unix())
				}
			}
			c.Noticed.Set(key, last, reconciler.Interval)
		}
		sum.versions, sum.written = append(sum.versions, last.version), max(sum.written, last.written)
	}
	return sum, nil
}

// canStart says whether every object and key that some containers need is there.
func (c *cluster) canStart(ctx context.Context, namespace string, inputs []workloads.StartInput) (bool, error) {
	objects := map[kinds.Reference]client.Object{}
	for _, input := range inputs {
		if input.Optional != nil && *input.Optional {
			continue
		}
		if objects[input.Reference] == nil {
			object := input.Kind.Named(namespace, input.Name)
			if err := c.API.Get(ctx, client.ObjectKeyFromObject(object), object); err != nil {
				return false, client.IgnoreNotFound(err)
			}
			objects[input.Reference] = object
		}
		var has bool
		switch object := objects[input.Reference].(type) {
		case *corev1.Secret:
			_, has = object.Data[input.Key]
		case *corev1.ConfigMap:
			_, has = object.Data[input.Key]
		}
		if input.Key != "" && !has {
			return false, nil
		}
	}
	return true, nil
}
