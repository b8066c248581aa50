package cluster

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// packed is JSON that is kept as its differences from an earlier object of its list. Replicas stand side by side there,
// and differ in a tenth of their text.
type packed struct {
	base  string
	edits []byte // each: how much of the base to copy, how much of it to skip, and the length and text of what goes there
}

// pack compares the two texts from quote to quote. Where their shapes differ, it keeps text whole, as the next base.
func pack(text string, like packed) packed {
	var room [2048]byte
	edits, base, rest := room[:0], like.base, text
	for rest != "" {
		same := commonPrefix(base, rest)
		base, rest = base[same:], rest[same:]
		skipped, added := toQuote(base), toQuote(rest)
		if base == "" {
			added = len(rest)
		}
		for _, length := range [...]int{same, skipped, added} {
			edits = binary.AppendUvarint(edits, uint64(length))
		}
		if edits = append(edits, rest[:added]...); len(edits) > len(text)/4 {
			return packed{base: strings.Clone(text)}
		}
		base, rest = base[skipped:], rest[added:]
	}
	if len(edits) == 0 {
		return packed{}
	}
	return packed{like.base, bytes.Clone(edits)}
}

func commonPrefix(a, b string) (n int) {
	const stride = 32
	limit := min(len(a), len(b))
	for n+stride <= limit && a[n:n+stride] == b[n:n+stride] {
		n += stride
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

func toQuote(text string) int {
	if i := strings.IndexByte(text, '"'); i >= 0 {
		return i
	}
	return len(text)
}

func (p packed) appendTo(text []byte) []byte {
	if p.edits == nil {
		return append(text, p.base...)
	}
	for base, edits := p.base, p.edits; len(edits) > 0; {
		var lengths [3]uint64
		for i := range lengths {
			length, size := binary.Uvarint(edits)
			lengths[i], edits = length, edits[size:]
		}
		same, skipped, added := lengths[0], lengths[1], lengths[2]
		text = append(append(text, base[:same]...), edits[:added]...)
		base, edits = base[same+skipped:], edits[added:]
	}
	return text
}

func (p packed) String() string {
	if p.edits == nil {
		return p.base
	}
	return asString(p.appendTo(make([]byte, 0, len(p.base)+len(p.edits))))
}
