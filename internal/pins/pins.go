// Package pins holds the module's requirements in place until the code that imports them exists.
package pins

import (
	_ "github.com/fission/fission/pkg/apis/core/v1"
	_ "github.com/fission/fission/pkg/auth/hmac"
	_ "github.com/fission/fission/pkg/generated/clientset/versioned"
	_ "github.com/google/go-cmp/cmp"
	_ "github.com/gruntwork-io/terratest/modules/helm"
	_ "github.com/gruntwork-io/terratest/modules/http-helper"
	_ "github.com/gruntwork-io/terratest/modules/k8s"
	_ "github.com/gruntwork-io/terratest/modules/retry"
	_ "github.com/prometheus/client_golang/prometheus/testutil"
	_ "github.com/prometheus/common/expfmt"
	_ "github.com/spf13/cobra"
	_ "github.com/stretchr/testify/require"
	_ "go.yaml.in/yaml/v3"
	_ "golang.org/x/sync/errgroup"
	_ "helm.sh/helm/v3/pkg/action"
	_ "k8s.io/cli-runtime/pkg/genericclioptions"
	_ "k8s.io/client-go/tools/portforward"
	_ "k8s.io/client-go/transport/spdy"
	_ "k8s.io/pod-security-admission/policy"
	_ "sigs.k8s.io/controller-runtime"
	_ "sigs.k8s.io/controller-runtime/pkg/envtest"
	_ "sigs.k8s.io/kustomize/api/krusty"
)
