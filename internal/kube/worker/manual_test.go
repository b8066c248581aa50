package worker

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"kubepier-docs/internal/guide/filter"
	"kubepier-docs/internal/guide/script"
	"kubepier-docs/internal/kube/cluster"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the manual")

func TestTheManualIsCurrent(t *testing.T) {
	for _, part := range []struct{ page, name, text string }{
		{"write/check-language.md", "verbs", verbsPart()},
		{"write/check-language.md", "refusals", refusalsPart()},
		{"write/filters.md", "filters", filtersPart()},
		{"use/limits.md", "limits", limitsPart()},
	} {
		path := "../../../docs/" + part.page
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		start, end := "<!-- generated: "+part.name+" -->\n", "<!-- end -->"
		generated := regexp.MustCompile("(?s)" + start + ".*?" + end)
		if !generated.Match(page) {
			t.Fatalf("docs/%s has no %s", part.page, start)
		}
		current := generated.ReplaceAllLiteralString(string(page), start+"\n"+part.text+"\n"+end)
		if *update {
			if err := os.WriteFile(path, []byte(current), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if current != string(page) {
			t.Errorf("docs/%s is stale; run: go test ./internal/kube/worker -run Manual -update", part.page)
		}
	}
}

func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func header(titles ...string) string {
	return row(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

func codes[T any](items ...T) string {
	spans := make([]string, len(items))
	for i, item := range items {
		spans[i] = fmt.Sprintf("`%v`", item)
	}
	return strings.Join(spans, ", ")
}

func verbsPart() string {
	text := fmt.Sprintf("The bundled kubectl is %s. Every verb takes %s.\n\n", KubectlVersion, codes(script.NamespaceFlag))
	text += header("Verb", "Flags", "Values of `-o`")
	for _, verb := range script.Verbs {
		text += row(codes(append([]string{verb.Name}, verb.Aliases...)...), codes(verb.Flags...), strings.ReplaceAll(codes(verb.Outputs...), "=", "=…"))
	}
	return text
}

func refusalsPart() string {
	text := header("Flag", "Refused because it")
	for _, refusal := range script.Refusals {
		because, _, _ := strings.Cut(refusal.Because, ";")
		text += row(codes(refusal.Flags...), because)
	}
	return text
}

func filtersPart() string {
	var sections []string
	for _, tool := range filter.Tools() {
		text := fmt.Sprintf("## %s\n\n%s", tool.Name, tool.Summary)
		if len(tool.Aliases) > 0 {
			text += " Also " + codes(tool.Aliases...) + "."
		}
		text += "\n\n" + header("Flag", "Meaning")
		for _, flag := range tool.Flags {
			text += row(codes(spellings(flag)...), flag.Help)
		}
		if len(tool.Notes) > 0 {
			text += "\n- " + strings.Join(tool.Notes, "\n- ") + "\n"
		}
		sections = append(sections, text)
	}
	return strings.Join(sections, "\n")
}

func spellings(flag filter.Flag) []string {
	var names []string
	if flag.Short != "" {
		names = append(names, "-"+flag.Short)
	}
	if flag.Long != "" {
		names = append(names, "--"+flag.Long)
	}
	if optional, ok := strings.CutPrefix(flag.Value, "["); ok {
		names[len(names)-1] += "[=" + optional
	} else if flag.Value != "" {
		names[len(names)-1] += " " + flag.Value
	}
	return names
}

func limitsPart() string {
	limits, budget := DefaultLimits, cluster.CheckBudget
	return header("What", "Limit", "Past it") +
		row("Time of a check (`--check-timeout`)", limits.Time.String(), "`timeout`") +
		row("Time of a request (`--request-timeout`)", cluster.DefaultRequestTimeout.String(), "`timeout`") +
		row("Memory of a check", fmt.Sprintf("%s, plus %d times what it has read, up to %s", size(baseMemory), memoryPerByteRead, size(limits.Memory)), "`too-large`") +
		row("Output of a check, and its error output", size(int64(limits.Output))+" each", "`too-large`") +
		row("Text from one stage to the next", size(int64(limits.Pipe)), "`too-large`") +
		row("Reading by a check", fmt.Sprintf("%d requests, %s", budget.Requests, size(budget.Bytes)), "`too-large`") +
		row("Reading by the causes of a run or a scan", fmt.Sprintf("%d requests, %s", cluster.RunBudget.Requests, size(cluster.RunBudget.Bytes)), "`too-large`") +
		row("Checks running at once", fmt.Sprint(MaxWorkers), "The rest wait, and their time has not started") +
		row("Commands in a check", fmt.Sprint(script.MaxPipelines), "A build error") +
		row("Length of a check or a shell fix", fmt.Sprintf("%d KiB", script.MaxLength>>10), "A build error")
}
