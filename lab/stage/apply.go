package stage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"
)

// ApplyYAML applies each document of a YAML stream, in order, as Apply does.
func (c *Cluster) ApplyYAML(ctx context.Context, namespace, manifests string) error {
	for documents := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		var object map[string]any
		switch err := documents.Decode(&object); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case object == nil:
			continue
		}
		if err := c.Apply(ctx, namespace, &unstructured.Unstructured{Object: object}); err != nil {
			return err
		}
	}
}

// Apply creates or updates an object, and refuses unknown fields. An object that names no namespace goes into the given
// one; either is created if need be.
func (c *Cluster) Apply(ctx context.Context, namespace string, object *unstructured.Unstructured) error {
	// Discovery and admission learn of a CRD, a quota or a priority class a moment after it is stored.
	const cacheLag = 10 * time.Second
	start := time.Now()
	err := Poll(ctx, func(ctx context.Context) error {
		err := c.apply(ctx, namespace, object.DeepCopy())
		if time.Since(start) < cacheLag && (meta.IsNoMatchError(err) || apierrors.IsNotFound(err) || apierrors.IsForbidden(err)) {
			meta.MaybeResetRESTMapper(c.mapper)
			return err
		}
		return Final(err)
	})
	if err != nil {
		return fmt.Errorf("applying %s: %w", Describe(object), err)
	}
	return nil
}

func (c *Cluster) apply(ctx context.Context, namespace string, object *unstructured.Unstructured) error {
	if object.GetNamespace() == "" {
		object.SetNamespace(namespace)
	}
	client, namespaced, err := c.clientFor(object)
	if err != nil {
		return err
	}
	if !namespaced {
		object.SetNamespace("")
	} else if err := c.EnsureNamespace(ctx, object.GetNamespace()); err != nil {
		return err
	}
	if object.GetName() == "" {
		_, err = client.Create(ctx, object, metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict})
		return err
	}
	data, err := object.MarshalJSON()
	if err != nil {
		return err
	}
	_, err = client.Patch(ctx, object.GetName(), types.ApplyPatchType, data,
		metav1.PatchOptions{FieldManager: "kubepier-lab", Force: new(true), FieldValidation: metav1.FieldValidationStrict})
	return err
}

func (c *Cluster) clientFor(object *unstructured.Unstructured) (client dynamic.ResourceInterface, namespaced bool, err error) {
	kind := object.GroupVersionKind()
	mapping, err := c.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	if err != nil {
		return nil, false, err
	}
	return c.client(mapping, object.GetNamespace()), mapping.Scope.Name() == meta.RESTScopeNameNamespace, nil
}

func (c *Cluster) client(mapping *meta.RESTMapping, namespace string) dynamic.ResourceInterface {
	if mapping.Scope.Name() == meta.RESTScopeNameNamespace {
		return c.Dynamic.Resource(mapping.Resource).Namespace(namespace)
	}
	return c.Dynamic.Resource(mapping.Resource)
}

// EnsureNamespace creates a namespace, if it is missing, and the service account without which it admits no Pod.
func (c *Cluster) EnsureNamespace(ctx context.Context, name string) error {
	accounts := c.Client.CoreV1().ServiceAccounts(name)
	if _, err := accounts.Get(ctx, "default", metav1.GetOptions{}); err == nil {
		return nil
	}
	_, err := c.Client.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	if err := unlessExists(err); err != nil {
		return err
	}
	_, err = accounts.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "default"}}, metav1.CreateOptions{})
	return unlessExists(err)
}

func unlessExists(err error) error {
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

// Describe names an object as kubectl does: pod/web.
func Describe(object *unstructured.Unstructured) string {
	return strings.ToLower(object.GetKind()) + "/" + object.GetName()
}
