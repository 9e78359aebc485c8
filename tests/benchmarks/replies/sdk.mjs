// The SDK's backend, on Node's own HTTP server. It stores nothing.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { modelOf, toolsOf } from "../models.mjs";
import { convertToModelMessages, streamText, validateUIMessages } from "../sdk.mjs";

const { fd, api, url, model: modelId, tools: described } = JSON.parse(process.argv[2]);
const model = modelOf(api, modelId, { baseURL: url });
const tools = toolsOf(described);

createServer(async (request, response) => {
  if (request.url === "/cpu") {
    const { user, system } = process.cpuUsage();
    return response.end(String((user + system) / 1e6));
  }
  const chat = await validateUIMessages({ messages: (await json(request)).messages });
  const messages = await convertToModelMessages(chat);
  streamText({ model, messages, tools }).pipeUIMessageStreamToResponse(response);
}).listen({ fd });
