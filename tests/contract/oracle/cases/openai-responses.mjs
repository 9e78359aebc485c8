// What the SDK's provider sends to OpenAI's Responses API, with `store` on and off.
const PNG = 'iVBORw0KGgo=';
const PDF = 'JVBERi0xLjc=';
const BREAKPOINT = { promptCacheBreakpoint: { mode: 'explicit' } };

const tagged = (part, openai) => (openai ? { ...part, providerOptions: { openai } } : part);
const text = (value, openai) => tagged({ type: 'text', text: value }, openai);
const reasoning = (value, openai) => tagged({ type: 'reasoning', text: value }, openai);
const file = (mediaType, data, openai) => tagged({ type: 'file', mediaType, data }, openai);
const user = (...content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });

function toolRound(input, output, openai) {
  const call = { toolCallId: 'call_1', toolName: 'weather' };
  return [
    assistant(tagged({ type: 'tool-call', ...call, input }, openai)),
    { role: 'tool', content: [tagged({ type: 'tool-result', ...call, output }, openai)] },
  ];
}

function providerRound(toolCallId, toolName, value) {
  const call = { toolCallId, toolName };
  return [
    { type: 'tool-call', ...call, input: {}, providerExecuted: true },
    { type: 'tool-result', ...call, output: { type: 'json', value } },
  ];
}

const url = 'https://example.com/oslo';
const sunny = { type: 'text', value: 'Sunny' };

const CHATS = {
  'files in every form': [
    user(
      file('image/png', PNG, { imageDetail: 'high' }),
      file('image/png', url),
      file('image/png', 'file-1'),
      file('application/pdf', PDF),
      file('application/pdf', url),
      file('text/csv', { type: 'reference', reference: { openai: 'file-2' } }),
    ),
  ],
  'cache breakpoints': [
    tagged({ role: 'system', content: 'Be brief.' }, BREAKPOINT),
    user(text('Hi', BREAKPOINT), file('image/png', PNG, BREAKPOINT)),
    ...toolRound({}, sunny, BREAKPOINT),
  ],
  'one reasoning item in two parts': [
    assistant(
      reasoning('First', { itemId: 'rs_1' }),
      reasoning('Second', { itemId: 'rs_1', reasoningEncryptedContent: 'sealed' }),
      text('A', { itemId: 'msg_1', phase: 'commentary' }),
      text('B', { itemId: 'msg_1', phase: 'commentary' }),
    ),
  ],
  'reasoning that lacks its id or content': [
    assistant(
      reasoning('', { reasoningEncryptedContent: 'sealed' }),
      reasoning('Open', { itemId: 'rs_1' }),
      reasoning('Foreign'),
    ),
  ],
  'text whose reasoning was pruned': [
    assistant(text('Yes', { itemId: 'msg_1', phase: 'final_answer' })),
  ],
  'arguments that did not parse': toolRound('{"city":', { type: 'error-text', value: 'Bad' }),
  'arguments as JSON text': toolRound('{"city": "Oslo"}', sunny),
  'a call from a program': toolRound({}, sunny, {
    itemId: 'fc_1',
    namespace: 'sky',
    async: true,
    caller: { type: 'program', callerId: 'p_1' },
  }),
  'files in a tool result': toolRound(
    {},
    {
      type: 'content',
      value: [
        file('application/pdf', { type: 'data', data: PDF }),
        file('application/pdf', { type: 'url', url }),
        file('image/png', { type: 'reference', reference: { openai: 'file-1' } }),
        file('text/plain', { type: 'text', text: 'Notes' }),
      ],
    },
  ),
  'web searches': [
    assistant(
      ...providerRound('ws_1', 'web_search', {
        action: { type: 'search', query: 'Oslo' },
        sources: [{ type: 'url', url }],
      }),
      ...providerRound('ws_2', 'web_search', { action: { type: 'openPage', url } }),
      ...providerRound('ws_3', 'web_search', { action: { type: 'findInPage', url, pattern: 'a' } }),
      ...providerRound('ws_4', 'web_search', {}),
    ),
  ],
  'another server-side tool': [assistant(...providerRound('fs_1', 'file_search', { results: [] }))],
  'a compaction': [
    assistant(
      tagged(
        { type: 'custom', kind: 'openai.compaction' },
        { itemId: 'cmp_1', encryptedContent: 'sealed' },
      ),
    ),
  ],
};

export default [
  {
    file: 'providers/openai-responses.json',
    description: "Request bodies for OpenAI's Responses API",
    operation: 'providerRequest',
    cases: Object.entries(CHATS).flatMap(([name, input]) =>
      [true, false].map(store => ({
        description: `Responses, store ${store ? 'on' : 'off'}: ${name}`,
        input,
        options: {
          provider: 'openai_responses',
          model: 'gpt-5',
          providerOptions: { openai: { store } },
        },
      })),
    ),
  },
];
