// Runs a chat through one SDK release, from `streamText` to the messages that a page would store.
// Only the model is scripted, and every id is counted, so each run gives the same result.
import { z } from 'zod';
import { loadSdk } from './sdk-versions.mjs';

/** What the provider interface of each major version writes differently. */
const V3_ENDING = reason => ({
  finishReason: { unified: reason },
  usage: { inputTokens: {}, outputTokens: {} },
});
const PROVIDERS = {
  5: { spec: 'v2', ending: finishReason => ({ finishReason, usage: {} }), fileData: data => data },
  6: { spec: 'v3', ending: V3_ENDING, fileData: data => data },
  7: { spec: 'v4', ending: V3_ENDING, fileData: data => ({ type: 'data', data }) },
};

export const majorOf = version => Number.parseInt(version);

function scriptedModel(sdk, { spec, ending, fileData }, steps) {
  const remaining = [...steps];
  const adapt = part => ('data' in part ? { ...part, data: fileData(part.data) } : part);
  return {
    specificationVersion: spec,
    provider: 'acme',
    modelId: 'scripted',
    supportedUrls: { '*/*': [/^/] },
    async doStream() {
      const parts = remaining.shift().map(adapt);
      const reason = parts.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop';
      const chunks = [...parts, { type: 'finish', ...ending(reason) }];
      return { stream: sdk.simulateReadableStream({ chunks }) };
    },
  };
}

function toolsOf(sdk) {
  const inputSchema = z.object({ q: z.number() });
  const execute = () => ({ ok: true });
  return {
    local: { inputSchema, execute },
    client: { inputSchema },
    hosted: { inputSchema },
    guarded: { inputSchema, execute, needsApproval: true },
    dynamic: sdk.dynamicTool({ inputSchema, execute }),
    failing: { inputSchema, execute: () => Promise.reject(new Error('Down')) },
    gradual: {
      inputSchema,
      async *execute() {
        yield* ['Half', 'Whole'];
      },
    },
  };
}

/** The state that useChat keeps in React. */
export function chatState() {
  const state = {
    status: 'ready',
    messages: [],
    pushMessage: message => state.messages.push(message),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, message) => state.messages.splice(index, 1, message),
    snapshot: value => structuredClone(value),
  };
  return state;
}

function counter(prefix) {
  let count = 0;
  return () => `${prefix}${count++}`;
}

/** What an application's chat route does. `results` receives each `streamText` result. */
function chatRoute(sdk, model, { steps, written = [] }, results) {
  const generateId = counter('s');
  return ({ messages }) =>
    sdk.createUIMessageStream({
      originalMessages: messages,
      generateId,
      async execute({ writer }) {
        const result = sdk.streamText({
          model,
          tools: toolsOf(sdk),
          messages: await sdk.convertToModelMessages(messages),
          stopWhen: sdk.stepCountIs(steps.length),
          onError: () => {}, // A failing tool is part of the script; the default logs it.
          _internal: { generateId },
        });
        results.push(result);
        written.forEach(chunk => writer.write(chunk));
        writer.merge(result.toUIMessageStream({ sendSources: true }));
      },
    });
}

/**
 * Sends `message`, to which the model answers with `steps`. If `approved` is given, the user then
 * answers the approval request. Returns the stored chat, its conversion, and the response messages.
 */
export async function runChat(version, script) {
  const sdk = await loadSdk(version);
  const model = scriptedModel(sdk, PROVIDERS[majorOf(version)], script.steps);
  const results = [];
  const respond = chatRoute(sdk, model, script, results);
  const chat = new sdk.AbstractChat({
    state: chatState(),
    generateId: counter('m'),
    transport: { sendMessages: async request => respond(request) },
  });
  await chat.sendMessage(script.message ?? { text: 'Hi' });
  if ('approved' in script) {
    const { id } = chat.lastMessage.parts.find(part => part.approval).approval;
    await chat.addToolApprovalResponse({ id, approved: script.approved, reason: 'R' });
    await chat.sendMessage();
  }
  if (chat.error) throw chat.error;
  const responses = await Promise.all(results.map(result => result.response));
  return {
    stored: chat.messages,
    converted: await sdk.convertToModelMessages(chat.messages),
    responded: responses.flatMap(response => response.messages),
  };
}
