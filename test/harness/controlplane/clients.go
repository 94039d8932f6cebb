package controlplane

import (
	"context"
	"fmt"
	"os"

	fissionv1 "github.com/fission/fission/pkg/apis/core/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// Scheme knows Kubernetes' kinds, CustomResourceDefinition and Fission's kinds.
var Scheme = func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(scheme))
	utilruntime.Must(apiextensionsv1.AddToScheme(scheme))
	utilruntime.Must(fissionv1.AddToScheme(scheme))
	return scheme
}()

func (c *ControlPlane) connect() error {
	admin, err := c.plane.AddUser(envtest.User{Name: "admin", Groups: []string{"system:masters"}}, &rest.Config{})
	if err != nil {
		return err
	}
	c.Config = admin.Config()
	c.Config.QPS = -1
	c.Config.WarningHandler = rest.NoWarnings{}
	if c.Client, err = client.NewWithWatch(c.Config, client.Options{Scheme: Scheme}); err != nil {
		return err
	}
	if c.Clientset, err = kubernetes.NewForConfig(c.Config); err != nil {
		return err
	}
	c.Kubeconfig, err = c.WriteKubeconfig(c.Config, "default")
	return err
}

// ServiceAccount returns the user name of a ServiceAccount, for As and ConfigAs.
func ServiceAccount(namespace, name string) string {
	return "system:serviceaccount:" + namespace + ":" + name
}

// ConfigAs returns a configuration that impersonates the user. Set its WarningHandler to see warnings.
func (c *ControlPlane) ConfigAs(user string, groups ...string) *rest.Config {
	config := rest.CopyConfig(c.Config)
	config.Impersonate = rest.ImpersonationConfig{UserName: user, Groups: groups}
	return config
}

// As returns a client that impersonates the user.
func (c *ControlPlane) As(user string, groups ...string) (client.WithWatch, error) {
	return c.NewClient(c.ConfigAs(user, groups...))
}

// NewClient returns a client with Scheme for a configuration of this control plane.
func (c *ControlPlane) NewClient(config *rest.Config) (client.WithWatch, error) {
	return client.NewWithWatch(config, client.Options{Scheme: Scheme, Mapper: c.Client.RESTMapper()})
}

// TokenConfig returns a configuration that holds a real token of an existing ServiceAccount.
func (c *ControlPlane) TokenConfig(ctx context.Context, namespace, name string) (*rest.Config, error) {
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(24 * 60 * 60))}}
	request, err := c.Clientset.CoreV1().ServiceAccounts(namespace).CreateToken(ctx, name, request, metav1.CreateOptions{})
	if err != nil {
		return nil, fmt.Errorf("requesting a token for %s/%s: %w", namespace, name, err)
	}
	config := rest.AnonymousClientConfig(c.Config)
	config.BearerToken = request.Status.Token
	return config, nil
}

// TokenKubeconfig returns the path of a kubeconfig for an existing ServiceAccount.
func (c *ControlPlane) TokenKubeconfig(ctx context.Context, namespace, name string) (string, error) {
	config, err := c.TokenConfig(ctx, namespace, name)
	if err != nil {
		return "", err
	}
	return c.WriteKubeconfig(config, namespace)
}

// WriteKubeconfig saves a configuration, with a default namespace, and returns the file's path.
func (c *ControlPlane) WriteKubeconfig(config *rest.Config, namespace string) (string, error) {
	file, err := os.CreateTemp(c.Dir, "kubeconfig-")
	if err != nil {
		return "", err
	}
	if err := file.Close(); err != nil {
		return "", err
	}
	const name = "test"
	return file.Name(), clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: name,
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name, Namespace: namespace}},
		Clusters: map[string]*clientcmdapi.Cluster{name: {
			Server: config.Host, CertificateAuthorityData: config.CAData, InsecureSkipTLSVerify: config.Insecure,
		}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{name: {
			Token: config.BearerToken, ClientCertificateData: config.CertData, ClientKeyData: config.KeyData,
			Impersonate: config.Impersonate.UserName, ImpersonateGroups: config.Impersonate.Groups,
		}},
	}, file.Name())
}
