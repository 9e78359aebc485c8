// The SDK's side of turn.py.
import { modelOf, toolsOf } from "../models.mjs";
import { convertToModelMessages, streamText, validateUIMessages } from "../sdk.mjs";

export function turn({ provider, model: modelId, tools: described, stored, posted, options }) {
  let sent;
  // It never answers, so no part of a reply is charged to the SDK.
  const fetch = (_url, { body }) => new Promise(() => sent(Buffer.from(body)));
  const model = modelOf(provider, modelId, { fetch });
  const tools = toolsOf(described);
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
