package scenario

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/json"
)

var placeholder = regexp.MustCompile(`\$(CLOSED_PORT|NAMESPACE|TARGET|NOW)(-[0-9][0-9dhms]*)?\b`)

// expand replaces the placeholders in text. None of their values needs quoting, in a command or in JSON.
func (r *run) expand(ctx context.Context, text string) (expanded string, err error) {
	expanded = placeholder.ReplaceAllStringFunc(text, func(match string) string {
		parts := placeholder.FindStringSubmatch(match)
		name, suffix := parts[1], parts[2]
		switch name {
		case "CLOSED_PORT":
			return strconv.Itoa(r.cluster.ClosedPort) + suffix
		case "NAMESPACE":
			return r.Namespace + suffix
		case "TARGET":
			target, failure := r.resolve(ctx, ref{})
			err = cmp.Or(err, failure)
			return target.Name + suffix
		default:
			var ago duration
			if suffix != "" {
				err = cmp.Or(err, ago.UnmarshalText([]byte(suffix[1:])))
			}
			return time.Now().Add(-time.Duration(ago)).UTC().Format(time.RFC3339)
		}
	})
	return expanded, err
}

// expandFields goes through JSON, which also leaves only the types that Kubernetes' libraries accept.
func (r *run) expandFields(ctx context.Context, fields map[string]any) (expanded map[string]any, err error) {
	data, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	text, err := r.expand(ctx, string(data))
	if err != nil {
		return nil, err
	}
	return expanded, json.Unmarshal([]byte(text), &expanded)
}
