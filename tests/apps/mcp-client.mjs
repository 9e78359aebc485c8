// Reads {folder, calls}, serves the folder with the MCP filesystem server over stdio,
// and writes the server's tools and the result of each call.
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const { folder, calls } = await json(process.stdin);
const server = import.meta.resolve('@modelcontextprotocol/server-filesystem/dist/index.js');

const client = new Client({ name: 'aimessages-tests', version: '0' });
await client.connect(
  new StdioClientTransport({ command: process.execPath, args: [fileURLToPath(server), folder] }),
);
try {
  const { tools } = await client.listTools();
  const results = [];
  for (const call of calls) results.push(await client.callTool(call));
  console.log(JSON.stringify({ tools, results }));
} finally {
  await client.close();
}
