package stage

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Ref names objects as kubectl's arguments do: "pod/web", "pods -l app=web -n shop", "nodes".
type Ref struct {
	Resource, Name, Namespace string
	Labels, Fields            string
}

// ParseRef reads RESOURCE or RESOURCE/NAME, followed by any of -n, -l and --field-selector.
func ParseRef(text string) (Ref, error) {
	var ref Ref
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVarP(&ref.Namespace, "namespace", "n", "", "")
	flags.StringVarP(&ref.Labels, "selector", "l", "", "")
	flags.StringVar(&ref.Fields, "field-selector", "", "")
	if err := flags.Parse(strings.Fields(text)); err != nil || flags.NArg() != 1 {
		return ref, fmt.Errorf("%q names no object: write KIND/NAME, or KIND with -l or --field-selector", text)
	}
	ref.Resource, ref.Name, _ = strings.Cut(flags.Arg(0), "/")
	if _, err := labels.Parse(ref.Labels); err != nil {
		return ref, err
	}
	_, err := fields.ParseSelector(ref.Fields)
	return ref, err
}

func (r Ref) String() string {
	text := r.Resource
	for _, part := range [][2]string{{"/", r.Name}, {" -l ", r.Labels}, {" --field-selector ", r.Fields}} {
		if part[1] != "" {
			text += part[0] + part[1]
		}
	}
	return text
}

// List returns the objects that ref names now, which may be none.
func (c *Cluster) List(ctx context.Context, ref Ref) ([]unstructured.Unstructured, error) {
	kind, err := c.mapper.KindFor(schema.ParseGroupResource(strings.ToLower(ref.Resource)).WithVersion(""))
	if err != nil {
		meta.MaybeResetRESTMapper(c.mapper)
		return nil, err
	}
	mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	if err != nil {
		return nil, err
	}
	selector := ref.Fields
	if ref.Name != "" {
		selector = strings.TrimSuffix("metadata.name="+ref.Name+","+selector, ",")
	}
	list, err := c.client(mapping, ref.Namespace).List(ctx, metav1.ListOptions{LabelSelector: ref.Labels, FieldSelector: selector})
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}

// Await returns the objects that ref names, as soon as there is one.
func (c *Cluster) Await(ctx context.Context, ref Ref) (objects []unstructured.Unstructured, err error) {
	err = Poll(ctx, func(ctx context.Context) (err error) {
		if objects, err = c.List(ctx, ref); err == nil && len(objects) == 0 {
			return fmt.Errorf("there is no %s", ref)
		}
		return err
	})
	return objects, err
}

func (c *Cluster) forEach(ctx context.Context, ref Ref, do func(context.Context, *unstructured.Unstructured) error) error {
	objects, err := c.Await(ctx, ref)
	if err != nil {
		return err
	}
	return each(ctx, objects, func(ctx context.Context, object unstructured.Unstructured) error {
		if err := do(ctx, &object); err != nil {
			return fmt.Errorf("%s: %w", Describe(&object), err)
		}
		return nil
	})
}
