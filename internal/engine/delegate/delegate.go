// Package delegate lets a developer act through a ServiceAccount of their namespace, as `edit` allows.
//
// A developer has no binding outside their namespace, and one for all who have signed in would be for every Google
// account on GKE. So the chart binds all ServiceAccounts, and the command line impersonates one. That account's token
// then proves the namespace to the gateway. Unlike the tenant's key, it dies with the namespace.
package delegate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

const (
	// Account is in every tenant and every static namespace.
	Account = "fission-fetcher"
	// ProofHeader carries the token, because the API server's proxy drops Authorization.
	ProofHeader = "X-Fission-Proof"

	// audience makes the token worthless to the API server, and a pod's ordinary token worthless to the gateway.
	audience = "fission.io/gateway"
	// lifetime is the least that the API server grants.
	lifetime   = 10 * time.Minute
	userPrefix = "system:serviceaccount:"
	// maxReviews bounds what callers without a token can make the gateway ask of the API server at once.
	maxReviews = 8
	maxToken   = 16 << 10
	reviewTime = 10 * time.Second
)

// User is the name to impersonate.
func User(namespace string) string { return userPrefix + namespace + ":" + Account }

// Config returns the user's configuration, acting as the namespace's account.
func Config(config *rest.Config, namespace string) *rest.Config {
	config = rest.CopyConfig(config)
	config.Impersonate = rest.ImpersonationConfig{UserName: User(namespace)}
	return config
}

// Token asks, with the user's own rights, for a value of [ProofHeader].
func Token(ctx context.Context, client kubernetes.Interface, namespace string) (string, error) {
	issued, err := client.CoreV1().ServiceAccounts(namespace).CreateToken(ctx, Account, &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{Audiences: []string{audience}, ExpirationSeconds: new(int64(lifetime.Seconds()))},
	}, metav1.CreateOptions{})
	if apierrors.IsForbidden(err) {
		return "", fmt.Errorf("this command needs the right to request a token of the ServiceAccount %s; ask an administrator to run "+
			"`kubectl -n %s create rolebinding NAME --clusterrole=edit --user=YOU` (%w)", Account, namespace, err)
	} else if err != nil {
		return "", fmt.Errorf("request a token of the ServiceAccount %s in namespace %s: %w", Account, namespace, err)
	}
	return issued.Status.Token, nil
}

// Reviewer asks the API server whose a token is.
type Reviewer struct {
	client kubernetes.Interface
	turns  chan struct{}
}

// NewReviewer needs the right to create TokenReviews.
func NewReviewer(client kubernetes.Interface) *Reviewer {
	return &Reviewer{client, make(chan struct{}, maxReviews)}
}

// Namespace returns the namespace that a token proves, or "" if it proves none. An error means that nobody could say.
func (r *Reviewer) Namespace(ctx context.Context, token string) (string, error) {
	if token == "" || len(token) > maxToken {
		return "", nil
	}
	ctx, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	select {
	case r.turns <- struct{}{}:
		defer func() { <-r.turns }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	review, err := r.client.AuthenticationV1().TokenReviews().Create(ctx, &authenticationv1.TokenReview{
		Spec: authenticationv1.TokenReviewSpec{Token: token, Audiences: []string{audience}},
	}, metav1.CreateOptions{})
	if err != nil {
		return "", err
	}
	name, isAccount := strings.CutPrefix(review.Status.User.Username, userPrefix)
	namespace, account, _ := strings.Cut(name, ":")
	if !review.Status.Authenticated || !slices.Contains(review.Status.Audiences, audience) || !isAccount || account != Account {
		return "", nil
	}
	return namespace, nil
}
