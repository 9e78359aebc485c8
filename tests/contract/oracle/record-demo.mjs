// Records examples/history.json: the SDK's own chat client talks to `streamText` in this process.
// Only the model is scripted, and every id is counted, so each run writes the same file.
import { writeFileSync } from "node:fs";
import {
  AbstractChat,
  convertToModelMessages,
  createUIMessageStream,
  isStepCount,
  streamText,
  tool,
  toUIMessageStream,
} from "ai";
import { convertArrayToReadableStream, MockLanguageModelV4, mockId } from "ai/test";
import { z } from "zod";
import { chatState } from "./lib/scripted-chat.mjs";

const OUTPUT = new URL("../../../examples/history.json", import.meta.url);
const USAGE = { inputTokens: { total: 0 }, outputTokens: { total: 0 } };

const streamed = (type, id, text, providerMetadata) => [
  { type: `${type}-start`, id, providerMetadata },
  ...text.split(/(?<= )/).map((delta) => ({ type: `${type}-delta`, id, delta })),
  { type: `${type}-end`, id },
];

const call = (toolName, toolCallId, input) => ({
  type: "tool-call",
  toolName,
  toolCallId,
  input: JSON.stringify(input),
});

const step = (reason, ...parts) => ({
  stream: convertArrayToReadableStream([
    ...parts.flat(),
    { type: "finish", finishReason: { unified: reason }, usage: USAGE },
  ]),
});

const model = new MockLanguageModelV4({
  doStream: [
    step(
      "tool-calls",
      streamed("reasoning", "rs_1", "The plan is a day outdoors, so the forecast decides.", {
        openai: { itemId: "rs_1" },
      }),
      call("getWeather", "call_1", { city: "Lisbon", day: "Saturday" }),
    ),
    step(
      "stop",
      {
        type: "source",
        sourceType: "url",
        id: "source_1",
        url: "https://weather.example/lisbon",
        title: "Lisbon forecast",
      },
      {
        type: "source",
        sourceType: "document",
        id: "source_2",
        mediaType: "text/plain",
        title: "Weekend plan",
        filename: "plan.txt",
      },
      streamed("text", "text_1", "Yes: 24 °C and sunny, just right for the castle walk."),
    ),
    step("tool-calls", call("bookTable", "call_2", { guests: 2, time: "20:00" })),
    step("stop", streamed("text", "text_2", "Booked for 20:00. Your reference is LX-204.")),
  ],
});

const toolsWritingTo = (writer) => ({
  getWeather: tool({
    inputSchema: z.object({ city: z.string(), day: z.string() }),
    execute: () => ({ celsius: 24, sky: "sunny" }),
  }),
  bookTable: tool({
    inputSchema: z.object({ guests: z.number(), time: z.string() }),
    execute: ({ time }) => {
      writer.write({ type: "data-calendar", id: "event_1", data: { title: "Dinner", time } });
      return { reference: "LX-204" };
    },
  }),
});

const nextMessageId = mockId({ prefix: "msg" });
const nextServerId = mockId({ prefix: "id" });

// What an application's chat route does.
const respond = ({ messages }) =>
  createUIMessageStream({
    originalMessages: messages,
    generateId: () => `${messages.findLast(({ role }) => role === "user").id}-reply`,
    execute: async ({ writer }) => {
      const tools = toolsWritingTo(writer);
      const { stream } = streamText({
        model,
        tools,
        toolApproval: { bookTable: "user-approval" },
        messages: await convertToModelMessages(messages),
        stopWhen: isStepCount(5),
        _internal: { generateId: nextServerId },
      });
      writer.merge(toUIMessageStream({ stream, tools, sendSources: true }));
    },
  });

const chat = new AbstractChat({
  id: "demo",
  state: chatState(),
  generateId: nextMessageId,
  transport: { sendMessages: async (request) => respond(request) },
});

async function send(message) {
  await chat.sendMessage(message);
  if (chat.error) throw chat.error;
}

const plan = Buffer.from("Saturday: castle walk, then dinner.").toString("base64");
await send({
  text: "Will the weather in Lisbon suit my plan?",
  files: [
    {
      type: "file",
      mediaType: "text/plain",
      filename: "plan.txt",
      url: `data:text/plain;base64,${plan}`,
    },
  ],
});
await send({ text: "Great. Book dinner for two at eight." });
const { approval } = chat.lastMessage.parts.find((part) => part.state === "approval-requested");
await chat.addToolApprovalResponse({ id: approval.id, approved: true });
await send();

writeFileSync(OUTPUT, `${JSON.stringify(chat.messages, null, 2)}\n`);
