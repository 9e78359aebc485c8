import { convertToModelMessages } from 'ai';
import { toResponseMessages } from 'ai/internal';
import { buildDataPartConverter, buildTools } from '../lib/hooks.mjs';

export default {
  convertToModelMessages: (messages, options) =>
    convertToModelMessages(messages, {
      tools: buildTools(options.tools),
      ignoreIncompleteToolCalls: options.ignoreIncompleteToolCalls,
      convertDataPart: buildDataPartConverter(options.convertDataPart),
    }),
  toResponseMessages: (content, options) =>
    toResponseMessages({ content, tools: buildTools(options.tools) }),
};
