// Runs scripted replies through SDK 4, and returns the chats as its page and its server store them.
import { callChatApi, fillMessageParts } from '@ai-sdk/ui-utils';
import {
  appendResponseMessages,
  createDataStreamResponse,
  simulateReadableStream,
  streamText,
} from 'ai';
import { z } from 'zod';

export { getMessageParts } from '@ai-sdk/ui-utils';
export { convertToCoreMessages } from 'ai';

const createdAt = new Date('2025-02-03T04:05:06Z');
const usage = { promptTokens: 1, completionTokens: 1 };
const parameters = z.object({ pier: z.string() });
const tools = {
  ferry: { parameters, execute: async ({ pier }) => ({ pier, leaves: '09:40' }) },
  confirm: { parameters },
};

const text = textDelta => ({ type: 'text-delta', textDelta });
const thought = (textDelta, signature) => [
  { type: 'reasoning', textDelta },
  { type: 'reasoning-signature', signature },
];
const call = (toolCallId, toolName, pier) => ({
  type: 'tool-call',
  toolCallType: 'function',
  toolCallId,
  toolName,
  args: JSON.stringify({ pier }),
});
const source = {
  sourceType: 'url',
  id: 's1',
  url: 'https://ferries.example/times',
  title: 'Timetable',
  providerMetadata: { search: { rank: 1 } },
};

const SCRIPTS = {
  text: { steps: [[text('At '), text('09:40.')]] },
  attachments: {
    attachments: [
      { name: 'map.png', contentType: 'image/png', url: 'https://files.example/map.png' },
      {
        name: 'ticket.pdf',
        contentType: 'application/pdf',
        url: 'data:application/pdf;base64,JVBERg==',
      },
    ],
    annotation: { rating: 5 },
    steps: [[text('Seat 4.')]],
  },
  reasoning: {
    steps: [
      [
        ...thought('Look it up.', 'sig-1'),
        { type: 'redacted-reasoning', data: 'c2VjcmV0' },
        ...thought('Now answer.', 'sig-2'),
        text('At 09:40.'),
      ],
    ],
  },
  'tool steps': {
    steps: [
      [text('Checking.'), call('c1', 'ferry', 'north'), call('c2', 'ferry', 'south')],
      [call('c3', 'ferry', 'east')],
      [text('All at 09:40.')],
    ],
  },
  'a file and a source': {
    steps: [
      [
        { type: 'source', source },
        text('Here.'),
        { type: 'file', mimeType: 'image/png', data: 'iVBORw0KGgo=' },
      ],
    ],
  },
  'an unanswered call': { steps: [[text('Sure?'), call('c1', 'confirm', 'north')]] },
  'a cut call': {
    steps: [[{ ...call('c1', 'ferry'), type: 'tool-call-delta', argsTextDelta: '{"pier":"no' }]],
  },
};

function scriptedModel(steps) {
  const remaining = [...steps];
  return {
    specificationVersion: 'v1',
    provider: 'scripted',
    modelId: 'scripted',
    supportsUrl: () => true,
    async doStream() {
      const step = remaining.shift();
      const finishReason = remaining.length > 0 ? 'tool-calls' : 'stop';
      const chunks = [...step, { type: 'finish', finishReason, usage }];
      return { stream: simulateReadableStream({ chunks }), rawCall: {} };
    },
  };
}

async function play({ steps, attachments, annotation }) {
  const question = { id: 'u1', createdAt, role: 'user', content: 'When is the ferry?' };
  const messages = fillMessageParts([{ ...question, experimental_attachments: attachments }]);
  const result = streamText({
    model: scriptedModel(steps),
    messages,
    tools,
    maxSteps: steps.length,
    toolCallStreaming: true,
    experimental_generateMessageId: () => 'a1',
  });
  const execute = writer => {
    if (annotation) writer.writeMessageAnnotation(annotation);
    result.mergeIntoDataStream(writer, { sendReasoning: true, sendSources: true });
  };
  let reply;
  await callChatApi({
    api: 'http://127.0.0.1/chat',
    fetch: async () => createDataStreamResponse({ execute }),
    generateId: () => 'r1',
    onUpdate: ({ message }) => (reply = { ...message, createdAt }),
  });
  const server = appendResponseMessages({
    messages,
    responseMessages: (await result.response).messages,
    _internal: { currentDate: () => createdAt },
  });
  return { page: [...messages, reply], server };
}

/** Pairs of a name and a chat. */
export async function storedChats() {
  const chats = [];
  for (const [name, script] of Object.entries(SCRIPTS)) {
    const { page, server } = await play(script);
    chats.push([`${name}, from the page`, page], [`${name}, from the server`, server]);
  }
  return chats;
}
