import { convertToModelMessages, generateText } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { buildConversionOptions } from '../lib/hooks.mjs';
import { loadSdk } from '../lib/sdk-versions.mjs';

/** Stands in for the network: a file's content is its URL. `null` leaves the URL to the model. */
const downloader = downloads => async requests =>
  requests.map(({ url }) =>
    downloads && url.protocol !== 'data:' ? { data: Buffer.from(url.href) } : null,
  );

async function promptFor(messages, { downloads }) {
  const model = new MockLanguageModelV4({
    doGenerate: {
      content: [],
      finishReason: { unified: 'stop' },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    },
  });
  await generateText({
    model,
    messages,
    allowSystemInMessages: true,
    experimental_download: downloader(downloads),
  });
  return model.doGenerateCalls[0].prompt;
}

export default {
  /** The prompt that `generateText` gives its model for model messages that arrive as JSON. */
  promptForModelMessages: promptFor,
  /** The same for the SDK's own conversion, which never passes through JSON. */
  async promptForUIMessages(messages, options) {
    const converted = await convertToModelMessages(messages, buildConversionOptions(options));
    return promptFor(converted, options);
  },
  async releaseAcceptsUIMessages(messages, { version }) {
    const { safeValidateUIMessages } = await loadSdk(version);
    return (await safeValidateUIMessages({ messages })).success;
  },
};
