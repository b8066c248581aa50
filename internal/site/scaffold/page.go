package scaffold

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"kubepier-docs/internal/guide"
	"kubepier-docs/internal/guide/markdown"
	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site"
	"kubepier-docs/internal/site/i18n"
)

var idForm = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_.-]*(/[\pL\pN][\pL\pM\pN_.-]*)*$`)

// Language returns the folder's name for a tag: the site's own spelling if it has that language.
func Language(s *site.Site, tag string) (string, error) {
	for _, lang := range s.Languages {
		if i18n.Normal(lang) == i18n.Normal(tag) {
			return lang, nil
		}
	}
	if !site.IsLanguage(tag) {
		return "", fmt.Errorf("%q is not a language tag: write one such as en, es or pt-BR", tag)
	}
	return tag, nil
}

// CutLanguage splits a name such as es/pod-pending or content/es/pod-pending, and reports whether it starts with a
// language. A folder such as api may be a language's tag too, so one that the site lacks needs more evidence.
func CutLanguage(s *site.Site, name, wanted string) (lang, rest string, found bool) {
	name, inContent := strings.CutPrefix(name, "content/")
	tag, rest, nested := strings.Cut(name, "/")
	lang, err := Language(s, tag)
	if !nested || err != nil {
		return "", "", false
	}
	base, _, _ := strings.Cut(tag, "-")
	translates := len(base) == 2 && s.Page(s.DefaultLanguage, site.PageID(rest)) != nil
	return lang, rest, inContent || lang == wanted || slices.Contains(s.Languages, lang) || translates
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
	name := "content/" + lang + "/" + strings.TrimPrefix(original.File, "content/"+original.Lang+"/")
	return []File{{Name: name, Text: withIDs(original, text)}}, nil
}

// withIDs writes each generated id after its heading's last word, in place of any closing #s.
func withIDs(original *guide.Page, text string) string {
	page, _ := guide.Parse(original.File, original.Lang, original.ID, text)
	document, lines := page.Document(), strings.Split(text, "\n")
	for _, heading := range document.Headings() {
		if heading.Lines().Len() == 0 || markdown.HeadingSlug(heading, document.Source) == "" {
			continue
		}
		last := heading.Lines().At(heading.Lines().Len() - 1)
		words := strings.TrimRight(page.Body[strings.LastIndexByte(page.Body[:last.Start], '\n')+1:last.Stop], " \t\n")
		lines[document.LineAt(last.Start)-1] = words + " {#" + markdown.HeadingID(heading) + "}"
	}
	return strings.Join(lines, "\n")
}
