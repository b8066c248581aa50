package cluster

import (
	"bytes"
	"errors"
	"mime"
	"net/http"
	"strings"
)

var protobufMagic = []byte("k8s\x00")

// unreadLogs are what a kubelet sends in place of a log that it cannot open, when it has already answered with 200.
var unreadLogs = []string{"unable to retrieve container logs for ", "failed to try resolving symlinks in path "}

// checkAnswer refuses a successful answer that is not what was asked for, such as a gateway's login page. To a client
// that looks only for items, that is an empty list.
func checkAnswer(access Access, header http.Header, body []byte) error {
	switch {
	case access.Subresource == "log":
		return checkLog(header, body)
	case access.Path != "" && !strings.HasPrefix(access.Path, "/api"), bytes.HasPrefix(body, protobufMagic):
		return nil
	}
	answer := parse(body)
	has := func(path string) bool { return answer.Get(path).Exists() }
	switch kind := answer.Get("kind").Str; {
	case kind == "" || kind == "Status":
	case kind == "Table", access.Path != "", access.Name != "" && has("metadata.name"), access.Name == "" && has("items"):
		return nil
	}
	return errors.New("the answer is not Kubernetes' own: " + excerpt(body))
}

func checkLog(header http.Header, body []byte) error {
	if media, _, _ := mime.ParseMediaType(header.Get("Content-Type")); media == "text/html" || media == "application/json" && len(body) > 0 {
		return errors.New("the answer is not a log: " + excerpt(body))
	}
	for _, start := range unreadLogs {
		if bytes.HasPrefix(body, []byte(start)) {
			return errors.New(excerpt(body))
		}
	}
	return nil
}

// excerpt is the start of an answer, on one line. It ends between words, since half a token would escape masking.
func excerpt(body []byte) string {
	const length = 200
	words := strings.Fields(string(body[:min(len(body), length)]))
	if len(body) > length && len(words) > 0 {
		words[len(words)-1] = "…"
	}
	if len(words) == 0 {
		return "it is empty"
	}
	return strings.Join(words, " ")
}
