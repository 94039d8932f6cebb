package nswatcher

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// pullSecretsAnnotation lists, on a tenant's accounts, the pull secrets that the watcher copied there. Once a
// name has left every profile the watcher may no longer read Secrets of that name, so this list is its only way
// to find the copy.
const pullSecretsAnnotation = "fission.io/copied-pull-secrets"

// addProfile puts the tenant's profile in force. If it is unknown, what the tenant has is left as it is,
// except that the blueprint's Pod Security level holds all the same.
func (m *Manager) addProfile(ctx context.Context, tenant Tenant) error {
	tenant.pass.pullSecrets = m.copiedPullSecrets(tenant.Name)
	floor := m.config.Blueprint.PodSecurity
	profile, err := m.config.Blueprint.profile(tenant.Profile)
	if err != nil {
		kept := stricter(floor, tenant.pass.namespace.value.podSecurity)
		return errors.Join(fmt.Errorf("label %s: %w", ProfileLabel, err), m.enforcePodSecurity(ctx, tenant, kept))
	}
	problems := []error{m.enforcePodSecurity(ctx, tenant, stricter(floor, profile.PodSecurity)), m.deleteRetiredPullSecrets(ctx, tenant)}
	for _, name := range profile.ImagePullSecrets {
		problems = append(problems, m.copyPullSecret(ctx, tenant, name))
	}
	if errors.Join(problems...) == nil {
		tenant.pass.pullSecrets = profile.ImagePullSecrets
	}
	return errors.Join(append(problems, m.addObjects(ctx, tenant, profile.Objects))...)
}

// stricter returns the stricter of two Pod Security levels, either of which may be empty.
func stricter(a, b string) string {
	if slices.Index(podSecurityLevels, a) > slices.Index(podSecurityLevels, b) {
		return a
	}
	return b
}

// removeProfile takes away the Pod Security level. The profile's objects go when the tenant is pruned.
func (m *Manager) removeProfile(ctx context.Context, tenant Tenant) error {
	return m.enforcePodSecurity(ctx, tenant, "")
}

func (m *Manager) copyPullSecret(ctx context.Context, tenant Tenant, name string) error {
	source, err := m.sourceSecret(name)
	if err != nil {
		return err
	}
	// Without this check a slip in the values could hand any Secret of the release namespace to tenants.
	if source.Type != corev1.SecretTypeDockerConfigJson && source.Type != corev1.SecretTypeDockercfg {
		return fmt.Errorf("the Secret %s/%s has type %s, and only one of type %s is copied", source.Namespace, name, source.Type, corev1.SecretTypeDockerConfigJson)
	}
	return m.objects.ensure(ctx, tenant, ownedSecret(tenant.Name, name, source.Type, source.Data))
}

func (m *Manager) copiedPullSecrets(namespace string) []string {
	for _, account := range m.objects.mirrorOf(reference{kind: accountKind}).in(namespace) {
		if account.value.written && account.value.pullSecrets != "" {
			return strings.Split(account.value.pullSecrets, ",")
		}
	}
	return nil
}

// deleteRetiredPullSecrets deletes the copies whose names no profile has any more.
func (m *Manager) deleteRetiredPullSecrets(ctx context.Context, tenant Tenant) error {
	for _, name := range m.copiedPullSecrets(tenant.Name) {
		ref := reference{secretKind, name}
		if m.objects.mirrorOf(ref) != nil {
			continue
		}
		if err := m.api.Delete(ctx, secretKind.named(tenant.Name, name)); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("delete %s: %w", ref, err)
		} else if err == nil {
			tenant.pass.wrote("deleted " + ref.String())
		}
	}
	return nil
}

// usePullSecrets has the pods of an account pull with the copied Secrets.
func usePullSecrets(account *corev1.ServiceAccount, names []string) {
	if len(names) == 0 {
		return
	}
	account.Annotations = with(account.Annotations, pullSecretsAnnotation, strings.Join(names, ","))
	for _, name := range names {
		if ref := (corev1.LocalObjectReference{Name: name}); !slices.Contains(account.ImagePullSecrets, ref) {
			account.ImagePullSecrets = append(account.ImagePullSecrets, ref)
		}
	}
}
