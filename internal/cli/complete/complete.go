// Package complete lists the names that a shell offers for a word. What cannot be read is not offered.
package complete

import (
	"context"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/internal/engine/names"
	"example.com/fission-multitenant/internal/engine/versions"
	"example.com/fission-multitenant/internal/kube/kinds"
	"example.com/fission-multitenant/internal/kube/watch"
)

const pageSize = 500

// Tenants returns every tenant. For a developer, who may not list them, it returns the current one.
func Tenants(ctx context.Context, api client.Reader, current string) []string {
	tenants, err := list(ctx, api, kinds.Namespace, client.MatchingLabels{names.ServedLabel: "true"})
	if err != nil && current != "" {
		return []string{current}
	}
	return tenants
}

// Objects returns the names of a tenant's objects of one kind.
func Objects(ctx context.Context, api client.Reader, kind kinds.Kind, tenant string) []string {
	if tenant == "" {
		return nil
	}
	found, _ := list(ctx, api, kind, client.InNamespace(tenant), watch.Selector("!"+versions.CopyLabel))
	return found
}

// StartingWith keeps the words that go on from what has been typed.
func StartingWith(typed string, words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) })
}

func list(ctx context.Context, api client.Reader, kind kinds.Kind, selection ...client.ListOption) (found []string, _ error) {
	err := kinds.Each(ctx, api, kind.Metadata().NewList(), pageSize, func(object client.Object) { found = append(found, object.GetName()) }, selection...)
	return found, err
}
