import {
  field,
  firstItem,
  invalid,
  objectCases,
  ROOT,
  unionCases,
  valid,
} from '../lib/validation-cases.mjs';
import { storedChats } from '../sdk4/chats.mjs';

const chats = await storedChats();

const message = { role: 'assistant', content: 'Hi' };
const call = { state: 'result', toolCallId: 'c', toolName: 'ferry' };
const source = { sourceType: 'url', id: 's', url: 'https://example.com' };
const itemOf = key => firstItem(field(ROOT, message, key));
const part = itemOf('parts');
const detail = firstItem(field(part, { type: 'reasoning', reasoning: 'Hm' }, 'details'));
const sourcePlace = field(part, { type: 'source' }, 'source');
const invocation = itemOf('toolInvocations');

const object = (place, name, shape) => [
  invalid(place, `${name}: not an object`, []),
  ...objectCases(place, name, shape),
];

const shapes = [
  ...object(ROOT, 'SDK 4 message', {
    required: message,
    optional: {
      id: 'm',
      reasoning: 'Hm',
      experimental_attachments: [],
      annotations: [1],
      toolInvocations: [],
      parts: [],
    },
  }),
  valid(ROOT, 'SDK 4 message: no content', { id: 'm', role: 'assistant', parts: [] }),
  ...['system', 'data'].map(role => valid(ROOT, `SDK 4 message: ${role}`, { ...message, role })),
  ...object(itemOf('experimental_attachments'), 'SDK 4 attachment', {
    required: { url: 'https://example.com/a.png' },
    optional: { name: 'a.png', contentType: 'image/png' },
  }),
  ...object(invocation, 'SDK 4 call', { required: call, optional: { step: 1 } }),
  ...unionCases(part, 'SDK 4 part', {
    text: { required: { text: 'Hi' } },
    reasoning: { required: { reasoning: 'Hm' }, optional: { details: [] } },
    'tool-invocation': { required: { toolInvocation: call } },
    source: { required: { source } },
    file: { required: { mimeType: 'image/png', data: 'AA==' } },
    'step-start': {},
  }),
  ...unionCases(detail, 'SDK 4 reasoning detail', {
    text: { required: { text: 'Hm' }, optional: { signature: 'sig' } },
    redacted: { required: { data: 'AA==' } },
  }),
  ...objectCases(sourcePlace, 'SDK 4 source', {
    required: source,
    optional: { title: 'Example', providerMetadata: { search: {} } },
  }),
];

const isFinished = ({ toolInvocations = [] }) =>
  toolInvocations.every(({ state }) => state === 'result');

export default [
  {
    file: 'validation/v4-message.json',
    description: 'The messages of SDK 4',
    schema: 'v4-message',
    sdkHasNoValidator:
      "The verdicts follow SDK 4's types, less the fields that real chats lack. 4.3.19 made the replies under its name.",
    consumer: 'v4GetMessageParts',
    cases: [
      ...chats.map(([name, chat]) => valid(ROOT, `reply of 4.3.19: ${name}`, chat.at(-1))),
      ...shapes,
    ],
  },
  {
    file: 'migration/v4-prompts.json',
    description: 'Chats stored by SDK 4.3.19, and what it sends to a model for them',
    operation: 'v4ConvertToCoreMessages',
    cases: chats
      .filter(([, chat]) => chat.every(isFinished))
      .flatMap(([name, chat]) => [
        { description: `chat of 4.3.19: ${name}`, input: chat },
        {
          description: `chat of 4.3.19: ${name}, without step-start`,
          input: chat.map(stored => ({
            ...stored,
            parts: stored.parts.filter(({ type }) => type !== 'step-start'),
          })),
        },
      ]),
  },
];
