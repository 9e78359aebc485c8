// The SDK's side of core.py.
import { convertToModelMessages, validateUIMessages } from "../sdk.mjs";

const validateAndConvert = async (messages) =>
  convertToModelMessages(await validateUIMessages({ messages }));

export function parsed(text) {
  const messages = JSON.parse(text);
  return () => validateAndConvert(messages);
}

export function bytesToBytes(text) {
  const body = Buffer.from(text);
  return async () => {
    const converted = await validateAndConvert(JSON.parse(body.toString()));
    return Buffer.from(JSON.stringify(converted));
  };
}
