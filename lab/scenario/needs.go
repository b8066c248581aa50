package scenario

import (
	"errors"
	"fmt"
	"regexp"

	"k8s.io/apimachinery/pkg/util/version"
)

// ErrOldServer is why a scenario is not played on a server that lacks what it shows.
var ErrOldServer = errors.New("the server is too old")

// minorVersion is a release of Kubernetes, such as 1.35. Its zero value is met by every server.
type minorVersion struct{ release *version.Version }

var minorVersionText = regexp.MustCompile(`^1\.[1-9][0-9]?$`)

func (m *minorVersion) UnmarshalText(text []byte) (err error) {
	if !minorVersionText.Match(text) {
		return fmt.Errorf("%q is no release of Kubernetes: write it as 1.35", text)
	}
	m.release, err = version.ParseGeneric(string(text))
	return err
}

func (m minorVersion) metBy(server string) error {
	if m.release == nil {
		return nil
	}
	have, err := version.ParseGeneric(server)
	if err == nil && have.LessThan(m.release) {
		return fmt.Errorf("%w: it is %s, and the scenario needs %s", ErrOldServer, server, m.release)
	}
	return err
}
