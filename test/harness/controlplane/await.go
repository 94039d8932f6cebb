package controlplane

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// AwaitPolicies returns once every earlier change to a ValidatingAdmissionPolicy or its binding is
// in force. The API server loads them in order, about once a second, and reports nothing; so this
// adds one more policy and waits for that one to refuse a request.
func (c *ControlPlane) AwaitPolicies(ctx context.Context) error {
	name := "sentinel-" + strings.ToLower(rand.Text())
	policy := &admissionv1.ValidatingAdmissionPolicy{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: admissionv1.ValidatingAdmissionPolicySpec{
			MatchConstraints: &admissionv1.MatchResources{ResourceRules: []admissionv1.NamedRuleWithOperations{{
				ResourceNames: []string{name},
				RuleWithOperations: admissionv1.RuleWithOperations{
					Operations: []admissionv1.OperationType{admissionv1.Create},
					Rule:       admissionv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"configmaps"}},
				},
			}}},
			Validations: []admissionv1.Validation{{Expression: "false", Message: "the sentinel is in force"}},
		},
	}
	binding := &admissionv1.ValidatingAdmissionPolicyBinding{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
			PolicyName: name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
		},
	}
	if err := errors.Join(c.Client.Create(ctx, policy), c.Client.Create(ctx, binding)); err != nil {
		return fmt.Errorf("creating the sentinel policy: %w", err)
	}
	err := poll(ctx, "admission policies to be in force", func(ctx context.Context) error {
		probe := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "default"}}
		err := c.Client.Create(ctx, probe, client.DryRunAll)
		if err == nil {
			return errors.New("the sentinel policy refuses nothing")
		}
		if strings.Contains(err.Error(), "the sentinel is in force") {
			return nil
		}
		return err
	})
	return errors.Join(err, c.Client.Delete(ctx, binding), c.Client.Delete(ctx, policy))
}

func (c *ControlPlane) awaitCRDs(ctx context.Context) error {
	var definitions apiextensionsv1.CustomResourceDefinitionList
	if err := c.Client.List(ctx, &definitions); err != nil {
		return err
	}
	for _, definition := range definitions.Items {
		kind := schema.GroupKind{Group: definition.Spec.Group, Kind: definition.Spec.Names.Kind}
		err := poll(ctx, definition.Name+" to be served", func(context.Context) error {
			_, err := c.Client.RESTMapper().RESTMapping(kind, definition.Spec.Versions[0].Name)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
