import aimessages.*;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;

/** What a backend does with the writer, the hooks and screening. Each public method is a check. */
public final class ProtocolChecks {
    private static final ObjectMapper MAPPER = MessageMappers.create();
    private static final JsonNode INPUT = MAPPER.createObjectNode().put("order", 7);
    private static final UIMessage QUESTION = user(new TextUIPart("Hi"));
    private static final ToolInputAvailableChunk CALL = new ToolInputAvailableChunk("refund", INPUT, "c");
    private static final ToolOutputAvailableChunk OUTPUT = new ToolOutputAvailableChunk(INPUT, "c");

    private interface Action {
        void run() throws Exception;
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        ProtocolChecks.class.getMethod(arguments[0]).invoke(null);
    }

    public static void theFinishedMessageIsTheClients() throws IOException {
        var body = new ByteArrayOutputStream();
        UIMessage reply;
        try (var stream = new UIMessageStreamWriter(body, request(QUESTION))) {
            stream.write(CALL);
            stream.write(OUTPUT);
            stream.write(new TextStartChunk("t"));
            stream.write(new TextDeltaChunk("t", "\uD83D"));
            stream.write(new TextDeltaChunk("t", "\uDE00"));
            stream.write(new TextEndChunk("t"));
            reply = stream.finish();
        }
        same(reply, reader(body).readMessage());
        same(false, reply.id().isEmpty());
        same(List.of(new ToolUIPartOutputAvailable("refund", "c", INPUT, INPUT), new StepStartUIPart(),
                new TextUIPart("\uD83D\uDE00").withState(StreamingState.DONE)), reply.parts());
    }

    public static void theRequestDecidesTheId() throws IOException {
        UIMessage earlier = assistant(new TextUIPart("Hello"));
        same("mine", idAfter(request(QUESTION), "mine"));
        same(false, idAfter(request(QUESTION), "u").equals("u"));
        same("a", idAfter(request(QUESTION, earlier), "mine"));
        same("a", idAfter(request(earlier, QUESTION).withMessageId("a"), "mine"));
        same("mine", idAfter(request(QUESTION, earlier).withTrigger(ChatTrigger.REGENERATE_MESSAGE), "mine"));
    }

    public static void aSignedApprovalContinuesItsMessage() throws IOException {
        var approvals = new Approvals("secret");
        var asked = approvals.request(CALL);
        var answered = MessageAccumulator.accumulate(List.of(
                new StartChunk().withMessageId("a"), CALL, asked, new ToolApprovalResponseChunk(asked.approvalId(), true)));
        same(answered.parts(), approvals.verify(request(QUESTION, answered)));
        same(List.of(), approvals.verify(request(answered, QUESTION)));
        var copied = new UIMessage(answered.id(), answered.role(), List.of(answered.parts().get(0), answered.parts().get(0)));
        same(answered.parts(), approvals.verify(request(QUESTION, copied)));
        same("invalid-signature", thrown(RefusedMessageException.class, () -> new Approvals("other").verify(request(answered))).code());
        thrown(IllegalArgumentException.class, () -> new Approvals(""));
        try (var stream = new UIMessageStreamWriter(new ByteArrayOutputStream(), request(QUESTION, answered))) {
            stream.write(OUTPUT);
            same(ToolState.OUTPUT_AVAILABLE, ((AnyToolUIPart) stream.finish().parts().get(0)).state());
        }
    }

    public static void aChunkThatCannotBeSentShowsAsAnError() throws IOException {
        var asked = new ToolApprovalRequestChunk("p", "c");
        List<List<UIMessageChunk>> replies = List.of(
                List.of(new TextDeltaChunk("t", "a")),
                List.of(new DataUIMessageChunk("x", MAPPER.createArrayNode().add(Double.NaN))),
                List.of(new DataUIMessageChunk("x", MAPPER.createObjectNode().put("__proto__", 1))),
                List.of(new StartChunk(), new StartChunk()),
                List.of(new FinishChunk(), new TextStartChunk("t")),
                List.of(OUTPUT),
                List.of(new ToolInputStartChunk("refund", "c"), OUTPUT),
                List.of(CALL, CALL),
                List.of(CALL, OUTPUT, OUTPUT),
                List.of(CALL, asked, OUTPUT),
                List.of(CALL, asked, new ToolOutputDeniedChunk("c")),
                List.of(CALL, OUTPUT.withPreliminary(true), asked));
        for (List<UIMessageChunk> chunks : replies) {
            var body = new ByteArrayOutputStream();
            var stream = new UIMessageStreamWriter(body, request(QUESTION));
            for (UIMessageChunk chunk : chunks.subList(0, chunks.size() - 1)) {
                stream.write(chunk);
            }
            thrown(RefusedChunkException.class, () -> stream.write(chunks.get(chunks.size() - 1)));
            var client = new MessageAccumulator();
            thrown(UIMessageStreamReader.ReplyFailedException.class, () -> reader(body).readInto(client));
            same(client.message(), stream.finish());
        }
    }

    public static void aReplyThatIsCutShortShowsAsAnError() throws IOException {
        var body = new ByteArrayOutputStream();
        try (var stream = new UIMessageStreamWriter(body, request(QUESTION))) {
            stream.write(new TextStartChunk("t"));
        }
        thrown(UIMessageStreamReader.ReplyFailedException.class, () -> reader(body).readMessage());
    }

    public static void aDisconnectKeepsTheReply() throws IOException {
        OutputStream gone = OutputStream.nullOutputStream();
        gone.close();
        try (var stream = new UIMessageStreamWriter(gone, request(QUESTION))) {
            thrown(IOException.class, () -> stream.write(CALL));
            same(List.of(new ToolUIPartInputAvailable("refund", "c", INPUT)), stream.message().parts());
        }
    }

    public static void silenceSendsHeartbeats() throws IOException, InterruptedException {
        var beats = new CountDownLatch(2);
        var body = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                beats.countDown();
            }
        };
        UIMessage reply;
        try (var stream = new UIMessageStreamWriter(body, request(QUESTION), Duration.ofMillis(5))) {
            beats.await();
            reply = stream.finish();
        }
        same(true, body.toString(StandardCharsets.UTF_8).startsWith(": heartbeat\n\n: heartbeat\n\n"));
        same(reply, reader(body).readMessage());
    }

    public static void anUnknownKeyIsNotCopied() {
        var asked = new ToolApprovalRequestChunk("p", "c", null, null, null, null, null, Map.of("providerMetadata", INPUT));
        same(List.of(new ToolUIPartApprovalRequested("refund", "c", INPUT, new RequestedApproval("p"))),
                MessageAccumulator.accumulate(List.of(CALL, asked)).parts());
    }

    public static void aBrokenBodyIsNoReply() {
        for (String text : List.of("", "<html>\n\n", "data: {\"type\":\"start\"}\n\ndata: {\"ty")) {
            var body = new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
            thrown(EOFException.class, () -> new UIMessageStreamReader(body).readMessage());
        }
    }

    public static void hooksChangeOnlyTheirCopy() {
        var chat = List.of(assistant(new DataUIPart("note", INPUT), new ToolUIPartOutputAvailable("refund", "c", INPUT, INPUT)));
        var plain = new ModelMessageConverter();
        var hooked = plain.withTool("refund", (id, input, output) -> new TextToolOutput(id + output.get("order")))
                .withDataParts(part -> Optional.of(new TextPart(part.dataName())));
        var call = new ToolCallPart("c", "refund", INPUT, null, null, Map.of());
        same(List.of(new AssistantModelMessage(List.of(new TextPart("note"), call)), result(new TextToolOutput("c7"))), hooked.convert(chat));
        same(List.of(new AssistantModelMessage(List.of(call)), result(new JsonToolOutput(INPUT))), plain.convert(chat));
    }

    public static void screeningRefusesWhatOnlyTheOperatorMaySend() {
        var metadata = ProviderMetadata.of("p", JSONObject.of("k", INPUT));
        var system = QUESTION.withRole(UIMessageRole.SYSTEM);
        var steering = new SteeringMessageUIPart("s", List.of(new SteeringTextUIPart("").withProviderMetadata(metadata)));
        same("system-message /0/role", screened(system));
        same("passed", screened(system, Screening.Kind.SYSTEM_MESSAGE));
        same("provider-metadata /0/parts/0/providerMetadata", screened(user(new TextUIPart("").withProviderMetadata(metadata))));
        same("passed", screened(assistant(new TextUIPart("").withProviderMetadata(metadata))));
        same("provider-metadata /0/parts/0/parts/0/providerMetadata", screened(assistant(steering)));
        var stored = user(new FileUIPart("image/png", "").withProviderReference(ProviderReference.of("openai", "file-1")));
        same("provider-reference /0/parts/0/providerReference", screened(stored));
        same("passed", screened(stored, Screening.Kind.PROVIDER_REFERENCE));
    }

    private static String screened(UIMessage message, Screening.Kind... allowed) {
        try {
            same(List.of(message), Screening.screen(List.of(message), allowed));
            return "passed";
        } catch (RefusedMessageException refusal) {
            return refusal.code() + " " + refusal.pointer();
        }
    }

    private static String idAfter(ChatRequest request, String wanted) throws IOException {
        var body = new ByteArrayOutputStream();
        try (var stream = new UIMessageStreamWriter(body, request)) {
            stream.write(new StartChunk().withMessageId(wanted));
            same(stream.finish().id(), reader(body).readMessage().id());
            return stream.message().id();
        }
    }

    private static ModelMessage result(ToolResultOutput output) {
        return new ToolModelMessage(ToolContent.of(new ToolResultPart("c", "refund", output)));
    }

    private static UIMessage user(UIMessagePart... parts) {
        return new UIMessage("u", UIMessageRole.USER, List.of(parts));
    }

    private static UIMessage assistant(UIMessagePart... parts) {
        return new UIMessage("a", UIMessageRole.ASSISTANT, List.of(parts));
    }

    private static ChatRequest request(UIMessage... messages) {
        return new ChatRequest("chat", UIMessages.of(messages), null, ChatTrigger.SUBMIT_MESSAGE, null, Map.of());
    }

    private static UIMessageStreamReader reader(ByteArrayOutputStream body) {
        return new UIMessageStreamReader(new ByteArrayInputStream(body.toByteArray()));
    }

    private static <E extends Exception> E thrown(Class<E> type, Action action) {
        try {
            action.run();
        } catch (Exception error) {
            return type.cast(error);
        }
        throw new AssertionError("Expected " + type.getSimpleName());
    }

    private static void same(Object expected, Object found) {
        if (!expected.equals(found)) {
            throw new AssertionError("Expected " + expected + ", found " + found);
        }
    }
}
