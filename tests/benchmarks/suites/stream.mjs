// The SDK's side of stream.py.
import { createUIMessageStream, createUIMessageStreamResponse } from "../sdk.mjs";

export function respond(chunks) {
  return async () => {
    let message;
    const stream = createUIMessageStream({
      // The producer lets the SDK's queue drain now and then, as a model would.
      execute: async ({ writer }) => {
        for (const [index, chunk] of chunks.entries()) {
          writer.write(chunk);
          if (index % 100 === 99) await new Promise(setImmediate);
        }
      },
      onEnd: ({ responseMessage }) => {
        message = responseMessage;
      },
    });
    const body = await createUIMessageStreamResponse({ stream }).text();
    return { message, body };
  };
}
