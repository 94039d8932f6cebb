package nswatcher

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// secretMirror returns a mirror that keeps each Secret's type, and the namespaces of which it has told.
func secretMirror() (*mirror[corev1.SecretType], *[]string) {
	var told []string
	describe := func(object client.Object) (string, corev1.SecretType) {
		return object.GetNamespace(), object.(*corev1.Secret).Type
	}
	return newMirror(secretKind, client.ListOptions{}, describe, func(namespace string) { told = append(told, namespace) }, func() {}), &told
}

func secretAt(namespace string, version int, value corev1.SecretType) *corev1.Secret {
	secret := ownedSecret(namespace, "keys", value, nil)
	secret.UID, secret.ResourceVersion = types.UID(namespace), strconv.Itoa(version)
	return secret
}

func TestNewListingTellsOfMissedChangesAndDeletions(t *testing.T) {
	known, told := secretMirror()
	require.Error(t, known.usable())
	require.NoError(t, known.Replace([]any{secretAt("same", 1, "a"), secretAt("edited", 2, "a"), secretAt("deleted", 3, "a")}, "3"))
	require.NoError(t, known.usable())
	assert.Empty(t, *told)

	require.NoError(t, known.Replace([]any{secretAt("same", 1, "a"), secretAt("edited", 5, "b"), secretAt("new", 6, "a")}, "6"))
	assert.ElementsMatch(t, []string{"edited", "deleted", "new"}, *told)
	assert.ElementsMatch(t, []string{"same", "edited", "new"}, known.namespaces())
}

func TestOwnWriteOutranksAnOlderWatchAndIsNoNews(t *testing.T) {
	known, told := secretMirror()
	known.remember(secretAt("team", 5, "new"))
	require.NoError(t, known.Replace(nil, "2"))
	require.NoError(t, known.Update(secretAt("team", 4, "old")))
	require.NoError(t, known.Update(secretAt("team", 5, "new")))

	have, _ := known.get("team", "keys")
	assert.EqualValues(t, "new", have.value)
	assert.Empty(t, *told)
}

func TestLateAnswerDoesNotBringBackADeletedObject(t *testing.T) {
	known, _ := secretMirror()
	require.NoError(t, known.Add(secretAt("team", 5, "a")))
	require.NoError(t, known.Delete(secretAt("team", 6, "a")))
	known.remember(secretAt("team", 5, "a"))
	assert.Empty(t, known.namespaces())
}
