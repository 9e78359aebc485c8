import { mediaType, providerMetadata, url } from '../lib/shared-shapes.mjs';
import {
  field,
  firstItem,
  invalid,
  ROOT,
  suitesOf,
  unionCases,
  valid,
} from '../lib/validation-cases.mjs';

const optional = { providerMetadata };
const id = 'p';
const toolCallId = 'c';
const call = { toolCallId, toolName: 'a' };
const details = { providerExecuted: true, toolMetadata: { a: 1 }, dynamic: true, ...optional };
const titled = { title: 'T', ...details };
const FINISH_REASONS = [
  'stop',
  'length',
  'content-filter',
  'tool-calls',
  'error',
  'interrupted',
  'other',
];

const contentChunks = {
  'text-start': { required: { id }, optional },
  'text-delta': { required: { id, delta: 'Hi' }, optional },
  'text-end': { required: { id }, optional: { citations: [], ...optional } },
  'reasoning-start': { required: { id }, optional },
  'reasoning-delta': { required: { id, delta: 'Hm' }, optional },
  'reasoning-end': { required: { id }, optional },
  custom: { required: { kind: 'acme.note' }, optional },
  'source-url': { required: { sourceId: 's', url }, optional: { title: 'T', ...optional } },
  'source-document': {
    required: { sourceId: 's', mediaType, title: 'T' },
    optional: { filename: 'a', ...optional },
  },
  file: { required: { url, mediaType }, optional },
  'reasoning-file': { required: { url, mediaType }, optional },
  'steering-message': { required: { id, parts: [{ type: 'text', text: 'Stop' }] } },
  'data-note': { required: { data: null }, optional: { id, transient: true } },
};

const toolChunks = {
  'tool-input-start': { required: call, optional: { inputEncoding: 'text', ...titled } },
  'tool-input-delta': { required: { toolCallId, inputTextDelta: '{' } },
  'tool-input-available': { required: { ...call, input: null }, optional: titled },
  'tool-input-error': { required: { ...call, input: null, errorText: 'E' }, optional: titled },
  'tool-approval-request': {
    required: { approvalId: 'p', toolCallId },
    optional: {
      approvalDescriptor: null,
      inputSchemaInput: null,
      reason: 'R',
      isAutomatic: true,
      signature: 'S',
    },
  },
  'tool-approval-response': {
    required: { approvalId: 'p', approved: false },
    optional: { reason: 'R', providerExecuted: true, ...optional },
  },
  'tool-output-available': {
    required: { toolCallId, output: null },
    optional: { preliminary: true, ...details },
  },
  'tool-output-error': { required: { toolCallId, errorText: 'E' }, optional: details },
  'tool-output-denied': { required: { toolCallId } },
};

const controlChunks = {
  start: { optional: { messageId: 'm', messageMetadata: null } },
  finish: { optional: { finishReason: 'stop', messageMetadata: null } },
  abort: { optional: { reason: 'R' } },
  error: { required: { errorText: 'E' } },
  'message-metadata': { required: { messageMetadata: null } },
  'start-step': {},
  'finish-step': {},
  'reset-step': {},
};

const finishReason = field(ROOT, { type: 'finish' }, 'finishReason');
const citation = firstItem(field(ROOT, { type: 'text-end', id }, 'citations'));
const steeringPart = firstItem(field(ROOT, { type: 'steering-message', id }, 'parts'));

const cases = [
  ...unionCases(ROOT, 'chunk', { ...contentChunks, ...toolChunks, ...controlChunks }),
  ...FINISH_REASONS.map(reason => valid(finishReason, `finish reason: ${reason}`, reason)),
  invalid(finishReason, 'finish reason: unknown, which only SDK 5 takes', 'unknown'),
  invalid(finishReason, 'finish reason: null', null),
  valid(ROOT, 'chunk: an unknown key', { type: 'start', trace: 1 }),
  invalid(ROOT, 'data chunk: type is a number', { type: 1, data: null }, '/type'),
  invalid(citation, 'chunk citation: source is missing', {}, '/source'),
  invalid(steeringPart, 'steering chunk: a part of the assistant', { type: 'step-start' }, '/type'),
];

const suite = suitesOf('ui-message-chunk', 'validateUIMessageChunk');

export default [suite('ui-message-chunk', 'The chunks of a UI message stream', cases)];
