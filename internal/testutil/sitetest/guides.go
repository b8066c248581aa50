package sitetest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"kubepier-docs/internal/site"
)

var (
	linkToGuide = regexp.MustCompile(`\]\([\w-]+\.md`)
	alertsLine  = regexp.MustCompile(`(?m)^alerts: .*`)
	alertName   = regexp.MustCompile(`[A-Z]\w+`)
)

// ManyGuides writes a site of copies of the shipped guides, such as pod-pending-3, each in every language and with its
// causes.yaml. No page, command or expression of one copy is found in another, so nothing gains from remembering them.
func ManyGuides(t testing.TB, count int) site.Source {
	t.Helper()
	shipped, files, many := site.Load(site.Builtin()), Files(t, site.Builtin().FS), Folder(t, "")
	ids := slices.DeleteFunc(slices.Clone(shipped.IDs()), func(id string) bool { return shipped.Rules(id) == nil })
	Write(t, many, site.ConfigFile, files[site.ConfigFile])
	for i := range count {
		id, round := ids[i%len(ids)], i/len(ids)
		own := fmt.Sprint(id, "-", round)
		for _, page := range shipped.Versions(id) {
			// The last round may lack a guide, so each links to the one before.
			text := linkToGuide.ReplaceAllStringFunc(ownText(files[page.File], own), func(link string) string {
				return fmt.Sprintf("%s-%d.md", strings.TrimSuffix(link, ".md"), max(round-1, 0))
			})
			text = alertsLine.ReplaceAllStringFunc(text, func(line string) string {
				return alertName.ReplaceAllString(line, fmt.Sprint("${0}", round))
			})
			Write(t, many, "content/"+page.Lang+"/"+own+".md", text)
		}
		Write(t, many, "checks/"+own+"/causes.yaml", ownRules(t, files[shipped.Rules(id).File], own))
	}
	return many
}

// ownRules ends each expression of a causes.yaml with a comment that holds the copy's name.
func ownRules(t testing.TB, text, own string) string {
	t.Helper()
	var root yaml.Node
	Must(t, yaml.Unmarshal([]byte(text), &root))
	noExpression := []string{"version", "gone", "resource", "allNamespaces", "id", "severity", "fit", "fallback"}
	var visit func(node *yaml.Node)
	visit = func(node *yaml.Node) {
		for i, child := range node.Content {
			isValue := node.Kind == yaml.MappingNode && i%2 == 1
			if isValue && child.Tag == "!!str" && !slices.Contains(noExpression, node.Content[i-1].Value) {
				child.Value = strings.TrimSpace(child.Value) + " // " + own
			}
			visit(child)
		}
	}
	visit(&root)
	written, err := yaml.Marshal(&root)
	Must(t, err)
	return string(written)
}
