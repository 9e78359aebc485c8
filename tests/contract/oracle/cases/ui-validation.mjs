import {
  citationCases,
  mediaType,
  providerMetadata,
  providerMetadataCases,
  sourceCases,
  url,
} from '../lib/shared-shapes.mjs';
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

const text = { type: 'text', text: 'Hi' };
const file = { type: 'file', mediaType, url };
const user = { id: 'm', role: 'user', parts: [text] };
const part = firstItem(field(ROOT, { id: 'm', role: 'assistant' }, 'parts'));

const lists = [
  valid(
    ROOT,
    'UI list: every role',
    ['system', 'user', 'assistant'].map(role => ({ ...user, role })),
  ),
  valid(ROOT, 'UI list: an id may repeat', [user, user]),
  invalid(ROOT, 'UI list: empty', []),
  invalid(ROOT, 'UI list: null', null),
  invalid(ROOT, 'UI list: a message on its own', user),
  invalid(ROOT, 'UI list: a null message', [user, null], '/1'),
  invalid(
    ROOT,
    'UI list: a fault in a later message',
    [user, { ...user, parts: [{ type: 'text' }] }],
    '/1/parts/0/text',
  ),
];

const messages = [
  ...objectCases(ROOT, 'UI message', { required: user, optional: { metadata: null } }),
  invalid(ROOT, 'UI message: not an object', 'Hi'),
  invalid(ROOT, 'UI message: the tool role', { ...user, role: 'tool' }, '/role'),
  invalid(ROOT, 'UI message: a user has no parts', { ...user, parts: [] }, '/parts'),
  invalid(
    ROOT,
    'UI message: a system has no parts',
    { ...user, role: 'system', parts: [] },
    '/parts',
  ),
  valid(ROOT, 'UI message: an assistant has no parts', { ...user, role: 'assistant', parts: [] }),
  invalid(
    ROOT,
    'UI message: an assistant has an object for parts',
    { ...user, role: 'assistant', parts: {} },
    '/parts',
  ),
  valid(ROOT, 'UI message: unknown keys', { ...user, extra: 1, parts: [{ ...text, extra: null }] }),
];

const fileShape = {
  required: { mediaType, url },
  optional: { filename: 'a', providerReference: { acme: 'f' }, providerMetadata },
};
const citation = firstItem(field(part, text, 'citations'));
const steered = firstItem(field(part, { type: 'steering-message', id: 's' }, 'parts'));
const metadata = field(part, text, 'providerMetadata');
const reference = field(part, file, 'providerReference');
const PROTO = 'The SDK skips a __proto__ key; here it is an ordinary key.';

const parts = [
  ...unionCases(part, 'UI part', {
    text: {
      required: { text: 'Hi' },
      optional: { citations: [], state: 'done', providerMetadata },
    },
    reasoning: {
      required: { text: '' },
      optional: { id: 'r', state: 'streaming', providerMetadata },
    },
    custom: { required: { kind: 'acme.note' }, optional: { providerMetadata } },
    'source-url': { required: { sourceId: 's', url }, optional: { title: 'T', providerMetadata } },
    'source-document': {
      required: { sourceId: 's', mediaType, title: 'T' },
      optional: { filename: 'a', providerMetadata },
    },
    file: fileShape,
    'reasoning-file': { required: { mediaType, url }, optional: { providerMetadata } },
    'steering-message': { required: { id: 's', parts: [] } },
    'step-start': {},
    'data-note': { required: { data: null }, optional: { id: 'd' } },
  }),
  invalid(part, 'data part: type is a number', { type: 1, data: 1 }, '/type'),
  valid(part, 'data part: an empty name', { type: 'data-', data: 1 }),
  invalid(
    part,
    'data part: the prefix is not at the start',
    { type: 'my-data-a', data: 1 },
    '/type',
  ),
  invalid(part, 'text UI part: an unknown state', { ...text, state: 'other' }, '/state'),
  valid(part, 'file UI part: the URL is not parsed', { ...file, url: 'not a URL' }),
  ...unionCases(steered, 'steering part', {
    text: { required: { text: 'Hi' }, optional: { providerMetadata } },
    file: { fixed: file },
  }),
  valid(steered, 'text steering part: state is an unknown key', { ...text, state: 1 }),
  invalid(steered, 'steering part: reasoning', { type: 'reasoning', text: '' }, '/type'),
  ...citationCases(citation, 'citation'),
  ...sourceCases(field(citation, {}, 'source'), 'cited source'),
  ...providerMetadataCases(metadata, 'provider metadata'),
  invalid(reference, 'provider reference: an id is not a string', { acme: 1 }, '/acme'),
  differs(
    PROTO,
    invalid(metadata, 'provider metadata: __proto__', { ['__proto__']: 1 }, '/__proto__'),
  ),
  differs(
    PROTO,
    invalid(reference, 'provider reference: __proto__', { ['__proto__']: 1 }, '/__proto__'),
  ),
];

const call = { type: 'tool-a', toolCallId: 'c' };
const ready = { toolCallId: 'c', state: 'input-available', input: null };
const granted = { id: 'p', approved: true };
const denied = { id: 'p', approved: false };
const noResult = { output: null, errorText: 'E' };
const states = {
  'input-streaming': {
    optional: { input: null, rawInput: '{', inputEncoding: 'json' },
    forbidden: { ...noResult, approval: { id: 'p' } },
  },
  'input-available': {
    required: { input: null },
    forbidden: { ...noResult, approval: { id: 'p' } },
  },
  'approval-requested': { required: { input: null, approval: { id: 'p' } }, forbidden: noResult },
  'approval-responded': { required: { input: null, approval: denied }, forbidden: noResult },
  'output-available': {
    required: { input: null, output: null },
    optional: { resultProviderMetadata: providerMetadata, preliminary: true, approval: granted },
    forbidden: { errorText: 'E' },
  },
  'output-error': {
    required: { errorText: 'E' },
    optional: {
      input: null,
      rawInput: null,
      resultProviderMetadata: providerMetadata,
      approval: granted,
    },
    forbidden: { output: null },
  },
  'output-denied': { required: { input: null, approval: denied }, forbidden: noResult },
};
const inState = state => ({ ...call, state, ...states[state].required });
const approvalIn = state => field(part, inState(state), 'approval');
const encoding = field(part, inState('input-streaming'), 'inputEncoding');

const toolParts = [
  ...tagCases(part, 'tool part', 'state', call),
  invalid(
    part,
    'tool part: the prefix is not at the start',
    { ...ready, type: 'my-tool-a' },
    '/type',
  ),
  invalid(part, 'tool part: type is a number', { ...ready, type: 1 }, '/type'),
  invalid(
    part,
    'dynamic tool: under another type',
    { ...ready, type: 'other', toolName: 'a' },
    '/type',
  ),
  untagged(part, 'tool part', 'type', ready),
  untagged(part, 'dynamic tool', 'type', { ...ready, toolName: 'a' }),
  valid(part, 'tool part: an empty name', { ...ready, type: 'tool-' }),
  ...objectCases(part, 'tool part', {
    fixed: inState('input-available'),
    required: { toolCallId: 'c' },
    optional: {
      title: 'T',
      toolMetadata: { a: 1 },
      providerExecuted: true,
      callProviderMetadata: providerMetadata,
    },
  }),
  ...objectCases(part, 'dynamic tool', {
    fixed: { type: 'dynamic-tool', ...ready },
    required: { toolName: 'a', toolCallId: 'c' },
    optional: { dynamic: false },
  }),
  ...[true, 0].map(dynamic =>
    invalid(
      part,
      `dynamic tool: dynamic is ${dynamic}`,
      { type: 'dynamic-tool', toolName: 'a', ...ready, dynamic },
      '/dynamic',
    ),
  ),
  ...Object.entries(states).flatMap(([state, shape]) => [
    ...objectCases(part, `${state} tool`, { ...shape, fixed: { ...call, state } }),
    untagged(part, `${state} tool`, 'state', inState(state)),
    valid(part, `dynamic tool: ${state}`, {
      ...inState(state),
      type: 'dynamic-tool',
      toolName: 'a',
    }),
  ]),
  valid(encoding, 'input-streaming tool: text encoding', 'text'),
  invalid(encoding, 'input-streaming tool: an unknown encoding', 'other'),
  ...objectCases(approvalIn('approval-requested'), 'requested approval', {
    required: { id: 'p' },
    optional: {
      descriptor: null,
      requestReason: 'R',
      isAutomatic: true,
      signature: 'S',
      inputSchemaInput: null,
    },
    forbidden: { approved: true, reason: 'R' },
  }),
  ...objectCases(approvalIn('approval-responded'), 'answered approval', {
    required: granted,
    optional: { reason: 'R' },
  }),
  ...objectCases(approvalIn('output-available'), 'granted approval', { required: granted }),
  ...objectCases(approvalIn('output-denied'), 'denied approval', { required: denied }),
  invalid(approvalIn('output-available'), 'output-available tool: denied', denied, '/approved'),
  invalid(approvalIn('output-error'), 'output-error tool: denied', denied, '/approved'),
  invalid(approvalIn('output-denied'), 'output-denied tool: granted', granted, '/approved'),
  invalid(
    approvalIn('output-denied'),
    'denied approval: 0 for false',
    { id: 'p', approved: 0 },
    '/approved',
  ),
];

const listSuite = suitesOf('ui-messages', 'validateUIMessages');
const suite = suitesOf('ui-message', 'validateUIMessage');

export default [
  listSuite('ui-messages', 'Lists of UI messages', lists),
  suite('ui-message', 'The fields of a UI message', messages),
  suite('ui-parts', 'UI parts other than tools', parts),
  suite('ui-tool-parts', 'Tool parts: every state and approval', toolParts),
];
