package controlplane

import (
	"net/url"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

const (
	writerName       = "lab-writer"
	readerName       = "lab-reader"
	controlPlaneName = "lab-control-plane"
	admins           = "system:masters"
)

// User is an identity on a plane. It has a client certificate or a token; Plane.Reader has both.
type User struct {
	// Name is the user's name in RBAC and in the audit log.
	Name string
	// Kubeconfig is the path of a kubeconfig that holds this user alone.
	Kubeconfig string
	Token      string
	// Cert and Key are PEM.
	Cert, Key []byte

	server string
	ca     []byte
}

// Config returns a client-go configuration with no rate limit.
func (u User) Config() *rest.Config {
	return &rest.Config{
		Host:            u.server,
		BearerToken:     u.Token,
		TLSClientConfig: rest.TLSClientConfig{CAData: u.ca, CertData: u.Cert, KeyData: u.Key},
		QPS:             -1,
		UserAgent:       "kubepier-lab",
		WarningHandler:  rest.NoWarnings{},
	}
}

// CertificateUser issues a client certificate, and writes a kubeconfig for it. It grants nothing.
func (p *Plane) CertificateUser(name string, groups ...string) (User, error) {
	cert, key, err := p.authority.issue(name, groups...)
	if err != nil {
		return User{}, err
	}
	return p.withKubeconfig(User{Name: name, Cert: cert, Key: key})
}

// TokenUser writes a kubeconfig for a token that the API server accepts.
func (p *Plane) TokenUser(name, token string) (User, error) {
	return p.withKubeconfig(User{Name: name, Token: token})
}

func (p *Plane) withKubeconfig(u User) (User, error) {
	u.server, u.ca = p.Server, p.CA
	// KUBECONFIG is a list, so the colons of a service account's name may not reach the path.
	u.Kubeconfig = p.path(url.QueryEscape(u.Name) + ".kubeconfig")
	return u, clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: Context,
		Contexts:       map[string]*clientcmdapi.Context{Context: {Cluster: Context, AuthInfo: u.Name}},
		Clusters:       map[string]*clientcmdapi.Cluster{Context: {Server: u.server, CertificateAuthorityData: u.ca}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{
			u.Name: {Token: u.Token, ClientCertificateData: u.Cert, ClientKeyData: u.Key},
		},
	}, u.Kubeconfig)
}
