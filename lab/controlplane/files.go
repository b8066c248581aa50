package controlplane

import (
	"crypto/rand"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"k8s.io/client-go/util/keyutil"
)

// The components run in the folder that these files are copied to, and name them by relative paths.
//
//go:embed config
var config embed.FS

func (p *Plane) writeFiles() error {
	files, err := fs.Sub(config, "config")
	if err != nil {
		return err
	}
	if err := os.CopyFS(p.path("home"), files); err != nil {
		return err
	}
	if err := os.Mkdir(p.BinDir(), 0o700); err != nil {
		return err
	}
	if err := os.Symlink(p.binary, filepath.Join(p.BinDir(), Kubectl)); err != nil {
		return err
	}
	return p.writeCredentials()
}

func (p *Plane) writeCredentials() (err error) {
	if p.authority, err = newAuthority(); err != nil {
		return err
	}
	p.CA = certificatePEM(p.authority.cert.Raw)
	if p.Writer, err = p.CertificateUser(writerName, admins); err != nil {
		return err
	}
	if p.Reader, err = p.CertificateUser(readerName, admins); err != nil {
		return err
	}
	p.Reader.Token = rand.Text()
	own, err := p.CertificateUser(controlPlaneName, admins)
	if err != nil {
		return err
	}
	signingKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	for name, data := range map[string][]byte{
		caFile:         p.CA,
		certFile:       own.Cert,
		keyFile:        own.Key,
		signingKeyFile: signingKey,
		tokenFile:      fmt.Appendf(nil, "%s,%s,%[2]s,%s\n", p.Reader.Token, readerName, admins),
	} {
		if err := os.WriteFile(p.path(name), data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

const (
	caFile         = "ca.crt"
	certFile       = "control-plane.crt"
	keyFile        = "control-plane.key"
	signingKeyFile = "service-accounts.key"
	tokenFile      = "tokens.csv"
	auditFile      = "audit.log"
)
