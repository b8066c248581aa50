package importer

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"

	"kubepier-docs/internal/guide/source"
	"kubepier-docs/internal/site"
)

// settings are a generator's configuration. As in Hugo, a key may have any capitals.
type settings map[string]any

func readText(fsys fs.FS, name string) (string, error) {
	if info, err := fs.Stat(fsys, name); err == nil && (!info.Mode().IsRegular() || info.Size() > site.MaxFileSize) {
		return "", source.Errorf(name, 0, "it is not a file of at most %d MiB", site.MaxFileSize>>20)
	}
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return "", source.Errorf(name, 0, "it cannot be read: %v", source.WithoutPath(err))
	}
	return source.Decode(name, data)
}

// readSettings reads TOML, YAML or JSON.
func readSettings(fsys fs.FS, name string) (settings, error) {
	text, err := readText(fsys, name)
	if err != nil {
		return nil, err
	}
	read := map[string]any{}
	if path.Ext(name) == ".toml" {
		_, err = toml.Decode(text, &read)
	} else {
		err = yaml.Unmarshal([]byte(text), &read)
	}
	if err != nil {
		return nil, source.Errorf(name, 0, "this configuration cannot be read (%v): correct it, or import only the folder of pages", err)
	}
	if read == nil {
		read = map[string]any{}
	}
	return read, nil
}

func asSettings(value any) settings {
	switch value := value.(type) {
	case settings:
		return value
	case map[string]any:
		return value
	}
	return nil
}

func (s settings) get(keys ...string) (value any) {
	for _, key := range keys {
		if value = s[key]; value == nil {
			names := slices.Sorted(maps.Keys(s))
			if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key) }); i >= 0 {
				value = s[names[i]]
			}
		}
		s = asSettings(value)
	}
	return value
}

func (s settings) table(keys ...string) settings { return asSettings(s.get(keys...)) }

func (s settings) list(keys ...string) []any {
	list, _ := s.get(keys...).([]any)
	return list
}

func (s settings) text(keys ...string) string {
	switch value := s.get(keys...).(type) {
	case string, bool, int, int64, float64:
		return fmt.Sprint(value)
	}
	return ""
}
