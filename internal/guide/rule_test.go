package guide

import "testing"

func TestRulesMatchLiveOutput(t *testing.T) {
	const header = "NAME   RESTARTS     STATUS    NODE     NOMINATED NODE\n"
	const documented = header + "a      0            Pending   <none>   <none>\n"
	for _, c := range []struct{ name, rule, documented, live, want string }{
		{"another Pod", "columns=STATUS,NODE", documented, "NAME        STATUS    NODE\nlong-name   Pending   <none>\n", "match"},
		{"healthy Pod", "columns=STATUS,NODE", documented, header + "a      0            Running   n1       <none>\n", "none"},
		{"cells in different rows", "columns=STATUS,NODE", documented, "STATUS    NODE\nPending   n1\nRunning   <none>\n", "none"},
		{"spaces and runes", `columns="STATUS,NOMINATED NODE"`, documented, header + "узел   1 (2m ago)   Pending   n1       <none>\n", "match"},
		{"empty cell before", "columns=NODE", documented, header + "a      0                      <none>   n2\n", "match"},
		{"empty cell itself", "columns=B", "A   B   C\na       c\n", "A     B   C\nxyz       c  d\n", "match"},
		{"second table", "columns=STATUS", documented, "NAME   TYPE\ns      x\n\nNAME   STATUS\nb      Pending\n", "match"},
		{"table without the column", "columns=STATUS", documented, "NAME   STATUS\nb      Running\nNAME   PHASE\nc      Pending\n", "none"},
		{"columns widen", "columns=STATUS", documented, "NAME   STATUS\nb      Running\nlonger-name   Pending\n", "match"},
		{"missing column", "columns=STATUS,NODE", documented, "NAME   STATUS\na      Pending\n", "error"},
		{"no output", "columns=STATUS", documented, "", "none"},
		{"folded space", `contains="Insufficient cpu"`, "Insufficient cpu\n", "2 Insufficient\n   cpu.", "match"},
		{"quote", `contains="claim \"x\""`, "claim \"x\"\n", "claim x", "none"},
		{"multi-line", `matches="^Node:\s+<none>$"`, "Node: <none>\n", "Name: a\nNode:  <none>\nIP:\n", "match"},
		{"anything but nothing", `matches=".*"`, "a\n", "", "none"},
		{"empty", "empty", "", "\n", "match"},
		{"not empty", "empty", "", "a\n", "none"},
	} {
		page := mustParse(t, "~~~sh check id=a\nkubectl get pods\n~~~\n~~~text output "+c.rule+"\n"+c.documented+"~~~\n")
		got := "none"
		if ok, err := page.Checks[0].Outputs[0].Rule.Match(c.live); err != nil {
			got = "error"
		} else if ok {
			got = "match"
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
