package mcp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/testutil/sitetest"
)

func TestTheServerOutlivesBadLinesAndItsOwnBugs(t *testing.T) {
	in, send := io.Pipe()
	received, out := io.Pipe()
	ended := make(chan error)
	options := Options{Site: site.Load(site.Builtin()), Lang: "en", Open: func() (*diagnose.Engine, error) { panic("CANARY") }}
	go func() {
		err := Serve(t.Context(), options, in, out)
		_, _ = in.Close(), out.Close()
		ended <- err
	}()
	answers := bufio.NewReader(received)
	for _, c := range []struct{ line, want string }{
		{"\ufeff" + `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}} ` + "\r", `"serverInfo"`},
		{"\nLast login: today", `"code":-32700`},
		{`{"jsonrpc":"2.0","id":2,"method":"pi`, `"id":null`},
		{`{"id":3,"method":"ping"}`, `"id":3`},
		{`[]`, `"code":-32600`},
		{`[7]`, `"code":-32600`},
		{`{"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"scan"}}`, `"isError":true`},
		{`{"jsonrpc":"2.0","id":5,"method":"tools/call","params":{"name":"search_guides","arguments":{"query":"OOMKilled"}}}`, "section oom-killed"},
	} {
		_, err := fmt.Fprintln(send, c.line)
		sitetest.Must(t, err)
		got, err := answers.ReadString('\n')
		if err != nil || !json.Valid([]byte(got)) || !strings.Contains(got, c.want) || strings.Contains(got, "CANARY") {
			t.Fatalf("%s gives %q, %v", c.line, got, err)
		}
	}
	sitetest.Must(t, send.Close())
	sitetest.Must(t, <-ended)
}
