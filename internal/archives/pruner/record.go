package pruner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"

	"example.com/fission-multitenant/internal/kube/noprune"
)

const (
	// RecordName is the ConfigMap that carries the record over a restart. The chart grants the rights to it by name.
	RecordName  = "fission-unnamed-archives"
	recordKey   = "record.json"
	checksumKey = "sha256"
	// An entry takes 50 bytes, and a ConfigMap holds 1 MiB.
	maxStored = 20_000
)

var errDamaged = errors.New("the record is damaged")

// ConfigMaps are those of the release namespace.
type ConfigMaps interface {
	Get(ctx context.Context, name string, options metav1.GetOptions) (*corev1.ConfigMap, error)
	Apply(ctx context.Context, configMap *corev1apply.ConfigMapApplyConfiguration, options metav1.ApplyOptions) (*corev1.ConfigMap, error)
}

// record is what the passes so far have shown. Its times are seconds since 1970.
type record struct {
	// LastPass is when the archives were last compared with the Packages.
	LastPass int64 `json:"lastPass"`
	// UnnamedSince maps the UUID of each archive that had no Package then to the first pass that found it so.
	UnnamedSince map[string]int64 `json:"unnamedSince"`
}

// loadRecord returns an empty record if none is stored, and errDamaged if the stored one was changed by another hand.
func loadRecord(ctx context.Context, configMaps ConfigMaps) (record, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	stored, err := configMaps.Get(ctx, RecordName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return record{}, nil
	} else if err != nil {
		return record{}, err
	}
	// One wrong digit would leave valid JSON, and make an archive years older.
	text := []byte(stored.Data[recordKey])
	var found record
	if stored.Data[checksumKey] != checksum(text) || json.Unmarshal(text, &found) != nil {
		return record{}, errDamaged
	}
	return found, nil
}

// UnnamedSince returns the stored time at which each archive was first found without a Package. It may be called during a pass.
func (p *Pruner) UnnamedSince(ctx context.Context) (map[string]int64, error) {
	stored, err := loadRecord(ctx, p.ConfigMaps)
	if errors.Is(err, errDamaged) {
		return nil, nil
	}
	return stored.UnnamedSince, err
}

// save stores the entries that are due first, so that pruning goes on however often the pruner restarts.
// A restart starts the time of the others again.
func (r record) save(ctx context.Context, configMaps ConfigMaps) error {
	uuids := slices.SortedFunc(maps.Keys(r.UnnamedSince), func(a, b string) int { return cmp.Compare(r.UnnamedSince[a], r.UnnamedSince[b]) })
	stored := record{LastPass: r.LastPass, UnnamedSince: map[string]int64{}}
	for _, uuid := range uuids[:min(len(uuids), maxStored)] {
		stored.UnnamedSince[uuid] = r.UnnamedSince[uuid]
	}
	text, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	// An apply carries the name, so RBAC can limit its create to this ConfigMap.
	configMap := (&corev1apply.ConfigMapApplyConfiguration{}).WithAPIVersion("v1").WithKind("ConfigMap").WithName(RecordName).
		WithAnnotations(noprune.Annotations()).
		WithData(map[string]string{recordKey: string(text), checksumKey: checksum(text)})
	if _, err := configMaps.Apply(ctx, configMap, metav1.ApplyOptions{FieldManager: "archive-pruner", Force: true}); err != nil {
		return fmt.Errorf("writing the ConfigMap %s, without which a restart keeps archives for longer: %w", RecordName, err)
	}
	return nil
}

func checksum(text []byte) string { return fmt.Sprintf("%x", sha256.Sum256(text)) }
