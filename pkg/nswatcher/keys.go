package nswatcher

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"time"

	fv1 "github.com/fission/fission/pkg/apis/core/v1"
	"github.com/fission/fission/pkg/auth/hmac"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// keyIDAnnotation identifies the keys that the watcher wrote, which tells a new master key from an edit.
	keyIDAnnotation = "fission.io/key-id"
	// keysChangedAnnotation holds the time of the last rotation.
	keysChangedAnnotation = "fission.io/keys-changed-at"

	masterField, oldMasterField = "secret", "oldSecret"
	oldKeySuffix                = "Old"
)

var (
	keysReference = reference{secretKind, fv1.TenantAuthKeysSecret}
	keyServices   = map[string]hmac.Service{
		fv1.TenantAuthFetcherKey: hmac.ServiceFetcher,
		fv1.TenantAuthBuilderKey: hmac.ServiceBuilder,
		fv1.TenantAuthStorageKey: hmac.ServiceStoragesvc,
	}
)

// addKeys keeps the tenant's key Secret derived from the master key.
func (m *Manager) addKeys(ctx context.Context, tenant Tenant) error {
	if m.config.MasterSecret == "" {
		return m.objects.remove(ctx, tenant, keysReference)
	}
	master, err := m.sourceSecret(m.config.MasterSecret)
	if err != nil {
		return err
	}
	if len(master.Data[masterField]) == 0 {
		return fmt.Errorf("the field %q of Secret %s/%s is empty, which would turn internal authentication off; put a random key there",
			masterField, master.Namespace, master.Name)
	}
	keys := deriveKeys(master, tenant.Name)
	if tenant.Source == SourceStatic && m.staticOwners != nil {
		owner, found := m.staticOwners.get(tenant.Name, m.config.StaticOwner)
		if !found {
			return cmp.Or(m.staticOwners.usable(), fmt.Errorf("the chart's RoleBinding %s is missing from namespace %s; apply the release again", m.config.StaticOwner, tenant.Name))
		}
		keys.OwnerReferences = []metav1.OwnerReference{{APIVersion: bindingKind.GroupVersion().String(), Kind: bindingKind.Kind, Name: owner.name, UID: owner.uid}}
	}
	return m.objects.ensure(ctx, tenant, keys)
}

// deriveKeys returns a tenant's key Secret. During a rotation it has the keys of the old master too.
func deriveKeys(master *corev1.Secret, namespace string) *corev1.Secret {
	data := map[string][]byte{}
	for suffix, key := range map[string][]byte{"": master.Data[masterField], oldKeySuffix: master.Data[oldMasterField]} {
		if len(key) == 0 {
			continue
		}
		for field, service := range keyServices {
			data[field+suffix] = []byte(hmac.EncodeKeyForEnv(hmac.DeriveServiceKeyNS(key, service, namespace)))
		}
	}
	id := sha256.Sum256(slices.Concat(data[fv1.TenantAuthFetcherKey], data[fv1.TenantAuthFetcherKey+oldKeySuffix]))
	secret := ownedSecret(namespace, fv1.TenantAuthKeysSecret, corev1.SecretTypeOpaque, data)
	secret.Annotations = map[string]string{keyIDAnnotation: hex.EncodeToString(id[:8])}
	return secret
}

// noteRotation records on a key Secret that its keys are about to follow a new master key.
func noteRotation(live, want client.Object) {
	id := want.GetAnnotations()[keyIDAnnotation]
	secret, isSecret := live.(*corev1.Secret)
	if !isSecret || id == "" || id == secret.Annotations[keyIDAnnotation] {
		return
	}
	if !maps.EqualFunc(secret.Data, want.(*corev1.Secret).Data, bytes.Equal) {
		secret.Annotations = with(secret.Annotations, keysChangedAnnotation, time.Now().UTC().Format(time.RFC3339))
	}
}

// sourceSecret returns a Secret of the release namespace. The caller must not change it.
func (m *Manager) sourceSecret(name string) (*corev1.Secret, error) {
	source := m.sources[name]
	if have, found := source.get(m.config.Namespace, name); found {
		return have.value, nil
	}
	if err := source.usable(); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("there is no Secret %s in the release namespace %s", name, m.config.Namespace)
}

func ownedSecret(namespace, name string, secretType corev1.SecretType, data map[string][]byte) *corev1.Secret {
	secret := secretKind.named(namespace, name).(*corev1.Secret)
	secret.Labels, secret.Type, secret.Data = map[string]string{OwnerLabel: Owner}, secretType, data
	return secret
}
