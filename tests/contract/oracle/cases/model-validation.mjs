import { mediaType, providerMetadata, providerMetadataCases, url } from '../lib/shared-shapes.mjs';
import {
  differs,
  field,
  firstItem,
  invalid,
  objectCases,
  ROOT,
  suitesOf,
  tagCases,
  unionCases,
  untagged,
  valid,
} from '../lib/validation-cases.mjs';

const optional = { providerOptions: providerMetadata };
const user = { role: 'user', content: 'Hi' };
const text = { type: 'text', text: 'Hi' };
const ids = { toolCallId: 'c', toolName: 'a' };
const reference = { acme: 'f' };
const partOf = role => firstItem(field(ROOT, { role }, 'content'));

const lists = [
  valid(ROOT, 'model list: empty', []),
  valid(ROOT, 'model list: two messages', [user, { role: 'assistant', content: [text] }]),
  invalid(ROOT, 'model list: a message on its own', user),
  invalid(
    ROOT,
    'model list: a fault in a later message',
    [user, { role: 'user', content: [{ type: 'text' }] }],
    '/1/content/0/text',
  ),
];

const messages = [
  ...tagCases(ROOT, 'model message', 'role', { content: 'Hi' }),
  ...Object.entries({ system: 'Hi', user: 'Hi', assistant: 'Hi', tool: [] }).flatMap(
    ([role, content]) =>
      objectCases(ROOT, `${role} model message`, {
        fixed: { role },
        required: { content },
        optional: { ...optional, summary: true },
      }),
  ),
  invalid(ROOT, 'system model message: parts', { role: 'system', content: [text] }, '/content'),
  untagged(ROOT, 'tool model message', 'role', { content: [] }),
  invalid(ROOT, 'tool model message: a string', { role: 'tool', content: 'Hi' }, '/content'),
  valid(ROOT, 'user model message: no parts', { role: 'user', content: [] }),
  valid(ROOT, 'model message: unknown keys', {
    role: 'user',
    content: [{ ...text, extra: 1 }],
    id: 1,
  }),
  ...providerMetadataCases(field(ROOT, user, 'providerOptions'), 'provider options'),
];

const result = { type: 'tool-result', ...ids, output: { type: 'text', value: 'V' } };
const response = { type: 'tool-approval-response', approvalId: 'p', approved: true };

const parts = [
  ...unionCases(partOf('user'), 'user part', {
    text: { required: { text: 'Hi' }, optional },
    image: { required: { image: url }, optional: { mediaType, ...optional } },
    file: { required: { mediaType, data: url }, optional: { filename: 'a', ...optional } },
  }),
  ...unionCases(partOf('assistant'), 'assistant part', {
    text: { fixed: text },
    file: { fixed: { mediaType, data: url } },
    reasoning: { required: { text: '' }, optional },
    'reasoning-file': { required: { mediaType, data: url }, optional },
    custom: { required: { kind: 'acme.note' }, optional },
    'tool-call': {
      fixed: { input: null },
      required: ids,
      optional: { providerExecuted: true, ...optional },
    },
    'tool-result': { fixed: result },
    'tool-approval-request': {
      required: { approvalId: 'p', toolCallId: 'c' },
      optional: { reason: 'R', isAutomatic: true, signature: 'S', inputSchemaInput: null },
    },
  }),
  ...unionCases(partOf('tool'), 'tool message part', {
    'tool-result': { required: { ...ids, output: result.output }, optional },
    'tool-approval-response': {
      required: { approvalId: 'p', approved: true },
      optional: { reason: 'R' },
    },
  }),
  invalid(partOf('user'), 'user part: reasoning', { type: 'reasoning', text: '' }, '/type'),
  invalid(partOf('assistant'), 'assistant part: an image', { type: 'image', image: url }, '/type'),
  invalid(partOf('tool'), 'tool message part: text', text, '/type'),
  differs(
    "The SDK's validator wants an input, but its conversion writes calls that have none.",
    valid(partOf('assistant'), 'tool-call assistant part: no input', { type: 'tool-call', ...ids }),
  ),
  valid(partOf('tool'), 'approval response: providerExecuted', {
    ...response,
    providerExecuted: true,
  }),
  differs(
    "The SDK's type has this field, but its validator does not.",
    invalid(
      partOf('tool'),
      'approval response: providerExecuted has the wrong type',
      { ...response, providerExecuted: 1 },
      '/providerExecuted',
    ),
  ),
];

const output = field(partOf('tool'), result, 'output');
const item = firstItem(field(output, { type: 'content' }, 'value'));
const fileId = type => field(item, { type }, 'fileId');

const outputs = [
  ...unionCases(output, 'output', {
    text: { required: { value: 'V' }, optional },
    json: { required: { value: null }, optional },
    'error-text': { required: { value: 'E' }, optional },
    'error-json': { required: { value: null }, optional },
    'execution-denied': { optional: { reason: 'R', ...optional } },
    content: { required: { value: [] } },
  }),
  ...unionCases(item, 'output item', {
    text: { required: { text: 'Hi' }, optional },
    file: {
      required: { mediaType, data: { type: 'url', url } },
      optional: { filename: 'a', ...optional },
    },
    custom: { optional },
    'file-data': {
      required: { data: 'AA==', mediaType },
      optional: { filename: 'a', ...optional },
    },
    'file-url': { required: { url }, optional: { mediaType, ...optional } },
    'file-id': { required: { fileId: 'f' }, optional },
    'file-reference': { required: { providerReference: reference }, optional },
    'image-data': { required: { data: 'AA==', mediaType }, optional },
    'image-url': { required: { url }, optional },
    'image-file-id': { required: { fileId: 'f' }, optional },
    'image-file-reference': { required: { providerReference: reference }, optional },
  }),
  ...['file-id', 'image-file-id'].flatMap(type => [
    valid(fileId(type), `${type} output item: an id for each provider`, reference),
    invalid(fileId(type), `${type} output item: a provider's id is a number`, { acme: 1 }, '/acme'),
  ]),
];

const itemData = field(item, { type: 'file', mediaType }, 'data');
const fileData = field(partOf('user'), { type: 'file', mediaType }, 'data');
const image = field(partOf('user'), { type: 'image' }, 'image');
const reasoningData = field(partOf('assistant'), { type: 'reasoning-file', mediaType }, 'data');
const TAGGED = 'The SDK reads any object of strings as a provider reference, even one with a type.';

const files = [
  ...unionCases(itemData, 'file data', {
    data: { required: { data: 'AA==' } },
    url: { required: { url } },
    reference: { required: { reference } },
    text: { required: { text: 'Hi' } },
  }),
  invalid(itemData, 'file data: a string in an output item', url),
  valid(itemData, 'url file data: originalUrl', { type: 'url', url, originalUrl: url }),
  differs(
    "The SDK's type has this field, but its validator does not.",
    invalid(
      itemData,
      'url file data: originalUrl has the wrong type',
      { type: 'url', url, originalUrl: 1 },
      '/originalUrl',
    ),
  ),
  differs(
    'The SDK wants a URL object; in JSON the URL is a string, which is not parsed.',
    valid(itemData, 'url file data: the URL is not parsed', { type: 'url', url: 'not a URL' }),
  ),
  valid(fileData, 'file part: tagged data', { type: 'reference', reference }),
  valid(fileData, 'file part: a bare reference', reference),
  invalid(fileData, 'file part: a bare reference holds a number', { acme: 1 }, '/acme'),
  differs(
    TAGGED,
    invalid(fileData, 'file part: tagged data lacks its field', { type: 'url' }, '/url'),
  ),
  differs(TAGGED, invalid(fileData, 'file part: an unknown tag', { type: 'other' }, '/type')),
  valid(image, 'image part: a bare reference', reference),
  differs(TAGGED, invalid(image, 'image part: tagged data', { type: 'url', url }, '/type')),
  ...unionCases(reasoningData, 'reasoning file data', {
    data: { required: { data: 'AA==' } },
    url: { required: { url } },
  }),
  invalid(reasoningData, 'reasoning file data: text', text, '/type'),
];

const listSuite = suitesOf('model-messages', 'parseModelMessages');
const suite = suitesOf('model-message', 'parseModelMessage');

export default [
  listSuite('model-messages', 'Lists of model messages', lists),
  suite('model-message', 'The four roles of a model message', messages),
  suite('model-parts', 'The parts that each role may hold', parts),
  suite('model-tool-outputs', 'Tool outputs and their items', outputs),
  suite('model-file-data', 'The forms of file data', files),
];
