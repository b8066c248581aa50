package scaffold

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/language"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/source"
)

var idForm = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_.-]*(/[\pL\pN][\pL\pM\pN_.-]*)*$`)

// Language returns the folder's name for a tag: the site's own spelling if it has that language.
func Language(s *site.Site, tag string) (string, error) {
	for _, lang := range s.Languages {
		if strings.EqualFold(strings.ReplaceAll(lang, "_", "-"), strings.ReplaceAll(tag, "_", "-")) {
			return lang, nil
		}
	}
	if _, err := language.Parse(tag); err != nil {
		return "", fmt.Errorf("%q is not a language tag: write one such as en, es or pt-BR", tag)
	}
	return tag, nil
}

// Guide is a new guide's page and causes.
func Guide(lang, id string) ([]File, error) {
	page, causes := "content/"+lang+"/"+id+".md", "checks/"+id+"/causes.yaml"
	if base := path.Base(id); base == "index" || base == "README" {
		return nil, fmt.Errorf("%s.md stands for its folder, so %q cannot name a guide: choose another name", base, id)
	}
	if !idForm.MatchString(id) || !site.Reads(causes) {
		return nil, fmt.Errorf("%q cannot name a guide: use letters, digits, - and /, as in storage/claim-pending", id)
	}
	text := strings.Replace(embedded(templates, "guide/page.md"), "TITLE", strconv.Quote(guide.TitleOf(id)), 1)
	return append([]File{{Name: page, Text: text}, withSchema(File{Name: causes, Text: embedded(templates, "guide/causes.yaml")})}, Schemas()...), nil
}

// Translation is the copy of a page in another language's folder. Each heading in it states its id, which would
// otherwise change with its words, and leave links and causes behind.
func Translation(from site.Source, original *guide.Page, lang string) ([]File, error) {
	data, err := fs.ReadFile(from.FS, original.File)
	if err != nil {
		return nil, err
	}
	text, err := source.Decode(original.File, data)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(text, "\n")
	for _, section := range original.Sections {
		if section.Line <= len(lines) {
			lines[section.Line-1] = withID(lines[section.Line-1], section.ID)
		}
	}
	name := "content/" + lang + "/" + strings.TrimPrefix(original.File, "content/"+original.Lang+"/")
	return []File{{Name: name, Text: strings.Join(lines, "\n")}}, nil
}

var (
	hashHeading = regexp.MustCompile(`^( {0,3}#{1,6}[ \t]+\S.*?)([ \t]+#+)?[ \t]*$`)
	statedID    = regexp.MustCompile(`\{\s*#[^{}]+\}$`)
)

func withID(line, id string) string {
	if match := hashHeading.FindStringSubmatch(line); match != nil && !statedID.MatchString(match[1]) {
		return match[1] + " {#" + id + "}"
	}
	return line
}
