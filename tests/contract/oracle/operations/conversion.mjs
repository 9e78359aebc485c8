import { convertToModelMessages } from 'ai';
import { toResponseMessages } from 'ai/internal';
import { buildConversionOptions, buildTools } from '../lib/hooks.mjs';

export default {
  convertToModelMessages: (messages, options) =>
    convertToModelMessages(messages, buildConversionOptions(options)),
  toResponseMessages: (content, options) =>
    toResponseMessages({ content, tools: buildTools(options.tools) }),
};
