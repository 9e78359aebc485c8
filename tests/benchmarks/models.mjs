// The SDK's models and tools, for a mock provider.
import { createAmazonBedrock } from "../contract/oracle/node_modules/@ai-sdk/amazon-bedrock/dist/index.js";
import { createAnthropic } from "../contract/oracle/node_modules/@ai-sdk/anthropic/dist/index.js";
import { createGoogleGenerativeAI } from "../contract/oracle/node_modules/@ai-sdk/google/dist/index.js";
import { createOpenAI } from "../contract/oracle/node_modules/@ai-sdk/openai/dist/index.js";
import { jsonSchema } from "./sdk.mjs";

globalThis.AI_SDK_LOG_WARNINGS = false;

const SETTINGS = { apiKey: "dummy", region: "us-east-1", baseURL: "http://127.0.0.1:9" };
const PROVIDERS = {
  openai_chat: (settings) => createOpenAI(settings).chat,
  openai_responses: (settings) => createOpenAI(settings).responses,
  anthropic: createAnthropic,
  bedrock: createAmazonBedrock,
  gemini: createGoogleGenerativeAI,
};

export const modelOf = (api, id, settings) => PROVIDERS[api]({ ...SETTINGS, ...settings })(id);

export const toolsOf = (described) =>
  Object.fromEntries(
    Object.entries(described).map(([name, tool]) => [
      name,
      { ...tool, inputSchema: jsonSchema(tool.inputSchema) },
    ]),
  );
