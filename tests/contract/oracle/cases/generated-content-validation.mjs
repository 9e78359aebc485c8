import { mediaType, providerMetadata, sourceCases } from '../lib/shared-shapes.mjs';
import {
  field,
  firstItem,
  invalid,
  objectCases,
  ROOT,
  unionCases,
  valid,
} from '../lib/validation-cases.mjs';

const part = firstItem(ROOT);
const optional = { providerMetadata };
const ids = { toolCallId: 'c', toolName: 'a' };
const toolCall = { type: 'tool-call', ...ids };
const file = { base64: 'AA==', mediaType };
const request = { type: 'tool-approval-request', approvalId: 'p' };

const cases = [
  valid(ROOT, 'generated content: empty', []),
  invalid(ROOT, 'generated content: a part on its own', toolCall),
  ...unionCases(part, 'generated part', {
    text: { required: { text: 'Hi' }, optional: { citations: [], ...optional } },
    reasoning: { required: { text: '' }, optional },
    custom: { required: { kind: 'acme.note' }, optional },
    file: { required: { file }, optional },
    'reasoning-file': { required: { file }, optional },
    'tool-call': {
      required: ids,
      optional: {
        input: null,
        invalid: true,
        error: null,
        providerExecuted: true,
        dynamic: true,
        title: 'T',
        toolMetadata: { a: 1 },
        ...optional,
      },
    },
    'tool-result': { required: ids, optional: { output: null, preliminary: true } },
    'tool-error': { required: ids, optional: { error: null } },
    'tool-approval-request': {
      required: { approvalId: 'p', toolCall },
      optional: { reason: 'R', isAutomatic: true, signature: 'S' },
    },
    'tool-approval-response': {
      required: { approvalId: 'p', toolCall, approved: false },
      optional: { reason: 'R', providerExecuted: true },
    },
  }),
  ...sourceCases(part, 'generated source'),
  ...objectCases(field(part, { type: 'file' }, 'file'), 'generated file', {
    required: file,
    optional,
  }),
  ...objectCases(field(part, request, 'toolCall'), 'call to approve', {
    fixed: ids,
    required: { type: 'tool-call' },
  }),
  invalid(
    firstItem(field(part, { type: 'text', text: 'Hi' }, 'citations')),
    'generated citation: source is missing',
    {},
    '/source',
  ),
];

export default [
  {
    file: 'validation/generated-content.json',
    description: 'The content that a model call returns',
    schema: 'generated-content',
    sdkHasNoValidator:
      "The verdicts follow the SDK's ContentPart type. toResponseMessages takes every valid input.",
    consumer: 'toResponseMessages',
    cases,
  },
];
