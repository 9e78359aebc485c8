// Generated from the aimessages schemas. Do not edit.
package aimessages;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * Turns UI messages into the messages for a model, as the AI SDK's {@code convertToModelMessages}
 * does, but keeps a file's URL as written. Each option returns a changed copy, so threads may share it.
 */
public final class ModelMessageConverter {
    /** Says what the model sees of a tool's output. */
    @FunctionalInterface
    public interface ToModelOutput {
        /** Returns the result for the model. */
        ToolResultOutput apply(String toolCallId, JsonNode input, JsonNode output);
    }

    private static final ToModelOutput AS_IT_IS = (id, input, output) ->
            Json.isString(output) ? new TextToolOutput(Json.text(output)) : new JsonToolOutput(output);
    private static final ToModelOutput RETIRED = (id, input, output) ->
            new TextToolOutput("Tool output omitted because the tool is no longer available.");

    private final boolean ignoreIncomplete;
    private final Map<String, ToModelOutput> tools;
    private final Function<DataUIPart, Optional<UserContentPart>> dataParts;

    /** Makes a converter with no options set. */
    public ModelMessageConverter() {
        this(false, Map.of(), part -> Optional.empty());
    }

    private ModelMessageConverter(
            boolean ignoreIncomplete,
            Map<String, ToModelOutput> tools,
            Function<DataUIPart, Optional<UserContentPart>> dataParts) {
        this.ignoreIncomplete = ignoreIncomplete;
        this.tools = tools;
        this.dataParts = dataParts;
    }

    /** Converts with no options set. */
    public static ModelMessages convertToModelMessages(List<UIMessage> messages) {
        return new ModelMessageConverter().convert(messages);
    }

    /** Drops the calls that still wait for their input, an approval or their final output. */
    public ModelMessageConverter ignoringIncompleteToolCalls() {
        return new ModelMessageConverter(true, tools, dataParts);
    }

    /** Names a tool that the application has, so that its output is not left out as a retired tool's. */
    public ModelMessageConverter withTool(String name) {
        return withTool(name, AS_IT_IS);
    }

    /** Names a tool, and says what the model sees of its outputs. */
    public ModelMessageConverter withTool(String name, ToModelOutput toModelOutput) {
        Map<String, ToModelOutput> more = new HashMap<>(tools);
        more.put(name, toModelOutput);
        return new ModelMessageConverter(ignoreIncomplete, Map.copyOf(more), dataParts);
    }

    /** Lets the model see data parts. The hook returns a {@link TextPart}, a {@link FilePart} or nothing. */
    public ModelMessageConverter withDataParts(Function<DataUIPart, Optional<UserContentPart>> convertDataPart) {
        return new ModelMessageConverter(ignoreIncomplete, tools, Objects.requireNonNull(convertDataPart));
    }

    /**
     * Converts a chat.
     *
     * @throws RefusedMessageException if a file's URL is not absolute
     */
    public ModelMessages convert(List<UIMessage> messages) {
        int lastQuestion = messages.stream().map(UIMessage::role).toList().lastIndexOf(UIMessageRole.USER);
        List<ModelMessage> converted = new ArrayList<>();
        for (int index = 0; index < messages.size(); index++) {
            List<UIMessagePart> parts = messages.get(index).parts();
            converted.addAll(switch (messages.get(index).role()) {
                case SYSTEM -> List.of(system(parts));
                case USER -> List.of(user(parts, "/" + index));
                case ASSISTANT -> new Reply(index < lastQuestion).convert(parts, "/" + index);
            });
        }
        return new ModelMessages(converted);
    }

    private static ModelMessage system(List<UIMessagePart> parts) {
        var content = new StringBuilder();
        Map<String, JSONObject> options = new LinkedHashMap<>();
        for (UIMessagePart part : parts) {
            if (part instanceof TextUIPart text) {
                content.append(text.text());
                if (text.providerMetadata() != null) {
                    options.putAll(text.providerMetadata());
                }
            }
        }
        return new SystemModelMessage(content.toString())
                .withProviderOptions(options.isEmpty() ? null : new ProviderOptions(options));
    }

    private ModelMessage user(List<?> parts, String pointer) {
        List<UserContentPart> content = new ArrayList<>();
        for (int index = 0; index < parts.size(); index++) {
            Object part = parts.get(index);
            if (part instanceof TextUIPart text) {
                content.add(text(text.text(), text.providerMetadata()));
            } else if (part instanceof SteeringTextUIPart text) {
                content.add(text(text.text(), text.providerMetadata()));
            } else if (part instanceof FileUIPart file) {
                content.add(file(file, pointer + "/parts/" + index));
            } else if (part instanceof DataUIPart data) {
                dataParts.apply(data).ifPresent(content::add);
            }
        }
        return new UserModelMessage(content);
    }

    private static TextPart text(String text, ProviderMetadata metadata) {
        return new TextPart(text).withProviderOptions(options(metadata));
    }

    private static FilePart file(FileUIPart file, String pointer) {
        FileData data = file.providerReference() != null
                ? new FileDataReference(file.providerReference())
                : url(file.url(), pointer);
        return new FilePart(file.mediaType(), data, file.filename(), options(file.providerMetadata()), Map.of());
    }

    private static FileDataUrl url(String written, String pointer) {
        FileUrl url = FileUrl.parse(written);
        if (url == null || url.hasInvalidHost()) {
            throw FileUrl.invalid(pointer + "/url");
        }
        return new FileDataUrl(written);
    }

    private static ProviderOptions options(ProviderMetadata metadata) {
        return metadata == null ? null : new ProviderOptions(metadata);
    }

    /** Cuts an assistant message into steps. Each gives an assistant message and a tool message. */
    private final class Reply {
        private final boolean userHasMovedOn;
        private final List<ModelMessage> converted = new ArrayList<>();
        private final List<AssistantContentPart> content = new ArrayList<>();
        private final List<ToolContentPart> results = new ArrayList<>();

        Reply(boolean userHasMovedOn) {
            this.userHasMovedOn = userHasMovedOn;
        }

        List<ModelMessage> convert(List<UIMessagePart> parts, String pointer) {
            for (int index = 0; index < parts.size(); index++) {
                actionFor(parts.get(index), pointer + "/parts/" + index).run();
            }
            endStep();
            return converted;
        }

        private Runnable actionFor(UIMessagePart part, String pointer) {
            return switch (PartKind.of(part.type())) {
                case TEXT -> () -> add((TextUIPart) part);
                case REASONING -> () -> add((ReasoningUIPart) part);
                case CUSTOM -> () -> add((CustomContentUIPart) part);
                case FILE -> () -> content.add(file((FileUIPart) part, pointer));
                case REASONING_FILE -> () -> add((ReasoningFileUIPart) part, pointer);
                case DATA -> () -> dataParts.apply((DataUIPart) part).ifPresent(this::addData);
                case TOOL, DYNAMIC_TOOL -> () -> add((AnyToolUIPart) part);
                case STEP_START -> this::endStep;
                case STEERING_MESSAGE -> () -> {
                    endStep();
                    converted.add(user(((SteeringMessageUIPart) part).parts(), pointer));
                };
                case SOURCE_URL, SOURCE_DOCUMENT -> () -> {};
            };
        }

        private void endStep() {
            if (!content.isEmpty()) {
                converted.add(new AssistantModelMessage(content));
            }
            if (!results.isEmpty()) {
                converted.add(new ToolModelMessage(new ToolContent(results)));
            }
            content.clear();
            results.clear();
        }

        private void add(TextUIPart part) {
            content.add(text(part.text(), part.providerMetadata()));
        }

        private void add(ReasoningUIPart part) {
            content.add(new ReasoningPart(part.text(), options(part.providerMetadata()), Map.of()));
        }

        private void add(CustomContentUIPart part) {
            content.add(new CustomPart(part.kind(), options(part.providerMetadata()), Map.of()));
        }

        private void add(ReasoningFileUIPart part, String pointer) {
            content.add(new ReasoningFilePart(
                    url(part.url(), pointer), part.mediaType(), options(part.providerMetadata()), Map.of()));
        }

        private void addData(UserContentPart data) {
            if (!(data instanceof AssistantContentPart allowed)) {
                throw new IllegalArgumentException("A data part must convert to a TextPart or a FilePart.");
            }
            content.add(allowed);
        }

        private void add(AnyToolUIPart call) {
            // The tree has the fields of every state under one name.
            ObjectNode part = Json.tree(call);
            if (isDropped(part)) {
                return;
            }
            boolean failed = ToolCalls.isIn(part, ToolState.OUTPUT_ERROR);
            boolean hasResult = failed || ToolCalls.isIn(part, ToolState.OUTPUT_AVAILABLE);
            ProviderOptions ofResult = hasResult && part.has("resultProviderMetadata")
                    ? Codecs.PROVIDER_OPTIONS.read(part.get("resultProviderMetadata"))
                    : null;
            ProviderOptions ofCall = options(call.callProviderMetadata());
            JsonNode input = failed && !part.hasNonNull("input") ? part.get("rawInput") : call.input();
            content.add(new ToolCallPart(call.toolCallId(), call.toolName(), input, call.providerExecuted(),
                    failed && ofCall == null ? ofResult : ofCall, Map.of()));
            if (call.approval() != null) {
                addApproval(call, call.approval());
            }
            boolean byProvider = Boolean.TRUE.equals(call.providerExecuted());
            ToolResultOutput output = outputOf(call, part, byProvider);
            if (output == null) {
                return;
            }
            var result = new ToolResultPart(call.toolCallId(), call.toolName(), output, ofCall, Map.of());
            if (byProvider && hasResult) {
                content.add(ofResult == null ? result : result.withProviderOptions(ofResult));
            } else {
                results.add(result);
            }
        }

        private boolean isDropped(JsonNode part) {
            return switch (Json.text(part, "state")) {
                case ToolState.INPUT_STREAMING -> true;
                case ToolState.INPUT_AVAILABLE -> ignoreIncomplete;
                case ToolState.APPROVAL_REQUESTED -> ignoreIncomplete || userHasMovedOn;
                case ToolState.OUTPUT_AVAILABLE -> ignoreIncomplete && Json.isTrue(part, "preliminary");
                default -> false;
            };
        }

        private void addApproval(AnyToolUIPart call, ToolApproval approval) {
            content.add(new ToolApprovalRequest(approval.id(), call.toolCallId(), approval.requestReason(),
                    approval.isAutomatic(), approval.signature(), approval.inputSchemaInput(), Map.of()));
            if (!(approval instanceof RequestedApproval)) {
                results.add(new ToolApprovalResponse(
                        approval.id(), approval.approved(), approval.reason(), call.providerExecuted(), Map.of()));
            }
        }

        /** Returns null for a call that gives no result. */
        private ToolResultOutput outputOf(AnyToolUIPart call, JsonNode part, boolean byProvider) {
            boolean retired = ToolCalls.isDynamic(part) && part.path("dynamic").isBoolean() && !Json.isTrue(part, "dynamic");
            return switch (Json.text(part, "state")) {
                case ToolState.OUTPUT_AVAILABLE -> Objects.requireNonNull(
                        tools.getOrDefault(call.toolName(), retired ? RETIRED : AS_IT_IS)
                                .apply(call.toolCallId(), call.input(), part.get("output")),
                        "toModelOutput returned null");
                case ToolState.OUTPUT_ERROR -> byProvider
                        ? new ErrorJsonToolOutput(part.get("errorText"))
                        : new ErrorTextToolOutput(Json.text(part, "errorText"));
                case ToolState.OUTPUT_DENIED -> byProvider
                        ? null
                        : new ErrorTextToolOutput(Objects.requireNonNullElse(call.approval().reason(), "Tool call execution denied."));
                case ToolState.APPROVAL_RESPONDED -> call.approval().approved()
                        ? null
                        : new ExecutionDeniedToolOutput().withReason(call.approval().reason());
                default -> null;
            };
        }
    }
}
