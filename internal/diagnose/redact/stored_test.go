package redact

import (
	"strings"
	"testing"
)

func TestAStoredObjectKeepsItsForm(t *testing.T) {
	for _, c := range []struct{ name, object, want string }{
		{"nothing to mask", `{"volumes":[{"secret":{"secretName":"db"}},{"serviceAccountToken":{"expirationSeconds":3607,"path":"token"}}],"automountServiceAccountToken":true}`, ""},
		{"every env value", `{"env":[{"name":"A","value":"1"},{"name":"B","value":""},{"name":"C","value":"say \"hi\"\n"},{"name":"D","valueFrom":{"fieldRef":{"fieldPath":"spec.nodeName"}}}]}`,
			`{"env":[{"name":"A","value":"<redacted>"},{"name":"B","value":""},{"name":"C","value":"<redacted>"},{"name":"D","valueFrom":{"fieldRef":{"fieldPath":"spec.nodeName"}}}]}`},
		{"typed fields that equal a value", `{"env":[{"name":"A","value":"31415926"},{"name":"B","value":"2026-12-31"}],"sizeLimit":"31415926","runAsUser":31415926,"limits":{"memory":"31415926"},"startTime":"2026-12-31T10:00:00Z"}`,
			`{"env":[{"name":"A","value":"<redacted>"},{"name":"B","value":"<redacted>"}],"sizeLimit":"31415926","runAsUser":31415926,"limits":{"memory":"31415926"},"startTime":"2026-12-31T10:00:00Z"}`},
		{"labels, names and taints beside variables like them",
			`{"apiVersion":"v1","env":[{"name":"env","value":"prod"},{"name":"namespace","value":"shop"},{"name":"A","value":"true"}],"metadata":{"namespace":"shop","labels":{"env":"prod"}},"tolerations":[{"value":"true"}]}`,
			`"<redacted>"}],"metadata":{"namespace":"shop","labels":{"env":"prod"}},"tolerations":[{"value":"true"}]}`},
		{"a variable's copies in a custom resource",
			`{"apiVersion":"example.com/v1","metadata":{"labels":{"env":"prod"}},"spec":{"env":[{"name":"env","value":"prod"},{"name":"N","value":42}],"vars":{"env":"prod"}}}`,
			`{"labels":{"env":"prod"}},"spec":{"env":[{"name":"env","value":"<redacted>"},{"name":"N","value":"<redacted>"}],"vars":{"env":"<redacted>"}}}`},
		{"a password's copies in a custom resource",
			`{"apiVersion":"example.com/v1","metadata":{"generation":77665544},"spec":{"password":77665544,"copy":77665544,"uid":"77665544"}}`,
			`{"generation":77665544},"spec":{"password":"<redacted>","copy":"<redacted>","uid":"<redacted>"}}`},
		{"a password's copy in a cell", `["password=77665544",77665544,1]`, `["password=<redacted>","<redacted>",1]`},
		{"a key that holds a value", `{"env":[{"name":"A","value":"deployment.kubernetes.io"}],"annotations":{"deployment.kubernetes.io/revision":"2"}}`,
			`{"env":[{"name":"A","value":"<redacted>"}],"annotations":{"deployment.kubernetes.io/revision":"2"}}`},
		{"a short password by its flag", `{"args":["--password","abc"],"image":"app:1"}`, `{"args":["--password","<redacted>"],"image":"app:1"}`},
		{"a password that is a number", `{"spec":{"password":12345678,"replicas":1}}`, `{"spec":{"password":"<redacted>","replicas":1}}`},
		{"a key that never ends", `{"message":"bad -----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC","count":2,"reason":"Failed"}`, `","count":2,"reason":"Failed"}`},
	} {
		r := &Redactor{}
		r.Learn([]byte(c.object))
		if got := r.JSON(c.object); c.want == "" && got != c.object || !strings.HasSuffix(got, c.want) || strings.Contains(got, "MIIEvQ") {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestAStoredLogKeepsItsLines(t *testing.T) {
	const key = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7"
	for _, log := range []string{
		"start\r\n-----BEGIN PRIVATE KEY-----\r\n" + key + "\r\n" + key + "\r\n-----END PRIVATE KEY-----\r\nend",
		"password: |\n  " + key + "\n\n  " + key + "\nend\n",
		"{\n  \"password\": \"" + key + "\"\n}\n{\"level\": \"end\"}\n",
	} {
		r := &Redactor{}
		r.Learn([]byte(log))
		if got := r.Lines(log); strings.Count(got, "\n") != strings.Count(log, "\n") || strings.Contains(got, key) || !strings.Contains(got, "end") {
			t.Errorf("%q became %q", log, got)
		}
	}
}
