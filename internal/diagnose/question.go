package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"
)

// Question is what a reader asks, by names. With neither Guide nor Workload it asks for a scan.
type Question struct {
	Lang     string
	Guide    string   // an id, or the name of an alert
	Target   []string // the guide's, if one was given; an empty name is a mistake, and no request for a scan
	Workload string   // KIND/NAME

	Namespace     string // instead of the cluster's
	AllNamespaces bool
	Selector      string
	Values        map[string]string
	Manual        []string
	Wait          Wait
}

// Plan is how a question is answered: by one of the two.
type Plan struct {
	Run  *Request
	Scan *ScanRequest
}

// Plan decides between a run and a scan, and refuses a question that cannot be answered. It reads no cluster.
func (q Question) Plan(library Library) (Plan, error) {
	guides := Guides(library, q.Lang)
	if q.Guide == "" {
		return q.planScan(ScanRequest{Guides: guides, Broken: Broken(library, q.Lang), Workload: q.Workload, Values: q.Values})
	}
	g, err := FindGuide(library, q.Lang, q.Guide)
	if err != nil {
		return Plan{}, err
	}
	if err := library.MistakesByGuide(q.Lang)[g.ID].Err(); err != nil {
		return Plan{}, err
	}
	if !g.HasWork() {
		return Plan{}, fmt.Errorf("%s has no check and no cause, so there is nothing to run: add a check block to %s, or write checks/%[1]s/causes.yaml", g.ID, g.File)
	}
	request, err := q.Request(g)
	if err != nil {
		return Plan{}, err
	}
	if g = request.Guide; !g.IsAimed(request.Values) {
		if len(g.Finders()) == 0 {
			return Plan{}, fmt.Errorf("%s needs a TARGET (its %s): it has no symptom in a causes.yaml to scan for", g.ID, g.Target)
		}
		scan := ScanRequest{Guides: g.Finders(), Named: true, Others: guides, Values: q.Values}
		if len(g.Builtin) > 0 { // the other values are for the page's own commands, which a scan does not run
			scan.Namespace, scan.Values = request.Values[g.NamespaceVar()], nil
		}
		return q.planScan(scan)
	}
	if q.AllNamespaces || q.Selector != "" {
		return Plan{}, errors.New("-A and -l choose what to scan; leave them out when a guide runs on one target, or has none")
	}
	request.Others, request.Wait = guides, q.Wait
	return Plan{Run: &request}, request.Validate()
}

func (q Question) planScan(request ScanRequest) (Plan, error) {
	request.Lang, request.Namespace = q.Lang, cmp.Or(request.Namespace, q.Namespace)
	request.AllNamespaces, request.Selector, request.Wait = q.AllNamespaces, q.Selector, q.Wait
	return Plan{Scan: &request}, request.Validate()
}

// Request aims a guide with the question's target and values. Where an alert named the guide, the target is the object of
// that alert, and a bare one is of the kind that the alert is named for.
func (q Question) Request(g Guide) (Request, error) {
	if q.Guide == "" || q.Guide == g.ID {
		return q.aim(g)
	}
	g, object := g.ForAlert(q.Guide)
	if object.HasSeveralKinds() && len(q.Target) == 1 && !strings.Contains(q.Target[0], "/") {
		q.Target = []string{object.ValueFor(object.ForAlerts(q.Guide).Kinds()[0], q.Target[0])}
	}
	aimed, page := g, *g.Page
	page.Target, aimed.Page = object.Name, &page
	request, err := q.aim(aimed)
	if request.Values[object.Name] == "" { // what is said of another object is no answer to this alert
		g = g.BackedOnlyFor(object.Name)
	}
	request.Guide = g
	return request, err
}

func (q Question) aim(g Guide) (Request, error) {
	request := Request{Guide: g, Namespace: q.Namespace, Values: map[string]string{}, Manual: q.Manual}
	maps.Copy(request.Values, q.Values)
	for _, name := range q.Target {
		if err := request.SetTarget(name); err != nil {
			return request, err
		}
	}
	if err := request.Validate(); err != nil {
		return request, err
	}
	request.Values = g.Given(request.Values)
	return request, nil
}
