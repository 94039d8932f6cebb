// Package label sets the labels of a namespace.
package label

import (
	"context"
	"encoding/json"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The arguments of [Set] that add and remove the managed label.
const (
	Managed   = "fission.io/managed=true"
	Unmanaged = "fission.io/managed="
)

// Set sets labels written "key=value". An empty value removes the label.
func Set(ctx context.Context, api client.Client, namespace string, labels ...string) error {
	values := map[string]*string{}
	for _, label := range labels {
		key, value, _ := strings.Cut(label, "=")
		if values[key] = &value; value == "" {
			values[key] = nil
		}
	}
	patch, err := json.Marshal(map[string]map[string]map[string]*string{"metadata": {"labels": values}})
	if err != nil {
		return err
	}
	return api.Patch(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}, client.RawPatch(types.MergePatchType, patch))
}
