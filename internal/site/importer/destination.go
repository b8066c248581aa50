package importer

import (
	"path/filepath"

	"kubepier-docs/internal/site"
)

// WritesInto reports whether a file of the site, written under dir, would lie in the folder from. That happens when the
// manual is dir's own content/.
func (r *Result) WritesInto(from, dir string) bool {
	dir = site.RealPath(dir)
	seen := map[string]bool{}
	for _, file := range r.Files {
		folder := filepath.Dir(filepath.Join(dir, filepath.FromSlash(file.Name)))
		if !seen[folder] && site.IsWithin(folder, from) {
			return true
		}
		seen[folder] = true
	}
	return false
}
