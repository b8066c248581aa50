package importer

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/site/importer/edit"
)

// frontMatter is a page's keys, in their order.
type frontMatter struct{ yaml.Node }

var (
	yamlBlock = regexp.MustCompile(`^\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)`)
	keyLine   = regexp.MustCompile(`(?m)^([\w-]+)[ \t]*[:=][ \t]*(.*?)[ \t]*$`)
)

// cutFrontMatter takes a page apart. Of front matter that does not parse it takes the lines that it can, leaves the
// whole as a comment in the body, and returns the mistake.
func cutFrontMatter(text string) (front *frontMatter, body string, err error) {
	front = &frontMatter{yaml.Node{Kind: yaml.MappingNode}}
	match := guide.TOMLFrontMatter.FindStringSubmatch(text)
	if match != nil {
		var keys map[string]any
		if _, err = toml.Decode(match[1], &keys); err == nil && len(keys) > 0 {
			err = front.Encode(keys)
		}
	} else if match = yamlBlock.FindStringSubmatch(text); match != nil {
		var document yaml.Node
		if err = yaml.Unmarshal([]byte(match[1]), &document); err == nil {
			err = document.Decode(new(map[string]any)) // which refuses a key that is given twice
		}
		switch {
		case err == nil && len(document.Content) > 0 && document.Content[0].Kind == yaml.MappingNode:
			front.Node = *withoutAnchors(document.Content[0])
			front.Style = 0
		case err != nil && !keyLine.MatchString(match[1]): // prose between two rules
			return front, text, nil
		}
	} else {
		return front, front.cutJSON(text), nil
	}
	if body = text[len(match[0]):]; err != nil {
		front.salvage(match[1])
		body = "<!--\n" + strings.ReplaceAll(match[1], "-->", "-- >") + "-->\n" + body
	}
	return front, body, err
}

// cutJSON reads Hugo's third form of front matter, an object that opens the page, and returns what follows it.
func (f *frontMatter) cutJSON(text string) (body string) {
	var keys map[string]any
	decoder := json.NewDecoder(strings.NewReader(text))
	if !strings.HasPrefix(text, "{") || decoder.Decode(&keys) != nil || len(keys) == 0 {
		return text
	}
	if body = text[decoder.InputOffset():]; !strings.HasPrefix(strings.TrimLeft(body, " \t")+"\n", "\n") || f.Encode(keys) != nil {
		return text
	}
	return body
}

// salvage reads each key on its own, of those that name a page, hide it or give it an address.
func (f *frontMatter) salvage(block string) {
	wanted := []string{"title", "description", "weight", "draft", "published", "slug", "url", "permalink", "id", "aliases", "redirect_from"}
	lines := edit.Matches(block, keyLine)
	for i, line := range lines {
		key, end := line.Groups[1], len(block)
		if !slices.Contains(wanted, strings.ToLower(key)) {
			continue
		}
		if i+1 < len(lines) {
			end = lines[i+1].Start
		}
		var value any
		err := yaml.Unmarshal([]byte(line.Groups[2]+block[line.End:end]), &value)
		if _, isMapping := value.(map[string]any); err != nil || isMapping {
			value = strings.Trim(line.Groups[2], `"'`)
		}
		if value != nil && value != "" {
			f.set(key, value)
		}
	}
}

// withoutAnchors writes out each *alias, since the key that holds its anchor may be removed.
func withoutAnchors(node *yaml.Node) *yaml.Node {
	plain := *cmp.Or(node.Alias, node)
	plain.Anchor, plain.Content = "", slices.Clone(plain.Content)
	for i, child := range plain.Content {
		plain.Content[i] = withoutAnchors(child)
	}
	return &plain
}

func (f *frontMatter) index(key string) int {
	for i := 0; i+1 < len(f.Content); i += 2 {
		if strings.EqualFold(f.Content[i].Value, key) {
			return i
		}
	}
	return -1
}

// text returns the value of the first of the keys that has one.
func (f *frontMatter) text(keys ...string) string {
	for _, key := range keys {
		if values := f.list(key); len(values) == 1 && values[0] != "" {
			return values[0]
		}
	}
	return ""
}

// list takes one text for a list of one.
func (f *frontMatter) list(key string) (values []string) {
	if i := f.index(key); i >= 0 && f.Content[i+1].Kind != yaml.MappingNode {
		for _, node := range append([]*yaml.Node{f.Content[i+1]}, f.Content[i+1].Content...) {
			if node.Kind == yaml.ScalarNode && node.Tag != "!!null" {
				values = append(values, strings.TrimSpace(node.Value))
			}
		}
	}
	return values
}

func (f *frontMatter) set(key string, value any) {
	node, isNode := value.(*yaml.Node)
	if !isNode {
		node = new(yaml.Node)
		_ = node.Encode(value) // texts and numbers always encode
	}
	if i := f.index(key); i >= 0 {
		f.Content[i].Value, f.Content[i+1] = key, node
	} else {
		f.Content = append(f.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, node)
	}
}

func (f *frontMatter) remove(keys ...string) {
	for _, key := range keys {
		if i := f.index(key); i >= 0 {
			f.Content = slices.Delete(f.Content, i, i+2)
		}
	}
}

func (f *frontMatter) rename(key, to string) {
	if i := f.index(key); i >= 0 && (f.index(to) < 0 || f.index(to) == i) {
		f.Content[i].Value = to
	}
}

func (f *frontMatter) String() string {
	if len(f.Content) == 0 {
		return ""
	}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(&f.Node) // it was decoded or encoded before
	return "---\n" + out.String() + "---\n\n"
}

// inLine writes a list or a mapping on one line.
func inLine(value any) *yaml.Node {
	node := new(yaml.Node)
	_ = node.Encode(value)
	node.Style = yaml.FlowStyle
	return node
}

func scalar(text string) string {
	data, _ := yaml.Marshal(text)
	return strings.TrimSpace(string(data))
}
