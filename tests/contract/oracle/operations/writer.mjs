import {
  parseJsonEventStream,
  readUIMessageStream,
  UI_MESSAGE_STREAM_HEADERS,
  uiMessageChunkSchema,
  validateUIMessages,
} from 'ai';

async function parseChunks(body) {
  const events = parseJsonEventStream({
    stream: new Response(body).body,
    schema: uiMessageChunkSchema,
  });
  const chunks = [];
  for await (const event of events) {
    if (!event.success) throw event.error;
    chunks.push(event.value);
  }
  return chunks;
}

export default {
  sseHeaders: () => UI_MESSAGE_STREAM_HEADERS,

  parseSseBody: parseChunks,

  /** The message that a body builds. Throws unless the next request could send it back. */
  async readValidReply(body, { message }) {
    const stream = ReadableStream.from(await parseChunks(body));
    let reply;
    for await (const snapshot of readUIMessageStream({ stream, message, terminateOnError: true })) {
      reply = snapshot;
    }
    await validateUIMessages({ messages: [reply] });
    return reply;
  },
};
