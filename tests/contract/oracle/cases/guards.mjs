import { plainParts, tool } from '../lib/ui-samples.mjs';

const dynamic = { type: 'dynamic-tool', toolName: 'b' };
const parts = [
  ...plainParts,
  tool('input-available'),
  tool('output-error'),
  tool('output-error', dynamic),
];
const namedTools = [
  {},
  { type: 'tool-' },
  { type: 'tool-get-tool-list' },
  { type: 'tool-c', toolName: 'd' },
  dynamic,
];

export default [
  {
    file: 'parts/guards.json',
    description: 'The guards that accept each part',
    operation: 'matchingGuards',
    cases: parts.map(input => ({
      description: `guards: ${input.type}${input.toolCallId ? `, ${input.state}` : ''}`,
      input,
    })),
  },
  {
    file: 'parts/tool-names.json',
    description: 'The name of the tool that a part calls',
    operation: 'getToolName',
    cases: namedTools
      .map(fields => tool('input-available', fields))
      .map(input => ({ description: `tool name: ${input.type}`, input })),
  },
];
