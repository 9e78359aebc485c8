// Loaded on demand, so that the other operations run without SDK 4 installed.
const sdk4 = () => import('../sdk4/chats.mjs');

export default {
  v4ConvertToCoreMessages: async messages => (await sdk4()).convertToCoreMessages(messages),
  v4GetMessageParts: async message => (await sdk4()).getMessageParts(message),
};
