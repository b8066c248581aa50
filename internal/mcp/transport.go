package mcp

import (
	"context"
	"errors"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// errCancelled ends a call that nobody waits for. It is never sent.
var errCancelled = &jsonrpc.Error{Code: -32800, Message: "the call was cancelled"}

// transport is the SDK's, but for one thing: that answers a cancelled call, which the TypeScript client reports as a fault
// of the connection.
type transport struct {
	in  io.Reader
	out io.Writer
}

func (t transport) Connect(ctx context.Context) (sdk.Connection, error) {
	inner, err := (&sdk.IOTransport{Reader: io.NopCloser(t.in), Writer: keptOpen{t.out}}).Connect(ctx)
	return connection{inner}, err
}

type connection struct{ sdk.Connection }

func (c connection) Write(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok && errors.Is(response.Error, errCancelled) {
		return nil
	}
	return c.Connection.Write(ctx, message)
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }
