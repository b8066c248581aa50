package k8s

import (
	_ "embed" // for the table
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

//go:embed vendors.yaml
var vendorsYAML []byte

// vendorTable is vendors.yaml, whose keys docs/develop/vendors.md explains.
type vendorTable struct {
	Vendors  []vendor `json:"vendors"`
	Unlisted struct {
		TaintWords        map[Purpose][]string `json:"taintWords"`
		Autoscaler        autoscaler           `json:"autoscaler"`
		SchedulerPatience metav1.Duration      `json:"schedulerPatience"`
		GroupWords        []string             `json:"groupWords"`
	} `json:"unlisted"`
}

type vendor struct {
	Name       string             `json:"name"`
	Sources    []string           `json:"sources"`
	Taints     map[string]Purpose `json:"taints"`
	Autoscaler autoscaler         `json:"autoscaler"`
	Scheduler  struct {
		Name     string          `json:"name"`
		Patience metav1.Duration `json:"patience"`
	} `json:"scheduler"`
	Drain struct {
		SkipsTolerating bool   `json:"skipsTolerating"`
		WaitsFor        string `json:"waitsFor"`
		Mark            string `json:"mark"`
	} `json:"drain"`
	GroupKeys  []string `json:"groupKeys"`
	Containers []string `json:"containers"`
}

type autoscaler struct {
	Coming   []string        `json:"coming"`
	Declined []string        `json:"declined"`
	Within   metav1.Duration `json:"within"`
}

var vendors = sync.OnceValue(func() *vendorTable {
	table := &vendorTable{}
	if err := yaml.UnmarshalStrict(vendorsYAML, table); err != nil {
		panic(fmt.Errorf("vendors.yaml: %w", err)) // it is part of the program, and every test of it reads it
	}
	return table
})

// matchesName compares a name with one of the table, which may start or end with a *.
func matchesName(pattern, name string) bool {
	if suffix, ok := strings.CutPrefix(pattern, "*"); ok {
		return strings.HasSuffix(name, suffix)
	}
	if prefix, ok := strings.CutSuffix(pattern, "*"); ok {
		return strings.HasPrefix(name, prefix)
	}
	return name == pattern
}

// maxKeyLength is that of a qualified name: a domain, a slash and a name.
const maxKeyLength = 253 + 1 + 63

var word = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|[0-9]+`)

// wording is the words of a key or a reason, as in -agent-not-ready-. A key's domain says who, not what, and is left out.
type wording string

func wordingOf(key string) wording {
	if len(key) > maxKeyLength {
		return ""
	}
	name := key[strings.LastIndex(key, "/")+1:]
	return wording("-" + strings.ToLower(strings.Join(word.FindAllString(name, -1), "-")) + "-")
}

// says reports whether one of the phrases is there, and is not denied as in do-not-drain.
func (w wording) says(phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool {
		before, _, found := strings.Cut(string(w), "-"+phrase+"-")
		return found && !slices.Contains([]string{"no", "not", "non"}, before[strings.LastIndex(before, "-")+1:])
	})
}

// SchedulerPatience is how long a scheduler may say nothing about a new Pod before it is taken to be missing.
func SchedulerPatience(name string) time.Duration {
	if name == "" {
		name = corev1.DefaultSchedulerName
	}
	for _, v := range vendors().Vendors {
		if v.Scheduler.Name == name {
			return v.Scheduler.Patience.Duration
		}
	}
	return vendors().Unlisted.SchedulerPatience.Duration
}

// IsInjected reports whether a container has the name of one that a well-known webhook adds to Pods.
func IsInjected(container string) bool {
	return slices.ContainsFunc(vendors().Vendors, func(v vendor) bool {
		return slices.ContainsFunc(v.Containers, func(pattern string) bool { return matchesName(pattern, container) })
	})
}

// PodGroup names the group with which a Pod is scheduled, all or none, or is "".
func PodGroup(pod *corev1.Pod) string {
	if group := pod.Spec.SchedulingGroup; group != nil && group.PodGroupName != nil {
		return *group.PodGroupName
	}
	entries := map[string]string{}
	maps.Copy(entries, pod.Annotations)
	maps.Copy(entries, pod.Labels)
	for _, v := range vendors().Vendors {
		for _, key := range v.GroupKeys {
			if entries[key] != "" {
				return entries[key]
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		// The key must end there: pod-group-total-count holds no name.
		words := strings.TrimSuffix(string(wordingOf(key)), "-")
		if slices.ContainsFunc(vendors().Unlisted.GroupWords, func(phrase string) bool {
			return strings.HasSuffix(words, "-"+phrase) || strings.HasSuffix(words, "-"+phrase+"-name")
		}) {
			return entries[key]
		}
	}
	return ""
}
