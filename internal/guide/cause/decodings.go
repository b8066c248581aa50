package cause

import (
	"reflect"
	"unsafe"

	"k8s.io/utils/lru"
)

// Decodings remembers the objects that were last decoded, since each function on a Pod decodes it again, and replicas
// have one owner. A rule pays the same either way. It is safe for concurrent use, and may be nil.
type Decodings struct{ recent *lru.Cache }

// The limits keep all that is remembered within about what one evaluation may hold.
const (
	maxDecodings    = 256
	maxDecodingSize = MaxMemory / maxDecodings
)

// NewDecodings returns one that is empty.
func NewDecodings() *Decodings { return &Decodings{lru.New(maxDecodings)} }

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

// add takes the bytes that the evaluation holds, since the map may be its work and keep any of them alive. A key without
// a map would answer for every value that is no object.
func (d *Decodings) add(key decodingKey, decoded decoding, held int) {
	const ordinaryBytes = 64 << 10
	if d != nil && key.fields != nil && decoded.price.bytes <= ordinaryBytes && held <= maxDecodingSize {
		d.recent.Add(key, decoded)
	}
}
