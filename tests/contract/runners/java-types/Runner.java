import aimessages.*;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Answers the contract's requests with the generated code, or times its reading. */
public final class Runner {
    private static final ObjectMapper MAPPER = MessageMappers.create();
    private static final Map<String, Class<?>> ROOTS = Map.of(
            "ui-messages", UIMessages.class,
            "ui-message", UIMessage.class,
            "model-messages", ModelMessages.class,
            "model-message", ModelMessage.class,
            "ui-message-chunk", UIMessageChunk.class,
            "reply-metadata", ReplyMetadata.class,
            "chat-request", ChatRequest.class);
    private static final int WARM_UP_ROUNDS = 50;

    // Keeps the compiler from dropping the work that is timed.
    private static volatile Object lastRead;

    public static void main(String[] arguments) throws IOException {
        byte[] chat = arguments.length == 2 ? Files.readAllBytes(Path.of(arguments[1])) : null;
        // A server runs compiled code, and the JVM compiles only what it has run for a while.
        for (int round = 0; chat != null && round < WARM_UP_ROUNDS; round++) {
            seconds("typed 100", chat);
            seconds("untyped 100", chat);
        }
        var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            Object answer = chat == null ? answer(MAPPER.readTree(line)) : seconds(line, chat);
            System.out.writeBytes(MAPPER.writeValueAsBytes(answer));
            System.out.println();
        }
    }

    private static Map<String, Object> answer(JsonNode request) throws IOException {
        if (request.has("json")) {
            return roundTrip(request);
        }
        try {
            return Map.of("output", operate(request.get("operation").asText(), request.get("input"), request.path("options")));
        } catch (RefusedMessageException refusal) {
            return Map.of("error", refusal.getMessage(), "paths", List.of(refusal.pointer()));
        } catch (RefusedChunkException | IOException refusal) {
            return Map.of("error", refusal.toString());
        }
    }

    private static Object operate(String operation, JsonNode input, JsonNode options) throws IOException {
        var accumulator = new MessageAccumulator(options.has("message") ? read(options.get("message"), UIMessage.class) : null);
        return switch (operation) {
            case "readStream" -> {
                var body = new ByteArrayInputStream(input.asText().getBytes(StandardCharsets.UTF_8));
                new UIMessageStreamReader(body).readInto(accumulator);
                yield messageOf(accumulator);
            }
            case "accumulate" -> {
                for (JsonNode chunk : input) {
                    accumulator.add(read(chunk, UIMessageChunk.class));
                }
                yield messageOf(accumulator);
            }
            case "convertToModelMessages" -> converter(options).convert(messages(input));
            case "signApproval" -> new Approvals(options.get("secret").asText()).sign(
                    input.get("approvalId").asText(),
                    input.get("toolCallId").asText(),
                    input.get("toolName").asText(),
                    MAPPER.readTree(input.get("inputText").asText()));
            case "verifyApprovals" -> new Approvals(options.get("secret").asText())
                    .verify(new ChatRequest("chat", read(input, UIMessages.class))).stream().map(AnyToolUIPart::toolCallId).toList();
            // This is not in the contract, and serves tests/languages/test_screening.py.
            case "screen" -> Screening.screen(messages(input), options.get("allow").valueStream()
                    .map(kind -> Screening.Kind.valueOf(kind.asText().toUpperCase(Locale.ROOT).replace('-', '_')))
                    .toArray(Screening.Kind[]::new));
            default -> throw new UnsupportedOperationException(operation);
        };
    }

    private static Object messageOf(MessageAccumulator accumulator) {
        try {
            return accumulator.message();
        } catch (IllegalStateException noRecordHoldsIt) {
            return accumulator.toJson();
        }
    }

    private static ModelMessageConverter converter(JsonNode options) {
        var converter = new ModelMessageConverter().withDataParts(part -> Optional
                .ofNullable(options.path("convertDataPart").get(part.type()))
                .map(template -> MAPPER.convertValue(fill(template, MAPPER.valueToTree(part)), UserContentPart.class)));
        for (Map.Entry<String, JsonNode> tool : options.path("tools").properties()) {
            JsonNode template = tool.getValue().get("toModelOutput");
            converter = template == null ? converter.withTool(tool.getKey()) : converter.withTool(tool.getKey(), (id, input, output) -> {
                JsonNode argument = MAPPER.valueToTree(Map.of("toolCallId", id, "input", input, "output", output));
                return MAPPER.convertValue(fill(template, argument), ToolResultOutput.class);
            });
        }
        return options.path("ignoreIncompleteToolCalls").asBoolean() ? converter.ignoringIncompleteToolCalls() : converter;
    }

    private static JsonNode fill(JsonNode template, JsonNode argument) {
        if (template.has("$get")) {
            return Objects.requireNonNullElse(argument.get(template.get("$get").asText()), MAPPER.nullNode());
        }
        if (template.isArray()) {
            var items = MAPPER.createArrayNode();
            template.forEach(item -> items.add(fill(item, argument)));
            return items;
        }
        var fields = MAPPER.createObjectNode();
        template.properties().forEach(field -> fields.set(field.getKey(), fill(field.getValue(), argument)));
        return template.isObject() ? fields : template;
    }

    /** The SDK also converts messages that no record can hold. They get filler that converts to nothing. */
    private static List<UIMessage> messages(JsonNode input) throws IOException {
        for (JsonNode message : input) {
            ((ObjectNode) message).putIfAbsent("id", MAPPER.getNodeFactory().textNode(""));
            if (message.get("parts").isEmpty()) {
                ((ArrayNode) message.get("parts")).addObject().put("type", "step-start");
            }
        }
        return List.of(read(input, UIMessage[].class));
    }

    private static <T> T read(JsonNode value, Class<T> type) throws IOException {
        return MAPPER.readValue(value.toString(), type);
    }

    private static Map<String, Object> roundTrip(JsonNode request) throws IOException {
        Class<?> type = ROOTS.get(request.get("schema").textValue());
        Object value;
        try {
            value = MAPPER.readValue(request.get("json").textValue(), type);
        } catch (InvalidMessageException invalid) {
            return Map.of("valid", false, "paths", List.of(invalid.pointer()));
        } catch (JsonProcessingException notJson) {
            return Map.of("valid", false, "paths", List.of(""));
        }
        return Map.of("valid", true, "json", MAPPER.writeValueAsString(value));
    }

    private static double seconds(String request, byte[] chat) throws IOException {
        String[] words = request.split(" ");
        boolean typed = words[0].equals("typed");
        long start = System.nanoTime();
        for (int left = Integer.parseInt(words[1]); left > 0; left--) {
            lastRead = typed ? MAPPER.readValue(chat, UIMessages.class) : MAPPER.readTree(chat);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
