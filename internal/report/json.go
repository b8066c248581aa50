package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"kubepier-docs/internal/diagnose/result"
	"kubepier-docs/internal/guide/source"
)

const indent = "  "

// JSON writes a result or a scan for a program.
func JSON(out io.Writer, value any) error {
	w := &jsonWriter{out: bufio.NewWriterSize(out, 64<<10)}
	w.encoder = json.NewEncoder(&w.encoded)
	w.encoder.SetEscapeHTML(false)
	if scan, ok := value.(*result.Scan); ok && len(scan.Results) > 0 {
		w.scan(scan)
	} else {
		w.write(w.encode(value, ""))
	}
	if w.err != nil {
		return w.err
	}
	return w.out.Flush()
}

type jsonWriter struct {
	out     *bufio.Writer // it keeps its first error for Flush
	encoder *json.Encoder
	encoded bytes.Buffer
	err     error
}

// scan writes a result at a time: those of a large cluster have hundreds of megabytes.
func (w *jsonWriter) scan(scan *result.Scan) {
	const opening = "\n" + indent + `"results": [`
	rest := *scan
	rest.Results = []*result.Result{}
	before, after, _ := bytes.Cut(bytes.Clone(w.encode(&rest, "")), []byte(opening))
	w.write(before)
	separator := opening
	for _, each := range scan.Results {
		w.write([]byte(separator + "\n" + indent + indent))
		w.write(bytes.TrimSpace(w.encode(each, indent+indent)))
		separator = ","
	}
	w.write(append([]byte("\n"+indent), after...))
}

// encode returns bytes that the next call overwrites.
func (w *jsonWriter) encode(value any, prefix string) []byte {
	w.encoded.Reset()
	w.encoder.SetIndent(prefix, indent)
	if err := w.encoder.Encode(value); err != nil {
		w.err = err
	}
	return w.encoded.Bytes()
}

// write escapes DEL and the C1 controls too. JSON lets them stand, and some terminals obey them.
func (w *jsonWriter) write(text []byte) {
	const del = 0x7f
	written := 0
	for i, c := range text {
		if c < del || !utf8.RuneStart(c) {
			continue
		}
		if r, size := utf8.DecodeRune(text[i:]); source.IsHidden(r) {
			_, _ = w.out.Write(text[written:i])
			fmt.Fprintf(w.out, `\u%04x`, r)
			written = i + size
		}
	}
	_, _ = w.out.Write(text[written:])
}
