package controlplane_test

import (
	"strings"
	"testing"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"kubepier-docs/lab/labtest"
	"kubepier-docs/lab/stage"
)

func TestTheAuditFailsOnAnythingButReading(t *testing.T) {
	lab, err := labtest.New()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = lab.Cluster.Stop() }()
	send := func(config *rest.Config, method, uri string) {
		// Whether the server obliges does not matter: the audit is about what was asked.
		kubernetes.NewForConfigOrDie(config).CoreV1().RESTClient().Verb(method).RequestURI(uri).Do(t.Context())
	}
	reader, impersonating := lab.Reader.Config(), lab.Reader.Config()
	impersonating.Impersonate.UserName = lab.Writer.Name
	limited := lab.AddUser(t, stage.Grant{Name: "limited", Token: true}).Config()

	send(reader, "GET", "/api/v1/pods")
	send(reader, "GET", "/api/v1/namespaces/default/pods/web/log")
	send(lab.Writer.Config(), "GET", "/api/v1/secrets")
	if requests, _ := lab.ReaderRequests(); len(requests) != 2 || lab.Audit() != nil {
		t.Fatalf("want two harmless requests, got %+v: %v", requests, lab.Audit())
	}

	breaches := []struct {
		config      *rest.Config
		method, uri string
	}{
		{reader, "DELETE", "/api/v1/namespaces/default/pods/web"},
		{reader, "GET", "/api/v1/namespaces/default/secrets"},
		{reader, "GET", "/api/v1/namespaces/default/pods/web/exec"},
		{reader, "GET", "/api/v1/nodes/none/proxy"},
		{reader, "GET", "/api/v1/pods?timeoutSeconds=1&watch=true"},
		{impersonating, "DELETE", "/api/v1/namespaces/default/pods/other"},
		{limited, "GET", "/api/v1/namespaces/default/secrets/refused"},
	}
	for _, breach := range breaches {
		send(breach.config, breach.method, breach.uri)
	}
	err = lab.Stop()
	for _, breach := range breaches {
		if err == nil || !strings.Contains(err.Error()+"\n", breach.uri+"\n") {
			t.Errorf("%s %s is not in what Stop returned: %v", breach.method, breach.uri, err)
		}
	}
}
