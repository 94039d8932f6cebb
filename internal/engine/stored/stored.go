// Package stored is the record of the tenants' archives. Storage itself tells neither their sizes nor which of the
// namespaces of one name made them, so the archives sidecar keeps that in ConfigMaps of the release namespace.
package stored

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// Label is on each of the ConfigMaps, so that a backup can select them.
	Label = "fission.io/archives"
	// RestoreAnnotation is "true" on a namespace that is to get the archives that earlier namespaces of its name have left.
	RestoreAnnotation = "fission.io/restore-archives"

	// Unclaimed is the owner of an archive that was found while no namespace had its name.
	Unclaimed = "none"
	// Left is the owner of an archive whose namespace has been deleted.
	Left = "left"
)

// Archive is what is recorded under an archive's UUID.
type Archive struct {
	Namespace string
	// Owner is [Unclaimed], [Left], or the starts of the UIDs of the release namespace and the archive's own, with a dot between.
	Owner string
	Bytes int64
	// Since is when it was uploaded or found, in seconds since 1970.
	Since int64
}

func (a Archive) String() string {
	return fmt.Sprintf("%s %s %d %d", a.Namespace, a.Owner, a.Bytes, a.Since)
}

// ConfigMapOf names the one of sixteen ConfigMaps that records an archive. The chart grants the rights to them by name.
func ConfigMapOf(uuid string) string { return "fission-archives-" + uuid[:1] }

// Each visits every recorded archive. It passes over a damaged entry, whose archive the sidecar then finds anew.
func Each(ctx context.Context, api client.Reader, release string, visit func(uuid string, archive Archive)) error {
	for _, digit := range "0123456789abcdef" {
		var part corev1.ConfigMap
		name := ConfigMapOf(string(digit))
		if err := api.Get(ctx, client.ObjectKey{Namespace: release, Name: name}, &part); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("reading the ConfigMap %s: %w", name, err)
		}
		for uuid, text := range part.Data {
			var a Archive
			if _, err := fmt.Sscan(text, &a.Namespace, &a.Owner, &a.Bytes, &a.Since); err == nil && a.Bytes >= 0 && ConfigMapOf(uuid) == name {
				visit(uuid, a)
			}
		}
	}
	return nil
}

// Usage is what is stored under one namespace's name.
type Usage struct {
	// Bytes and Archives count the present namespace's own, with those that have been replaced and are still retained.
	Bytes    int64
	Archives int
	// Left counts the bytes of deleted namespaces of that name.
	Left int64
}

// Read returns the usage of each namespace that has archives.
func Read(ctx context.Context, api client.Reader, release string) (map[string]Usage, error) {
	all := map[string]Usage{}
	return all, Each(ctx, api, release, func(_ string, archive Archive) {
		usage := all[archive.Namespace]
		if archive.Owner == Left || archive.Owner == Unclaimed {
			usage.Left += archive.Bytes
		} else {
			usage.Bytes, usage.Archives = usage.Bytes+archive.Bytes, usage.Archives+1
		}
		all[archive.Namespace] = usage
	})
}
