package bench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kubepier-docs/internal/testutil/sitetest"
	"kubepier-docs/lab/labtest"
)

// snapshotLarge saves the whole of the large lab, and scans the file.
func snapshotLarge(b *testing.B, lab *labtest.Lab) {
	file := filepath.Join(b.TempDir(), "large.zip")
	var summary strings.Builder
	take := lab.Docs(b, lab.Reader, "snapshot", "-A", "--out", file)
	take.Stdout = &summary
	stir(b, lab)
	taking := timed(b, take, 0)
	labtest.Lacks(b, summary.String(), "Masking changes")
	info, err := os.Stat(file)
	sitetest.Must(b, err)

	var scan scanned
	reading := check(b, lab, 1, &scan, "--snapshot", file)
	for i, result := range scan.Results { // past its limit on whole guides, a snapshot lacks the logs of replicas
		scan.Results[i].Unread = slices.DeleteFunc(result.Unread, func(u struct{ Detail string }) bool { return strings.HasPrefix(u.Detail, "get pods/log ") })
	}
	want := troublesOf(namespaces)
	want["drain-blocked"] = 1
	scan.verify(b, want, pods)
	b.ReportMetric(float64(taking.wall), "ns/op")
	b.ReportMetric(float64(taking.peak>>20), "MiB")
	b.ReportMetric(float64(info.Size())/(1<<20), "file-MiB")
	b.ReportMetric(reading.wall.Seconds(), "scan-s")
	b.ReportMetric(float64(reading.peak>>20), "scan-MiB")
}
