// Command kubepier-docs builds, serves and runs Kubernetes troubleshooting guides.
package main

import (
	"os"

	"kubepier-docs/internal/cli"
)

func main() { os.Exit(cli.Main()) }
