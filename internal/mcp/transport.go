package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// errCancelled ends a call that nobody waits for. It is never sent.
var errCancelled = &jsonrpc.Error{Code: -32800, Message: "the call was cancelled"}

// transport is the SDK's, but for two things. That ends at a line which is no message. And it answers a cancelled call, which
// the TypeScript client reports as a fault of the connection.
type transport struct {
	in  io.Reader
	out io.Writer
}

func (t transport) Connect(ctx context.Context) (sdk.Connection, error) {
	out := &sharedWriter{out: t.out}
	messages, next := io.Pipe()
	go func() { next.CloseWithError(passMessages(t.in, next, out)) }()
	inner, err := (&sdk.IOTransport{Reader: messages, Writer: out}).Connect(ctx)
	return connection{inner}, err
}

// passMessages copies the lines that are messages to next, and answers each other one itself.
func passMessages(in io.Reader, next, client io.Writer) (err error) {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, sdk.DefaultMaxLineLength)
	for err == nil && lines.Scan() {
		switch line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))); {
		case len(line) == 0:
		case isMessage(line):
			_, err = next.Write(slices.Concat(line, []byte("\n")))
		default:
			_, err = client.Write(refusal(line))
		}
	}
	return errors.Join(err, lines.Err())
}

// isMessage also takes a batch, which older versions of the protocol have.
func isMessage(line []byte) bool {
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil {
		batch = []json.RawMessage{line}
	}
	return json.Valid(line) && len(batch) > 0 && !slices.ContainsFunc(batch, func(raw json.RawMessage) bool {
		_, err := jsonrpc.DecodeMessage(raw)
		return err != nil
	})
}

func refusal(line []byte) []byte {
	var request struct{ ID json.RawMessage }
	refused := &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "send one JSON-RPC 2.0 message on each line"}
	if _, isBroken := errors.AsType[*json.SyntaxError](json.Unmarshal(line, &request)); isBroken {
		refused.Code = jsonrpc.CodeParseError
	}
	response, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": request.ID, "error": refused}) // the id was JSON
	return append(response, '\n')
}

type connection struct{ sdk.Connection }

func (c connection) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok && errors.Is(response.Error, errCancelled) {
		return nil
	}
	return c.Connection.Write(ctx, message)
}

// sharedWriter keeps each line whole, and standard output open.
type sharedWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *sharedWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(line)
}

func (*sharedWriter) Close() error { return nil }
