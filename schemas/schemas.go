// Package schemas holds the JSON Schemas of kubepier.yaml and causes.yaml, for editors. The program itself reads
// those files with its own parsers, and a test holds the two together.
package schemas

import "embed"

// The schemas' names in Files.
const (
	Config = "kubepier.schema.json"
	Causes = "causes.schema.json"
)

// Files holds both.
//
//go:embed *.schema.json
var Files embed.FS
