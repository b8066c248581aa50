package oncall_test

import (
	"regexp"
	"testing"

	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/scenario"
)

// TestTheManualsOwnCRD takes the files from the manual's page, and holds the outputs there against real ones.
func TestTheManualsOwnCRD(t *testing.T) {
	manual, files := read(labtest.Repo(t), "docs/write/own-crd.md"), map[string]string{}
	for _, match := range regexp.MustCompile("(?ms)`(\\S+)`:\n\n````\\w+\n(.*?)^````$").FindAllStringSubmatch(manual, -1) {
		files[match[1]] = match[2]
	}
	equal(t, "files", len(files), 3)
	site, lab := writeFiles(t, files), shared.Get(t)
	lab.Stage(t, site, "backup-stuck/no-bucket")
	me := reader(lab)
	me.run(t, 0, "record backup-stuck nightly -n shop --source", site)
	labtest.Holds(t, read(site, "content/en/backup-stuck.md"), "Waiting")

	clock := regexp.MustCompile(`\d{4}-\S+Z`)
	for code, line := range map[int]string{1: "check -n shop", 0: "rbac"} {
		got := me.run(t, code, line+" --source", site).Stdout
		got = regexp.MustCompile(`--source \S+`).ReplaceAllString(got, "--source .")
		labtest.Holds(t, clock.ReplaceAllString(manual, ""), clock.ReplaceAllString(got, ""))
	}

	runner := scenario.Runner{Docs: labtest.DocsBinary(t), Site: site, ReaderRules: rulesOf(t, me.run(t, 0, "rbac --source", site))}
	if err := runner.Run(t.Context(), lab.Cluster, must(scenario.Load(site))[0]); err != nil {
		t.Error(err)
	}
}
