// What the SDK builds from a stream's chunks.
import { createUIMessageStream, parsePartialJson } from 'ai';

/** A client keeps its id at a `start` that has none. The server would put in the first id. */
function withIds(chunks, message) {
  let messageId = message?.role === 'assistant' ? message.id : '';
  return chunks.map(chunk => {
    if (chunk.type !== 'start') return chunk;
    messageId = chunk.messageId ?? messageId;
    return { ...chunk, messageId };
  });
}

/** The message that `onEnd` gets. Throws if a chunk is out of order. */
async function accumulate(chunks, { message }) {
  let built;
  const stream = createUIMessageStream({
    originalMessages: message ? [message] : [],
    generateId: () => '',
    execute: ({ writer }) => withIds(chunks, message).forEach(chunk => writer.write(chunk)),
    onEnd: ({ responseMessage }) => {
      built = responseMessage;
    },
  });
  await stream.pipeTo(new WritableStream());
  return built;
}

export default {
  accumulate,
  /** For each text, `{value}`, or `{}` if there is no value yet. */
  parsePartialJson: texts =>
    Promise.all(texts.map(async text => ({ value: (await parsePartialJson(text)).value }))),
};
