// Starts a server with the protocol's TypeScript SDK. Each line of input is a request for it, and gets one line of output.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const timeout = 300_000;
const client = new Client({ name: "labtest", version: "1" });
// Among others, a line of the server's output that is no message.
client.onerror = (error) => {
  console.error(error);
  process.exitCode = 1;
};
await client.connect(new StdioClientTransport({ ...JSON.parse(process.argv[1]), env: process.env }), { timeout });

let cancel = new AbortController();
for await (const line of createInterface({ input: process.stdin })) {
  const { method, params } = JSON.parse(line);
  if (method === "cancel") {
    cancel.abort();
    continue;
  }
  cancel = new AbortController();
  const options = { timeout, signal: cancel.signal };
  (method === "list" ? client.listTools({}, options) : client.callTool(params, undefined, options)).then(
    (result) => console.log(JSON.stringify({ result })),
    (error) => console.log(JSON.stringify({ error: String(error) })),
  );
}
await client.close();
