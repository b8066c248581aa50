// Package kubepierdocs holds the files that are built into the program: the shipped guides and the theme.
package kubepierdocs

import "embed"

// Site is the shipped site. Its scenarios stay out, since only the lab reads them.
//
//go:embed kubepier.yaml translations.lock all:content all:themes/default checks/*/causes.yaml
var Site embed.FS

// Demo is a snapshot of the lab's demo, which `make record` refreshes.
//
//go:embed demo.zip
var Demo []byte
