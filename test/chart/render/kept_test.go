package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/fission-multitenant/test/harness/render"
)

func TestWhatHoldsCodeOrKeysIsKeptByEveryTool(t *testing.T) {
	t.Parallel()
	const legacy = "functionNamespace=functions,builderNamespace=builders,authentication.enabled=true,influxdb.enabled=true"
	for _, test := range []struct {
		options render.Options
		others  []string
	}{
		{render.Options{Set: legacy, CRDs: true}, []string{
			"Secret/fission/fission-internal-auth", "Secret/fission/fission-webhook-certs", "Secret/fission/router", "Secret/fission/influxdb",
		}},
		{tenants, []string{"ConfigMap/fission/fission-engine-pruner"}},
	} {
		var others []string
		for _, object := range render.Chart(t, test.options).Objects {
			switch {
			case object.Kind == "CustomResourceDefinition", object.Kind == "PersistentVolumeClaim", object.Kind == "Namespace":
			case object.Annotations["helm.sh/resource-policy"] != "":
				others = append(others, object.ID())
			default:
				continue
			}
			assert.Subset(t, object.Annotations, render.Kept(), object.ID())
		}
		assert.ElementsMatch(t, test.others, others)
	}

	certificate := parse[struct {
		Spec struct {
			SecretTemplate struct{ Annotations map[string]string }
		}
	}](t, string(render.Chart(t, render.Options{Set: "webhook.certManager.enabled=true"}).Find(t, "Certificate", "fission-webhook-cert").JSON))
	require.Subset(t, certificate.Spec.SecretTemplate.Annotations, render.Kept())
}
