import { readdirSync, readFileSync } from 'node:fs';

const STREAMS = new URL('../../../providers/streams/gemini/', import.meta.url);
// In these the SDK makes up ids, which differ from run to run.
const UNREPEATABLE = ['calls-without-ids.jsonl', 'grounding.jsonl'];
const PNG = 'iVBORw0KGgr7//7/+w==';
const UPLOAD = 'https://generativelanguage.googleapis.com/v1beta/files/f1';
const GEMINI_3 = 'gemini-3-pro-preview';
const tools = {
  weather: {
    description: 'The weather',
    inputSchema: {
      type: 'object',
      properties: { city_name: { anyOf: [{ type: 'string' }, { type: 'null' }], default: null } },
      additionalProperties: false,
    },
  },
  clock: { inputSchema: { type: 'object' } },
};

const turn = (role, ...content) => ({ role, content });
const google = options => ({ providerOptions: { google: options } });
const signed = google({ thoughtSignature: '+/+/c2lnbmVk/w==' });
const ask = { role: 'user', content: 'Is it dry?' };
const rules = ['Be brief.', 'Be kind.'].map(content => ({ role: 'system', content }));
const words = (text, more) => ({ type: 'text', text, ...more });
const file = (mediaType, data, more) => ({ type: 'file', mediaType, data, ...more });
const image = file('image/png', { type: 'data', data: PNG });
const uploaded = file('application/pdf', { type: 'reference', reference: { google: UPLOAD } });
const tool = (type, toolCallId, more) => ({ type, toolCallId, toolName: 'weather', ...more });
const json = value => ({ type: 'json', value });
const content = (...value) => ({ type: 'content', value });
const awkwardKeys = { city_name: null, cityName: [null, []], inline_data: { mime_type: '-_' } };
const search = google({
  serverToolCallId: 's1',
  serverToolType: 'GOOGLE_SEARCH_WEB',
  thoughtSignature: 'c2VhcmNo',
});
const code = { toolName: 'code_execution' };

/** Parallel calls, of which the first has `first`, and their results. */
const round = (outputs, first = signed) => [
  ask,
  turn(
    'assistant',
    ...outputs.map((_, n) => tool('tool-call', `c${n}`, { input: {}, ...(n === 0 && first) })),
  ),
  turn('tool', ...outputs.map((output, n) => tool('tool-result', `c${n}`, { output }))),
];

const requests = {
  'system messages': [[...rules, ask]],
  'system messages for Gemma': [[...rules, ask], 'gemma-3-27b-it'],
  'every form of file': [
    [
      turn(
        'user',
        file('image', PNG, google({ mediaResolution: { level: 'MEDIA_RESOLUTION_LOW' } })),
        file('application/pdf', 'https://example.com/a b.pdf'),
        file('application/pdf', 'gs://port/a b.pdf'),
        file('video/mp4', 'https://youtu.be/abc', google({ videoMetadata: { endOffset: '9s' } })),
        file('text', { type: 'text', text: 'Grüße' }),
        uploaded,
      ),
    ],
  ],
  'signed text, reasoning and files': [
    [
      ask,
      turn(
        'assistant',
        { type: 'reasoning', text: 'Hm.', providerOptions: { anthropic: { signature: 'x' } } },
        { type: 'reasoning', text: '', ...signed },
        { ...image, type: 'reasoning-file', ...signed },
        { ...image, ...signed },
        words('', signed),
        words('Yes.', { providerOptions: { vertex: { thoughtSignature: '//79' } } }),
      ),
    ],
  ],
  'keys of tools that look like its own': [
    round([json(awkwardKeys)], { ...signed, input: awkwardKeys }),
  ],
  'an input that is JSON text': [round([json(1)], { ...signed, input: '{"a":1}' })],
  'unsigned calls': [round([json(1), json(2)], {})],
  'unsigned calls before version 3': [round([json(1)], {}), 'gemini-2.5-flash'],
  'every kind of result': [
    round([
      { type: 'text', value: 'Dry' },
      json(null),
      json({ b: [{ $ref: '#/a' }], 1: 1e21 }),
      { type: 'error-text', value: 'Down' },
      { type: 'error-json', value: { code: 5 } },
      { type: 'execution-denied' },
      content(words('One'), image, words('Two'), uploaded),
      content(),
    ]),
  ],
  'an image result before version 3': [round([content(words('Map'), image)]), 'gemini-2.5-flash'],
  'server tools from a Node backend': [
    [
      ask,
      turn(
        'assistant',
        tool('tool-call', 's1', { input: { q_1: 'rain' }, providerExecuted: true, ...search }),
        tool('tool-result', 's1', { output: json({ hit_count: 1 }), ...search }),
        tool('tool-call', 'x1', {
          ...code,
          input: { language: 'PYTHON', code: 'print(1)' },
          providerExecuted: true,
        }),
        tool('tool-result', 'x1', { ...code, output: json({ outcome: 'OUTCOME_OK', output: '1' }) }),
      ),
    ],
  ],
};

const readEvents = name =>
  readFileSync(new URL(name, STREAMS), 'utf8')
    .trim()
    .split('\n')
    .map(line => JSON.parse(line));

export default [
  {
    file: 'providers/gemini-requests.json',
    description: "The bodies that the SDK's Google provider sends.",
    operation: 'providerRequest',
    cases: Object.entries(requests).map(([name, [input, model = GEMINI_3]]) => ({
      description: `Gemini request: ${name}`,
      input,
      options: { provider: 'gemini', model, tools },
    })),
  },
  {
    file: 'providers/gemini-streams.json',
    description: "The replies that the SDK builds from Gemini's events.",
    operation: 'providerStream',
    cases: readdirSync(STREAMS)
      .filter(name => !UNREPEATABLE.includes(name))
      .sort()
      .map(name => ({
        description: `Gemini stream: ${name}`,
        input: readEvents(name),
        options: { provider: 'gemini', model: GEMINI_3, tools },
      })),
  },
];
