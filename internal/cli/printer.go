package cli

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/explain"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/redact"
	"kubepier-docs/internal/report"
	"kubepier-docs/internal/site"
)

const (
	formatText     = "text"
	formatJSON     = "json"
	formatMarkdown = "markdown"
)

var formats = []string{formatText, formatJSON, formatMarkdown}

// printer writes what check finds, in the format that was asked for.
type printer struct {
	report.Report
	*app
	format   string
	redactor *redact.Redactor
	started  time.Time
	changed  bool // a change has been printed before the result

	model      *explain.Model // nil unless an explanation is wanted
	showPrompt bool
}

func (a *app) newPrinter(command *cobra.Command, f *checkFlags, s *site.Site, lang string) *printer {
	rerun := strings.Fields(command.CommandPath())
	for _, name := range []string{"source", "kubeconfig", "context", "as", "lang"} {
		if flag := command.Flag(name); flag.Changed {
			rerun = append(rerun, "--"+name, flag.Value.String())
		}
	}
	for _, pair := range f.vars {
		rerun = append(rerun, "--var", pair)
	}
	for _, group := range f.options.AsGroups {
		rerun = append(rerun, "--as-group", group)
	}
	words := report.Words{Strings: s.Strings(lang)}
	link := func(id, section string) string {
		address := s.Config.BaseURL.Absolute(site.PagePath(lang, id)) + "#" + section
		if s.Config.BaseURL.Origin == "" {
			return words.T("link.served", "address", address, "command", command.Root().DisplayName()+" serve")
		}
		return address
	}
	return &printer{
		Report: report.Report{Words: words, Link: link, Rerun: rerun},
		app:    a, format: f.output, redactor: &redact.Redactor{}, started: time.Now(),
	}
}

// observer is what must see the server's answers for the output to be redacted, or nil when it will not be.
func (p *printer) observer() func([]byte) {
	if p.format != formatMarkdown && p.model == nil {
		return nil
	}
	return p.redactor.Learn
}

// terminalOf says what out can show. A pipe has no colour, and a width only if COLUMNS gives one.
func terminalOf(out io.Writer) report.Terminal {
	var t report.Terminal
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		t.Width, _, _ = term.GetSize(int(file.Fd()))
		t.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		t.Width = columns
	}
	return t
}

// change prints one step of a wait. Beside a document for a program or a ticket, that goes to stderr.
func (p *printer) change(summary string) {
	out := p.stderr
	if p.format == formatText {
		out, p.changed = p.stdout, true
	}
	fmt.Fprint(out, terminalOf(out).Line(time.Now().Format(time.TimeOnly)+"  ", summary))
}

func (p *printer) result(result *diagnose.Result, page *guide.Page) error {
	return p.print(result, result.Verdict,
		func(t report.Terminal) string { return p.Text(t, result, page) },
		func() string { return p.Markdown(report.Redacted(result, p.redactor)) })
}

func (p *printer) scan(scan *diagnose.Scan) error {
	return p.print(scan, scan.Verdict(),
		func(t report.Terminal) string { return p.ScanText(t, scan) },
		func() string { return p.ScanMarkdown(report.RedactedScan(scan, p.redactor)) })
}

func (p *printer) print(value any, verdict diagnose.Verdict, text func(report.Terminal) string, markdown func() string) (err error) {
	if p.changed {
		fmt.Fprintln(p.stdout)
	}
	switch p.format {
	case formatJSON:
		err = report.JSON(p.stdout, value)
	case formatMarkdown:
		_, err = io.WriteString(p.stdout, markdown())
	default:
		_, err = io.WriteString(p.stdout, text(terminalOf(p.stdout)))
	}
	switch {
	case err != nil:
		return err
	case verdict == diagnose.VerdictProblem:
		return exitProblem
	case verdict == diagnose.VerdictUnknown:
		return exitUnknown
	default:
		return nil
	}
}
