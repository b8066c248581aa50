package cause

import (
	"reflect"
	"unsafe"

	"k8s.io/utils/lru"
)

// Decodings remembers the objects that were last decoded, since each function on a Pod decodes it again, and replicas
// have one owner. A rule pays the same either way. It is safe for concurrent use, and may be nil.
type Decodings struct{ recent *lru.Cache }

// NewDecodings returns one that is empty.
func NewDecodings() *Decodings { return &Decodings{lru.New(256)} }

// decodingKey keeps its map alive, so that no other can have the address. No map that a rule sees is ever changed.
type decodingKey struct {
	fields unsafe.Pointer
	into   reflect.Type
}

type decoding struct {
	typed any
	price usage
}

func (d *Decodings) get(key decodingKey) (decoding, bool) {
	if d != nil {
		if known, ok := d.recent.Get(key); ok {
			return known.(decoding), true
		}
	}
	return decoding{}, false
}

func (d *Decodings) add(key decodingKey, decoded decoding) {
	const ordinaryBytes = 64 << 10
	if d != nil && decoded.price.bytes <= ordinaryBytes {
		d.recent.Add(key, decoded)
	}
}
