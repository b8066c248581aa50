package main

import (
	"runtime"
	"strings"
	"testing"

	"kubepier-docs/internal/testutil/sitetest"
)

const threeModules = `
-- go.mod --
module example.com/program
go 1.22
require (
	example.com/library v1.2.0
	example.com/windows v0.1.0
)
replace example.com/library => ./library
replace example.com/windows => ./windows
-- main.go --
package main
import ("embed"; _ "example.com/library/forked/inner")
//go:embed theme
var theme embed.FS
func main() {}
-- main_windows.go --
package main
import _ "example.com/windows"
-- theme/fonts/LICENSE-serif.txt --
The terms of the font.
-- library/go.mod --
module example.com/library
-- library/COPYING --
The terms of the library.
-- library/NOTICE --
The notice of the library.
-- library/forked/LICENSE --
The terms of the fork.
-- library/forked/inner/license.go --
package inner
-- library/forked/inner/LICENSE.md --
The terms of the library.
-- library/unused/LICENSE --
The terms of what is not linked.
-- windows/go.mod --
module example.com/windows
-- windows/windows.go --
package windows
-- windows/NOTICE --
A notice is no licence.
`

func TestTheNoticesAreThoseOfWhatIsLinkedForTheTarget(t *testing.T) {
	source := sitetest.Folder(t, threeModules)
	written, err := notices(source.Dir, ".", environment("linux", "arm64"))
	sitetest.Must(t, err)
	for text, want := range map[string]int{
		"\nGo " + runtime.Version() + ": LICENSE\n":            1,
		"\nexample.com/library v1.2.0: COPYING\n":              1,
		"v1.2.0: forked/inner/LICENSE.md\n":                    1,
		"example.com/program: theme/fonts/LICENSE-serif.txt\n": 1,

		"The terms of the library.": 1, "The notice of the library.": 1, "The terms of the fork.": 1, "The terms of the font.": 1,
		"not linked": 0, "package inner": 0, "example.com/windows": 0, source.Dir: 0,
	} {
		if got := strings.Count(string(written), text); got != want {
			t.Errorf("%q stands %d times, want %d", text, got, want)
		}
	}

	_, err = notices(source.Dir, ".", environment("windows", "amd64"))
	if err == nil || !strings.Contains(err.Error(), "example.com/windows v0.1.0 has no licence file") {
		t.Errorf("for Windows: got %v", err)
	}
}

func TestEveryModuleOfTheProductHasALicence(t *testing.T) {
	written, err := notices("../..", mainPackage, environment(runtime.GOOS, runtime.GOARCH))
	sitetest.Must(t, err)
	if goLicence := "\nGo " + runtime.Version() + ": LICENSE\n"; strings.Count(string(written), goLicence) != 1 || strings.Contains(string(written), ": ../") {
		t.Error("Go's licence is not named once, or a file is not named from the top of its module")
	}
	for _, want := range []string{"\nk8s.io/kubectl v", "Apache License", ": NOTICE\n", ": PATENTS\n", ": third_party/forked/golang/LICENSE\n"} {
		if !strings.Contains(string(written), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
}
