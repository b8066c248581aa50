package live

import (
	"errors"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"kubepier-docs/internal/cluster"
	"kubepier-docs/internal/diagnose"
	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/redact"
	"kubepier-docs/internal/report"
)

// progressInterval keeps a scan of thousands of objects from sending a line for each.
const progressInterval = 200 * time.Millisecond

// scan is the home page's question: what is wrong in a namespace, in all, or under one workload?
func (c *call) scan() {
	if err := c.validateScope(); err != nil {
		c.refuse("live.invalid", err)
		return
	}
	request := diagnose.ScanRequest{Selector: c.Selector}
	var broken []diagnose.Unchecked
	for _, g := range diagnose.Guides(c.publisher.Site, c.Language) {
		if err := c.mistakesOf(g); err != nil {
			broken = append(broken, diagnose.Unchecked{Guide: g.ID, Title: g.Title, Failure: *cluster.AsFailure(err)})
		} else {
			request.Guides = append(request.Guides, g)
		}
	}
	c.sendScan(request, "", broken)
}

func (c *call) validateScope() error {
	_, err := labels.Parse(c.Selector)
	if c.Namespace != nil {
		err = errors.Join(err, guide.Var{Name: "NAMESPACE", Kind: guide.KindNamespace}.Validate(*c.Namespace))
	}
	if kind, name, _ := strings.Cut(c.Workload, "/"); c.Workload != "" && (kind == "" || name == "") {
		err = errors.Join(err, errors.New("write the workload as KIND/NAME, such as deploy/web"))
	} else if c.Workload != "" {
		err = errors.Join(err, guide.Var{Name: "NAME", Kind: kind}.Validate(name))
	}
	return err
}

// inWidestScope reads in the namespace that the reader chose, here or with -n. With none it reads in all of them,
// and then, for someone who may not, in the context's.
func (c *call) inWidestScope(read func(namespace string) (forbidden bool)) bool {
	return c.inTurn(func() {
		if c.Namespace != nil {
			read(*c.Namespace)
			return
		}
		namespace := c.engine.Cluster.ChosenNamespace
		if forbidden := read(namespace); forbidden && namespace == "" {
			namespace = c.engine.Cluster.ContextNamespace
			read(namespace)
		}
		c.send(message{Vars: map[string]string{"NAMESPACE": namespace}})
	})
}

type scanView struct {
	*diagnose.Scan
	Lead string
}

func (c *call) sendScan(request diagnose.ScanRequest, lead string, broken []diagnose.Unchecked) {
	redactor := &redact.Redactor{}
	request.Lang, request.Observe = c.Language, redactor.Learn
	lastSent := time.Now()
	request.Progress = func(progress diagnose.Progress) {
		if time.Since(lastSent) > progressInterval {
			c.send(message{Progress: c.Progress(&progress)})
			lastSent = time.Now()
		}
	}
	var scan *diagnose.Scan
	if !c.inWidestScope(func(namespace string) bool {
		request.Namespace = namespace
		if kind, name, ok := strings.Cut(c.Workload, "/"); ok {
			scan = c.engine.Workload(c.ctx, request, kind, name)
			return false
		}
		request.AllNamespaces = namespace == ""
		scan = c.engine.Scan(c.ctx, request)
		return len(scan.Looked) == 0 && slices.ContainsFunc(scan.Unchecked, func(u diagnose.Unchecked) bool { return u.Reason == cluster.Forbidden })
	}) {
		return
	}
	scan.Unchecked = append(scan.Unchecked, broken...)
	c.sendOrigin(scan.Origin)
	c.send(message{
		Result: &resultMessage{Verdict: string(scan.Verdict()), Summary: c.ScanVerdict(scan), HTML: c.render("live-scan", scanView{scan, lead})},
		Report: c.report().ScanMarkdown(report.RedactedScan(scan, redactor)),
	})
}
