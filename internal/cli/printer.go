package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/report"
	"kubepier-docs/internal/report/explain"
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
	format  string
	wait    time.Duration
	told    string // the last step of the wait
	changed bool   // a change has been printed before the result

	// The whole run on a scan's only problem, which takes the scan's place.
	only     *result.Result
	onlyPage *guide.Page

	model      *explain.Model // nil unless an explanation is wanted
	showPrompt bool
}

func (a *app) newPrinter(command *cobra.Command, f *checkFlags, s *site.Site, lang string) *printer {
	var shared []string
	for _, name := range []string{"source", "kubeconfig", "context", "as", "lang"} {
		if flag := command.Flag(name); flag.Changed {
			shared = append(shared, "--"+name, flag.Value.String())
		}
	}
	for _, group := range f.options.AsGroups {
		shared = append(shared, "--as-group", group)
	}
	program := strings.Fields(command.Root().DisplayName())
	show := slices.Concat(program, []string{"show"}, shared)
	rerun := slices.Concat(program, []string{"check"}, f.snapshotArgs(), shared)
	base, servedBy := s.Config.BaseURL, ""
	if base.Origin == "" {
		base, servedBy = site.BaseURL{Origin: "http://" + defaultAddress}, command.Root().DisplayName()+" serve"
	}
	link := func(id string) string { return base.Absolute(site.PagePath(lang, id)) }
	return &printer{
		Report: report.Report{
			Words: report.Words{Strings: s.Strings(lang)}, Link: link, ServedBy: servedBy, Rerun: rerun, Show: show, Values: f.vars,
			Verbose: f.verbose && f.output == formatText, Asked: f.manual,
		},
		app: a, format: f.output, wait: f.wait.Time,
	}
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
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

// step tells how a run of a wait came out, if that is news.
func (p *printer) step(summary string) {
	if p.wait > 0 && summary != p.told {
		p.change(summary)
		p.told = summary
	}
}

func (p *printer) ending(ending diagnose.Ending) {
	switch ending {
	case diagnose.TimeUp:
		p.change(p.T("wait.time-up", "time", p.wait))
	case diagnose.FailedFast:
		p.change(p.T("wait.failed-fast", "time", diagnose.FailFastAfter))
	}
}

// change prints one step of a wait. Beside a document for a program or a ticket, that goes to stderr.
func (p *printer) change(summary string) {
	out := p.stderr
	if p.format == formatText {
		out, p.changed = p.stdout, true
	}
	fmt.Fprint(out, terminalOf(out).Line(time.Now().Format(time.TimeOnly)+"  ", summary))
}

func (p *printer) result(found *diagnose.Diagnosis, page *guide.Page) error {
	return p.print(found.Result, found.Verdict,
		func(t report.Terminal) string { return p.Text(t, found.Result, page) },
		func() string { return p.Markdown(found.Export()) })
}

func (p *printer) scan(survey *diagnose.Survey) error {
	text := func(t report.Terminal) string {
		if p.only != nil {
			return p.FindingText(t, survey.Scan, p.only, p.onlyPage)
		}
		return p.ScanText(t, survey.Scan)
	}
	return p.print(survey.Scan, survey.Verdict(), text, func() string { return p.ScanMarkdown(survey.Export()) })
}

func (p *printer) print(value any, verdict result.Verdict, text func(report.Terminal) string, markdown func() string) (err error) {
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
	case verdict == result.VerdictProblem:
		return exitProblem
	case verdict == result.VerdictUnknown:
		return exitUnknown
	default:
		return nil
	}
}
