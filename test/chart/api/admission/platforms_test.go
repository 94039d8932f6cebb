package admission_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/fission-multitenant/test/harness/access"
)

func TestThePlatformsOwnAccountsMayWriteTheBlueprintsObjects(t *testing.T) {
	namespace := cluster.Tenant(t)
	policy := access.Object(t, `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {namespace: %s, name: fission-functions}}`, namespace)
	users := map[string]string{
		"eks:network-policy-controller": "", "system:serviceaccount:velero:velero": "", `it's "odd"`: "", "eks:someone-else": "only a cluster administrator",
	}
	for user, refusal := range users {
		create(t, cluster.Client, access.Object(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {namespace: %s, generateName: platform-},
			roleRef: {kind: ClusterRole, name: edit}, subjects: [{kind: User, name: %q}]}`, namespace, user))
		cluster.AwaitRight(t, user, "patch networkpolicies.networking.k8s.io", namespace)
		access.Verdict(t, patch(t, cluster.User(t, user), policy, `{"metadata":{"finalizers":["networking.k8s.aws/resources"]}}`, client.DryRunAll), refusal, user)
	}
}

func TestRancherLetsTheWatcherAloneSetPodSecurity(t *testing.T) {
	const right = "updatepsa projects.management.cattle.io"
	assert.True(t, cluster.Can(t, cluster.Account("fission-nswatcher"), right, ""))
	assert.False(t, cluster.Can(t, cluster.Account("fission-executor"), right, ""))
}

func TestTheRefusalOfAWorkloadIdentityNamesTheWay(t *testing.T) {
	namespace := cluster.Tenant(t)
	fetcher := access.Object(t, `{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: fission-fetcher}}`, namespace)
	const identity = `{"metadata":{"annotations":{"eks.amazonaws.com/role-arn":"arn:aws:iam::1:role/shop"}}}`
	access.Verdict(t, patch(t, developer(t, namespace), fetcher, identity), "kubectl annotate serviceaccount fission-fetcher --namespace "+namespace)
	access.Verdict(t, patch(t, cluster.Client, fetcher, identity), "")
}

func TestATenantCannotReopenWhatItsProfileCloses(t *testing.T) {
	sealed, open := cluster.Tenant(t, "fission.io/profile=sealed"), cluster.Tenant(t)
	users := map[string]client.Client{sealed: developer(t, sealed), open: developer(t, open)}
	const (
		noFunctions, noBuilders = `{key: executorType, operator: DoesNotExist}`, `{key: owner, operator: NotIn, values: [buildermgr]}`
		refusal                 = "profile decides where functions and builders may connect"
	)
	for spec, want := range map[string]string{
		`podSelector: {}, egress: [{}]`:                                                            refusal,
		`podSelector: {matchLabels: {app: shop}}, egress: [{}]`:                                    refusal,
		`podSelector: {matchExpressions: [` + noFunctions + `]}, egress: [{}]`:                     refusal,
		`podSelector: {matchExpressions: [` + noBuilders + `]}, egress: [{}]`:                      refusal,
		`podSelector: {matchExpressions: [` + noFunctions + `, ` + noBuilders + `]}, egress: [{}]`: "",
		`podSelector: {}, policyTypes: [Egress]`:                                                   "",
		`podSelector: {}, ingress: [{}]`:                                                           "",
	} {
		for namespace, want := range map[string]string{sealed: want, open: ""} {
			policy := access.Object(t, `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {namespace: %s, name: mine}, spec: {%s}}`, namespace, spec)
			access.Verdict(t, try(t, users[namespace], policy), want, spec)
		}
	}
	closed := create(t, users[sealed], access.Object(t, `{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {namespace: %s, name: mine}, spec: {policyTypes: [Egress]}}`, sealed))
	access.Verdict(t, patch(t, users[sealed], closed, `{"spec":{"egress":[{}]}}`), refusal)
}

func TestANameFromWhichTheEngineMakesABadOneIsRefusedWithItsLimit(t *testing.T) {
	namespace := cluster.Tenant(t)
	user, long := developer(t, namespace), func(length int) string { return strings.Repeat("a", length) }
	const (
		plain, building = `version: 3, runtime: {image: a}`, `version: 3, runtime: {image: a}, builder: {image: b}`
		queue           = `functionref: {type: name, name: a}, topic: a, messageQueueType: kafka, mqtkind: `
	)
	for _, c := range []struct{ kind, name, spec, refusal string }{
		{"Environment", long(63), plain, ""},
		{"Environment", long(52), building, ""},
		{"Environment", long(53), building, "at most 52 characters"},
		{"Environment", "3d", building, "starts with a letter"},
		{"Environment", "fetcher", plain, "give the Environment another name"},
		{"MessageQueueTrigger", long(54), queue + "keda", ""},
		{"MessageQueueTrigger", long(55), queue + "keda", "at most 54 characters"},
		{"MessageQueueTrigger", long(55), queue + "fission", ""},
	} {
		object := access.Object(t, `{apiVersion: fission.io/v1, kind: %s, metadata: {namespace: %s, name: %q}, spec: {%s}}`, c.kind, namespace, c.name, c.spec)
		access.Verdict(t, try(t, user, object), c.refusal, c)
	}
	room := 63 - len(namespace+"--")
	checkTriggers(t, namespace, []triggerCase{
		{"the longest", "NS--" + long(room), `relativeurl: /NS/a, createingress: true`, ""},
		{"too long", "NS--" + long(room+1), `relativeurl: /NS/a, createingress: true`, "at most 63 characters"},
		{"no Ingress", long(100), `relativeurl: /NS/a`, ""},
	})
	environment := create(t, user, access.Object(t, `{apiVersion: fission.io/v1, kind: Environment, metadata: {namespace: %s, name: %s}, spec: {%s}}`, namespace, long(53), plain))
	access.Verdict(t, patch(t, user, environment, `{"spec":{"builder":{"image":"b"}}}`), "at most 52 characters")
}
