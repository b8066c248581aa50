// Package imported_test runs real runbooks, as import leaves them, against a cluster.
package imported_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/parallel"
	"kubepier-docs/internal/testutil/browsertest"
	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
)

var shared labtest.Shared

func TestMain(m *testing.M) { os.Exit(shared.Run(m)) }

// The test departs from the page in three things. It has the runbooks already, it stages the scenario on the lab that
// it has, and it cannot count on the default port being free.
func TestThePageLeadsFromTheRunbooksToALiveRun(t *testing.T) {
	runbooks := sitetest.Corpus(t, "prometheus-runbooks")
	page, err := os.ReadFile(filepath.Join(labtest.Repo(t), "docs", "write", "import.md"))
	sitetest.Must(t, err)
	lab, dir, bin := shared.Get(t), t.TempDir(), t.TempDir()
	sitetest.Must(t, os.Symlink(labtest.DocsBinary(t), filepath.Join(bin, "kubepier-docs")))
	sitetest.Must(t, os.Symlink(labtest.LabBinary(t), filepath.Join(bin, "kubectl")))
	env := append(lab.Env(lab.Reader), "PATH="+bin)
	shell := func(line string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), sitetest.Program(t, "sh"), "-c", line)
		command.Dir, command.Env = dir, env
		return command
	}
	var pod, checked, link string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)\n```").FindAllStringSubmatch(string(page), -1) {
		for line := range strings.SplitSeq(block[1], "\n") {
			switch words := strings.Fields(line); {
			case words[0] == "git":
				sitetest.Must(t, os.Symlink(runbooks.Dir, filepath.Join(dir, words[len(words)-1])))
			case words[0] == "cd":
				dir = filepath.Join(dir, words[1])
			case words[0] == "kubepier-lab":
				lab.Stage(t, labtest.Repo(t), words[slices.Index(words, "--")-1])
			case strings.HasPrefix(line, "POD="):
				pod = labtest.Run(t, shell(line+`; printf %s "$POD"`)).Stdout
				env = append(env, "POD="+pod)
			case words[1] == "serve":
				link, _ = labtest.Serve(t, shell("exec "+line+" --addr 127.0.0.1:0"))
			default:
				printed := labtest.Run(t, shell(line))
				if want := map[string]int{"import": 0, "check": 1}[words[1]]; printed.ExitCode != want {
					t.Fatalf("%s: want the exit code %d, got %+v", line, want, printed)
				}
				checked = printed.Stdout
			}
		}
	}
	labtest.Holds(t, checked, "KubePodCrashLooping", "get pod "+pod, "describe pod "+pod, "Restart Count:", "logs "+pod+" -c frete", "CARRIER_URL is not set")

	tab := browsertest.Open(t)
	tab.Go(link)
	tab.Wait(`document.querySelector('.live:not([aria-busy]) [data-verdict="problem"]')`)
	labtest.Holds(t, tab.Text("main"), "KubePodCrashLooping", "Talk with developers", "logs "+pod, "Restart Count:", "CARRIER_URL is not set")
	tab.Screenshot("imported-runbook")
}

// Everything that a variable may name is called web.
const objects = `
- nodes: {name: web}
- apply:
  - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: web, image: "web:1"}]}}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: web}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - apiVersion: v1
    kind: PersistentVolume
    metadata: {name: web}
    spec: {accessModes: [ReadOnlyMany], capacity: {storage: 1Gi}, hostPath: {path: /web}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: web}, provisioner: example.com/web}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec: &workload
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1"}]}}
  - {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: web}, spec: *workload}
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: web}, spec: *workload}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: web}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: web, image: "web:1"}]}}}
- wait: {object: pod/web, phase: Running}`

func TestEachImportedCheckGivesOutputOrAReason(t *testing.T) {
	collections := []site.Source{sitetest.Corpus(t, "prometheus-runbooks"), sitetest.Corpus(t, "kubevirt-runbooks")}
	lab := shared.Get(t)
	lab.Steps(t, "web", objects)
	var mutex sync.Mutex
	tally := map[result.Reason]int{}
	for _, collection := range collections {
		made := sitetest.Folder(t, "")
		if printed := labtest.Run(t, lab.Docs(t, lab.Reader, "import", collection.Dir, made.Dir)); printed.ExitCode != 0 {
			t.Fatalf("%+v", printed)
		}
		sitetest.Must(t, made.Root.Remove(site.ConfigFile)) // the built-in guides have tests of their own
		pages := slices.DeleteFunc(site.Load(made).Pages("en"), func(page *guide.Page) bool { return len(page.Checks) == 0 })
		// Each page gets a site of its own, so that no run spends its time loading the others.
		texts, alone := sitetest.Files(t, made.FS), map[*guide.Page]site.Source{}
		for _, page := range pages {
			alone[page] = sitetest.Folder(t, "")
			sitetest.Write(t, alone[page], page.File, texts[page.File])
		}
		parallel.All(pages, func(page *guide.Page) {
			args := []string{"check", page.ID, "--source", alone[page].Dir, "-n", "web", "-o", "json"}
			for _, v := range page.Vars {
				args = append(args, "--var", v.Name+"=web")
			}
			printed := labtest.Run(t, lab.Docs(t, lab.Reader, args...))
			if printed.ExitCode != 0 && printed.ExitCode != 3 {
				t.Errorf("%s: %+v", page.File, printed)
				return
			}
			checks := labtest.Decode[result.Result](t, printed).Checks
			if len(checks) != len(page.Checks) {
				t.Errorf("%s: %d of its %d checks are in the result", page.File, len(checks), len(page.Checks))
			}
			mutex.Lock()
			defer mutex.Unlock()
			for _, check := range checks {
				tally[check.Reason]++
				if check.Reason == result.Failed {
					t.Logf("%s: %s: %s", page.ID, check.Command, check.Detail)
				}
				if ran := check.Status == "ran"; ran != (check.Reason == "") || !ran && check.Detail == "" {
					t.Errorf("%s: %s has neither run nor said why: %+v", page.File, check.ID, check)
				}
			}
		})
	}
	t.Logf("checks by their reason: %v", tally)
	// "failed" is also what a command would give that import had garbled.
	if tally[""] < 100 || 5*tally[result.Failed] > tally[""] {
		t.Errorf("too few checks ran: %v", tally)
	}
}
