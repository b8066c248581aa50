package cluster

import (
	"bytes"
	"fmt"
	"reflect"
	goruntime "runtime"
	"slices"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/encoding/protowire"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
)

// BuiltIn is a pointer to the Go type of one of Kubernetes' own kinds.
type BuiltIn[T any] interface {
	*T
	metav1.Object
	Unmarshal(protobuf []byte) error
}

// EachTyped visits the objects of a built-in resource as its Go type T, each once, and without the omitted fields:
// dotted paths, which pass through lists. A scan of all namespaces takes them from its own list. Anyone else asks for
// protobuf, which for the Pods of a large cluster is several times cheaper than JSON.
func EachTyped[T any, P BuiltIn[T]](r *Reader, query Query, omitted []string, visit func(*T)) *Failure {
	inJSON, inProtobuf := omissionsOf(reflect.TypeFor[T](), append([]string{"metadata.managedFields"}, omitted...))
	visited := map[types.NamespacedName]bool{} // a list that starts again repeats them
	visitOnce := func(object P) {
		if name := (types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()}); !visited[name] {
			visited[name] = true
			visit(object)
		}
	}
	fromJSON := func(text string) (P, error) {
		brief, object := scratch.Get().(*[]byte), new(T)
		defer scratch.Put(brief)
		*brief = cutJSON((*brief)[:0], inJSON, gjson.Parse(text))
		return object, json.Unmarshal(*brief, object)
	}
	if r.share != nil && r.share.AllNamespaces {
		if items, ok := r.findShared(query); ok {
			if err := eachDecoded(items, fromJSON, visitOnce); err != nil {
				return query.failure(err)
			}
			return nil
		}
	}
	var brief []byte
	return r.eachPage(query, runtime.ContentTypeProtobuf+", "+runtime.ContentTypeJSON, func(body []byte, _ bool) (string, func() error, error) {
		if !bytes.HasPrefix(body, protobufMagic) {
			return jsonPage(body, query, func(item string) error {
				object, err := fromJSON(item)
				if err == nil {
					visitOnce(object)
				}
				return err
			})
		}
		return protobufPage(body, query, func(item []byte) (err error) {
			object := P(new(T))
			if brief, err = cutProtobuf(brief[:0], inProtobuf, item); err == nil {
				err = object.Unmarshal(brief)
			}
			if err == nil {
				visitOnce(object)
			}
			return err
		})
	})
}

// eachDecoded visits items in their order, and decodes them on every processor: the whole scan waits for this.
func eachDecoded[P any](items []*Item, decode func(text string) (P, error), visit func(P)) error {
	for page := range slices.Chunk(items, pageSize) {
		objects, workers := make([]P, len(page)), goruntime.GOMAXPROCS(0)
		var decoding errgroup.Group
		for first := range workers {
			decoding.Go(func() (err error) {
				var text []byte
				for i := first; i < len(page) && err == nil; i += workers {
					text = page[i].json.appendTo(text[:0])
					objects[i], err = decode(asString(text))
				}
				return err
			})
		}
		if err := decoding.Wait(); err != nil {
			return err
		}
		for _, object := range objects {
			visit(object)
		}
	}
	return nil
}

// protobufPage is jsonPage for protobuf. Every list has its metadata in field 1 and its items in field 2.
func protobufPage(body []byte, query Query, visit func(item []byte) error) (next string, read func() error, err error) {
	var kind runtime.TypeMeta
	var metadata metav1.ListMeta
	var items [][]byte
	err = eachField(body[len(protobufMagic):], func(number protowire.Number, _, content []byte) error { // a runtime.Unknown
		switch number {
		case 1:
			return kind.Unmarshal(content)
		case 2:
			return eachField(content, func(number protowire.Number, _, content []byte) error {
				if number == 1 {
					return metadata.Unmarshal(content)
				}
				items = append(items, content)
				return nil
			})
		}
		return nil
	})
	if err == nil && (kind.APIVersion != query.Resource.GroupVersion().String() || kind.Kind != query.Resource.Kind+"List") {
		err = fmt.Errorf("the answer is a %s of %s", kind.Kind, kind.APIVersion)
	}
	return metadata.Continue, func() error {
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
		return nil
	}, err
}
