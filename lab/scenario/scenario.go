// Package scenario reads a site's checks/<guide>/scenarios/*.yaml, and plays them on a lab: each stages a broken
// cluster, asserts what kubepier-docs makes of it, and may apply the guide's own fix. docs/write/scenarios.md describes the format.
package scenario

// Scenario is one file.
type Scenario struct {
	// File is the path to show in messages.
	File        string
	Guide, Name string
	Header
	steps []step
}

// Header is what a file holds besides its steps.
type Header struct {
	Version int    `yaml:"version"`
	Shows   string `yaml:"shows"`
	// Needs is the oldest Kubernetes that has what the scenario shows.
	Needs minorVersion `yaml:"needs"`
	// Demo scenarios are those that `up` stages by default.
	Demo bool `yaml:"demo"`
	// Record scenarios are the source of documented outputs.
	Record    bool              `yaml:"record"`
	Namespace string            `yaml:"namespace"`
	Target    ref               `yaml:"target"`
	Vars      map[string]string `yaml:"vars"`
	// Images says how containers behave on the nodes that have a real kubelet.
	Images images `yaml:"images"`
	// Plays maps each component whose part the scenario plays to the source file that its wording comes from.
	Plays map[string]string `yaml:"plays"`
	// Owners are the kinds that its Deployment is staged as under Runner.AllFixes.
	Owners []owner `yaml:"owners"`
}

// ID is GUIDE/NAME.
func (s *Scenario) ID() string { return s.Guide + "/" + s.Name }
