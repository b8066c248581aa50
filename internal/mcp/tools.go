package mcp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"kubepier-docs/internal/diagnose"
)

type paged struct {
	Cursor string `json:"cursor,omitempty" jsonschema:"from the end of a long answer: returns its next page, and reads nothing again"`
}

func (p paged) cursor() string { return p.Cursor }

type inNamespace struct {
	Namespace string `json:"namespace,omitempty" jsonschema:"default: the one that the server was started with, else the context's"`
}

type scanArguments struct {
	inNamespace
	AllNamespaces bool   `json:"all_namespaces,omitempty" jsonschema:"scan every namespace, and the nodes"`
	Selector      string `json:"selector,omitempty" jsonschema:"only objects with these labels, as in kubectl -l: app=web"`
	paged
}

type diagnoseArguments struct {
	Object string `json:"object" jsonschema:"KIND/NAME, as kubectl takes it: deploy/web, pod/web-1, node/agent-0"`
	inNamespace
	paged
}

type runArguments struct {
	Guide  string `json:"guide" jsonschema:"a guide's id, or the name of an alert, such as KubePodCrashLooping"`
	Target string `json:"target,omitempty" jsonschema:"the object that the guide is about, as NAME or KIND/NAME; without it, the namespace is scanned for the guide's symptom"`
	inNamespace
	Values map[string]string `json:"values,omitempty" jsonschema:"values for the guide's other variables, by name"`
	Checks []string          `json:"checks,omitempty" jsonschema:"ids of the guide's checks whose output to show; a manual one runs only if it is named here"`
	paged
}

type searchArguments struct {
	Query string `json:"query" jsonschema:"a few words, or an error message as it was printed"`
}

func (searchArguments) cursor() string { return "" }

type readArguments struct {
	Guide   string `json:"guide" jsonschema:"a guide's id, or the name of an alert"`
	Section string `json:"section,omitempty" jsonschema:"the id of a section or a cause; without it, the guide's opening, variables and list of sections"`
	inNamespace
	Values map[string]string `json:"values,omitempty" jsonschema:"values to write into the commands, by variable name"`
	paged
}

func (s *server) addTools(protocol *sdk.Server) {
	addTool(s, protocol, "scan", "Find what is wrong", s.scan,
		"List what is wrong in a Kubernetes namespace, or in the whole cluster: each problem with its cause and first evidence, and what could not be checked.")
	addTool(s, protocol, "diagnose", "Diagnose an object", s.diagnose,
		"Diagnose one Kubernetes object and all that it owns: the causes found, their evidence and advice, and the fixes that can work here.")
	addTool(s, protocol, "run_guide", "Run a guide", s.runGuide,
		"Run one troubleshooting guide on an object: its causes, advice and fixes, the object's events, and the guide's read-only checks."+s.listOfGuides())
	addTool(s, protocol, "search_guides", "Search the guides", s.searchGuides,
		"Find the sections of the troubleshooting guides that explain an error message or a symptom. It reads no cluster.")
	addTool(s, protocol, "read_section", "Read a section of a guide", s.readSection,
		"Read a section of a troubleshooting guide, as Markdown. It reads no cluster.")
}

func addTool[In interface{ cursor() string }](s *server, protocol *sdk.Server, name, title string, work func(context.Context, In) (*answer, error), description string) {
	tool := &sdk.Tool{Name: name, Title: title, Description: description, Annotations: &sdk.ToolAnnotations{
		ReadOnlyHint: true, DestructiveHint: new(false), IdempotentHint: true,
	}}
	sdk.AddTool(protocol, tool, func(ctx context.Context, _ *sdk.CallToolRequest, in In) (_ *sdk.CallToolResult, _ any, err error) {
		defer func() {
			if recover() != nil { // its value may quote the cluster, unmasked
				err = errors.New("this call met a bug in the server, which goes on; the same question to the check command may show more")
			}
		}()
		if in.cursor() != "" {
			page, err := s.kept.page(in.cursor())
			return toolResult(page, false), nil, err
		}
		select {
		case s.calls <- struct{}{}:
			defer func() { <-s.calls }()
		case <-ctx.Done():
			return nil, nil, errCancelled
		}
		a, err := work(ctx, in)
		if ctx.Err() != nil {
			return nil, nil, errCancelled
		}
		if err != nil {
			return toolResult(visible(err.Error()), true), nil, nil
		}
		return toolResult(s.kept.firstPage(a), a.isError), nil, nil
	})
}

// maxListedGuides keeps a large site out of every conversation's context.
const maxListedGuides = 30

func (s *server) listOfGuides() string {
	guides := diagnose.Guides(s.Site, s.Lang)
	if len(guides) == 0 || len(guides) > maxListedGuides {
		return " search_guides finds a guide's id."
	}
	list := " The guides:"
	for _, g := range guides {
		list += fmt.Sprintf("\n%s: %s", g.ID, oneLine(g.Title))
	}
	return list
}

func (s *server) scan(ctx context.Context, in scanArguments) (*answer, error) {
	if in.AllNamespaces && in.Namespace != "" {
		return nil, errors.New("give namespace or all_namespaces, not both")
	}
	return s.ask(ctx, diagnose.Question{Namespace: in.Namespace, AllNamespaces: in.AllNamespaces, Selector: in.Selector})
}

func (s *server) diagnose(ctx context.Context, in diagnoseArguments) (*answer, error) {
	if in.Object == "" {
		return nil, errors.New("object is empty: write KIND/NAME, such as deploy/web")
	}
	return s.ask(ctx, diagnose.Question{Workload: in.Object, Namespace: in.Namespace})
}

func (s *server) runGuide(ctx context.Context, in runArguments) (*answer, error) {
	if in.Guide == "" {
		return nil, errors.New("guide is empty: give a guide's id, or the name of an alert")
	}
	question := diagnose.Question{Guide: in.Guide, Namespace: in.Namespace, Values: in.Values, Manual: in.Checks}
	if in.Target != "" { // models send "" for an argument that they leave out
		question.Target = []string{in.Target}
	}
	return s.ask(ctx, question)
}

// inToolWords names the arguments that stand for the flags in an error of diagnose.
var inToolWords = strings.NewReplacer("with --var", "in values", "a TARGET", "a target", " (for an object, write KIND/NAME)", " (for an object, call diagnose)")

func (s *server) ask(ctx context.Context, question diagnose.Question) (*answer, error) {
	question.Lang = s.Lang
	plan, err := question.Plan(s.Site)
	if err != nil {
		return nil, errors.New(inToolWords.Replace(err.Error()))
	}
	if plan.Scan != nil && len(question.Manual) > 0 {
		return nil, errors.New("checks run on one object: give a target, or leave them out")
	}
	engine, err := s.engine()
	if err != nil {
		return nil, err
	}
	w := &writer{Words: s.words, advised: map[string]bool{}}
	if plan.Scan != nil {
		survey, err := engine.Scan(ctx, *plan.Scan)
		if err != nil {
			return nil, err
		}
		w.scan(survey.Export())
	} else {
		found, err := engine.Run(ctx, *plan.Run)
		if err != nil {
			return nil, err
		}
		w.run(found.Export(), question.Manual)
	}
	return &w.answer, nil
}
