// The SDK's side of turn.py.
import { createAmazonBedrock } from "../../contract/oracle/node_modules/@ai-sdk/amazon-bedrock/dist/index.js";
import { createAnthropic } from "../../contract/oracle/node_modules/@ai-sdk/anthropic/dist/index.js";
import { createGoogleGenerativeAI } from "../../contract/oracle/node_modules/@ai-sdk/google/dist/index.js";
import { createOpenAI } from "../../contract/oracle/node_modules/@ai-sdk/openai/dist/index.js";
import { convertToModelMessages, jsonSchema, streamText, validateUIMessages } from "../sdk.mjs";

globalThis.AI_SDK_LOG_WARNINGS = false;

const SETTINGS = { apiKey: "dummy", region: "us-east-1", baseURL: "http://127.0.0.1:9" };
const PROVIDERS = {
  openai_chat: (settings) => createOpenAI(settings).chat,
  openai_responses: (settings) => createOpenAI(settings).responses,
  anthropic: createAnthropic,
  bedrock: createAmazonBedrock,
  gemini: createGoogleGenerativeAI,
};

export function turn({ provider, model: modelId, tools: described, stored, posted, options }) {
  let sent;
  // It never answers, so no part of a reply is charged to the SDK.
  const fetch = (_url, { body }) => new Promise(() => sent(Buffer.from(body)));
  const model = PROVIDERS[provider]({ ...SETTINGS, fetch })(modelId);
  const tools = Object.fromEntries(
    Object.entries(described).map(([name, tool]) => [
      name,
      { ...tool, inputSchema: jsonSchema(tool.inputSchema) },
    ]),
  );
  const [storedBytes, postedBytes] = [stored, posted].map((text) => Buffer.from(text));

  return async () => {
    const body = JSON.parse(postedBytes.toString());
    const chat = body.messages ?? [...JSON.parse(storedBytes.toString()), body.message];
    const valid = await validateUIMessages({ messages: chat });
    const messages = await convertToModelMessages(valid, options);
    return new Promise((resolve, reject) => {
      sent = resolve;
      streamText({ model, messages, tools, onError: ({ error }) => reject(error) });
    });
  };
}
