package publish

import (
	"fmt"
	"path/filepath"

	"kubepier-docs/internal/site"
)

// checkApart refuses an output folder that holds the source, or lies where the source is read from.
func checkApart(dir string, s *site.Site) error {
	sourceDir := s.Source.Dir
	if sourceDir == "" {
		return nil
	}
	if site.IsWithin(sourceDir, dir) {
		return fmt.Errorf("--out %s holds the site's source, which a build could overwrite: choose a folder of its own, such as public", dir)
	}
	for _, folder := range site.Folders {
		if site.IsWithin(dir, filepath.Join(sourceDir, folder)) {
			return fmt.Errorf("--out %s is inside the site's %s folder, which a build could overwrite: choose another, such as public", dir, folder)
		}
	}
	for _, link := range s.SymbolicLinks() {
		if target := filepath.Join(sourceDir, link); site.IsWithin(target, dir) || site.IsWithin(dir, target) {
			return fmt.Errorf("--out %s overlaps what the site reads through the link %s, which a build could overwrite: choose another folder", dir, link)
		}
	}
	return nil
}
