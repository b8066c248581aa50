package components

import (
	"errors"
	"runtime/debug"
	"strconv"
	_ "unsafe" // for go:linkname

	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/version"
)

// Kubernetes' own build sets these with linker flags, and its API refuses to change them afterwards. Setting them here
// lets a plain `go build` report the version that go.mod names, where it would say v0.0.0-master.
var (
	//go:linkname gitVersion k8s.io/component-base/version.gitVersion
	gitVersion string
	//go:linkname gitMajor k8s.io/component-base/version.gitMajor
	gitMajor string
	//go:linkname gitMinor k8s.io/component-base/version.gitMinor
	gitMinor string
	//go:linkname gitCommit k8s.io/component-base/version.gitCommit
	gitCommit string
)

func stampVersion() error {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary has no build information")
	}
	for _, module := range build.Deps {
		if module.Path != "k8s.io/kubernetes" {
			continue
		}
		parsed, err := utilversion.ParseSemantic(module.Version)
		if err != nil {
			return err
		}
		gitVersion, gitCommit = module.Version, ""
		gitMajor, gitMinor = strconv.Itoa(int(parsed.Major())), strconv.Itoa(int(parsed.Minor()))
		return version.SetDynamicVersion(module.Version)
	}
	return errors.New("this binary's build information does not name k8s.io/kubernetes")
}
