// Lets the Go tests drive the TypeScript SDK. The argument is a target as
// JSON. The first line printed describes the connection; after that each line
// read is a tool call, and each line printed is its result. The SDK checks the
// results against the output schemas, and a failed check ends this process.
import { createInterface } from "node:readline";

const target = JSON.parse(process.argv[2]);
const info = { name: "bridge", version: "1" };
const capabilities = { elicitation: { form: {} } };
let questions = 0;

function approve() {
  questions++;
  return { action: "accept", content: { approve: true } };
}

function transport(Stdio, Http) {
  if (target.url) {
    const headers = { Authorization: `Bearer ${target.token}` };
    return new Http(new URL(target.url), { requestInit: { headers } });
  }
  return new Stdio({ command: target.command[0], args: target.command.slice(1) });
}

// Version 1 always asks for the newest protocol version that it knows.
async function connectV1() {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
  const { ElicitRequestSchema, LATEST_PROTOCOL_VERSION } = await import("@modelcontextprotocol/sdk/types.js");
  const client = new Client(info, { capabilities });
  client.setRequestHandler(ElicitRequestSchema, approve);
  await client.connect(transport(StdioClientTransport, StreamableHTTPClientTransport));
  return [client, LATEST_PROTOCOL_VERSION];
}

async function connectV2() {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const version = target.protocol >= "2026-07-28"
    ? { versionNegotiation: { mode: { pin: target.protocol } } }
    : { supportedProtocolVersions: [target.protocol] };
  const client = new Client(info, { capabilities, ...version });
  client.setRequestHandler("elicitation/create", approve);
  await client.connect(transport(StdioClientTransport, StreamableHTTPClientTransport));
  return [client, client.getNegotiatedProtocolVersion()];
}

const [client, protocol] = await (process.argv[3] === "1" ? connectV1() : connectV2());
const { tools } = await client.listTools();
console.log(JSON.stringify({ protocol, tools }));
for await (const line of createInterface({ input: process.stdin })) {
  const result = await client.callTool(JSON.parse(line));
  console.log(JSON.stringify({ result, questions }));
}
await client.close();
