package publish_test

import (
	"testing"

	"kubepier-docs/internal/cli/startup"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/internal/web/publish"
)

// These do the work of `build` within the process, so that -cpuprofile sees it.

func BenchmarkBuild(b *testing.B)       { benchmarkBuild(b, sitetest.LargeManual(b, 10)) }
func BenchmarkBuildGuides(b *testing.B) { benchmarkBuild(b, sitetest.ManyGuides(b, 200)) }

func benchmarkBuild(b *testing.B, from site.Source) {
	base, err := site.ParseBaseURL("https://example.com/")
	sitetest.Must(b, err)
	startup.FavourSpeed()
	for b.Loop() {
		loaded := site.LoadStatic(from)
		sitetest.Must(b, loaded.LinkProblems().Err())
		_, err := publish.New(loaded, publish.Options{BaseURL: base}).Write(b.Context(), b.TempDir())
		sitetest.Must(b, err)
	}
}
