package admission_test

import (
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/fission-multitenant/test/harness/access"
)

func connectorsAreHardened(s *site) {
	namespace := s.tenant("hardened")
	namespace.Labels["fission.io/profile"] = "hard"
	s.has(namespace, access.Object(s.T, `{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: hardened, name: default}}`))
	const variables = `env: [{name: TOPIC}, {name: HTTP_ENDPOINT}, {name: RESPONSE_TOPIC}, {name: SOURCE_NAME}]`
	for _, c := range []struct {
		labels, container string
		hardened          bool
	}{{"app: orders", variables, true}, {"app: orders", "env: [{name: HTTP_ENDPOINT}]", false}, {"app: orders", "", false}, {"", variables, false}} {
		pod := access.Object(s.T, `{apiVersion: v1, kind: Pod, metadata: {namespace: hardened, name: a, labels: {%s}},
			spec: {containers: [{name: orders, image: a, %s}]}}`, c.labels, c.container)
		require.NoError(s, s.try(pod))
		hardened, _, _ := unstructured.NestedBool(pod.Object, "spec", "securityContext", "runAsNonRoot")
		assert.Equal(s, c.hardened, hardened, c)
	}
}
