package fit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"kubepier-docs/internal/site"
)

// releasedLabels are the keys and words of the fit that the first release's pod-pending page lists.
const releasedLabels = `never-fits full-now no-label no-matching-pod elsewhere own-rule their-rule over-skew within-skew tainted-domain
	excluded-domain too-few-domains not-found being-deleted not-owned no-class class-missing not-provisioned no-volume
	volume-missing wrong-topology node-name-preset attach-limit no-capacity driver-missing claim volume class driver
	resource port term topology nodes domains taint location asked present free allocatable count limit pods from
	classes state message more`

// A site's copy of that page never learns a new key, so only the theme can word it.
func TestTheThemeWordsWhatAnOldPageLacks(t *testing.T) {
	for _, lang := range []string{"pt", "es", "ru", "en"} {
		words := site.BuiltinTheme().Catalog.Strings(lang)
		for key := range strings.FieldsSeq(strings.NewReplacer("[", "", "]", "").Replace(fmt.Sprint(Keys(), Words()))) {
			if !slices.Contains(strings.Fields(releasedLabels), key) && !words.Has("label."+key) {
				t.Errorf("themes/default/i18n/%s/labels.yaml has no label.%s", lang, key)
			}
		}
	}
}
