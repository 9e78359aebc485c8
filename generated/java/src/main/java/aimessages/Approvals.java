// Generated from the aimessages schemas. Do not edit.
package aimessages;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Signs requests for approval and verifies the answers, so that a client cannot make up an approved
 * call or change its input. The format is the AI SDK's. A client can post a real approval twice,
 * so keep each result under the approval's id. Threads may share it.
 */
public final class Approvals {
    private static final String FORMAT = "ai-sdk-tool-approval-v1";

    private final SecretKeySpec key;

    /** Takes the secret that all of a backend's processes share. It must not be empty. */
    public Approvals(String secret) {
        this(secret == null ? null : utf8(secret));
    }

    /** Takes the secret as bytes. */
    public Approvals(byte[] secret) {
        if (secret == null || secret.length == 0) {
            throw new IllegalArgumentException("The secret must not be null or empty.");
        }
        key = new SecretKeySpec(secret, "HmacSHA256");
    }

    /** Returns a signed request to approve this call, under a new id. Write it after the call. */
    public ToolApprovalRequestChunk request(ToolInputAvailableChunk call) {
        String id = UUID.randomUUID().toString();
        return new ToolApprovalRequestChunk(id, call.toolCallId())
                .withSignature(sign(id, call.toolCallId(), call.toolName(), call.input()));
    }

    /** Returns the signature for a {@link ToolApprovalRequestChunk}. */
    public String sign(String approvalId, String toolCallId, String toolName, JsonNode input) {
        return mac(CanonicalJson.of(List.of(FORMAT, approvalId, toolCallId, toolName, digest(input))));
    }

    /**
     * Returns the approved calls at the end of the posted chat that wait for the backend to run them.
     *
     * @throws RefusedMessageException if any of them lacks the right signature, or its result would
     *     have no place in the reply. Run none then.
     */
    public List<AnyToolUIPart> verify(ChatRequest request) {
        List<UIMessage> chat = UIMessageStreamWriter.messagesOf(request);
        UIMessage message = UIMessageStreamWriter.continuedBy(request);
        int continued = message == null ? -1 : chat.indexOf(message);
        List<AnyToolUIPart> calls = approvedIn(chat, continued);
        // A client can also answer in a message that the chat has left behind.
        return calls.isEmpty() ? approvedIn(chat.subList(0, continued + 1), -1) : calls;
    }

    private List<AnyToolUIPart> approvedIn(List<UIMessage> messages, int continued) {
        for (int index = messages.size() - 1; index >= 0; index--) {
            if (messages.get(index).role() != UIMessageRole.ASSISTANT) {
                break;
            }
            List<UIMessagePart> parts = messages.get(index).parts();
            int end = parts.size();
            while (end > 0 && !isContent(parts.get(end - 1))) {
                end--;
            }
            if (end > 0) {
                return verifyStep(parts.subList(0, end), "/" + index + "/parts/", index == continued);
            }
        }
        return List.of();
    }

    private List<AnyToolUIPart> verifyStep(List<UIMessagePart> parts, String pointer, boolean isContinued) {
        List<AnyToolUIPart> approved = new ArrayList<>();
        for (int index = parts.size() - 1; index >= 0; index--) {
            UIMessagePart part = parts.get(index);
            if (part instanceof StepStartUIPart || part instanceof SteeringMessageUIPart) {
                break;
            }
            if (part instanceof AnyToolUIPart call && waitsToRun(call)) {
                if (!isSigned(call)) {
                    throw new RefusedMessageException(pointer + index + "/approval/signature", "invalid-signature",
                            "This approval could not be verified. Send your request again.");
                }
                if (!isContinued) {
                    throw new RefusedMessageException(pointer + index + "/approval", "misplaced-approval",
                            "This approval is not in the reply that goes on, so its call was not run.");
                }
                // A copy of a signed part is signed too, and must not make the call run twice.
                approved.removeIf(other -> other.toolCallId().equals(call.toolCallId()));
                approved.add(0, call);
            }
        }
        return List.copyOf(approved);
    }

    private static boolean waitsToRun(AnyToolUIPart call) {
        return call.state().equals(ToolState.APPROVAL_RESPONDED)
                && call.approval().approved()
                && !Boolean.TRUE.equals(call.providerExecuted());
    }

    private static boolean isContent(UIMessagePart part) {
        return switch (PartKind.of(part.type())) {
            case TEXT, REASONING, FILE, REASONING_FILE, CUSTOM, STEERING_MESSAGE -> true;
            case TOOL, DYNAMIC_TOOL -> !((AnyToolUIPart) part).state().equals(ToolState.INPUT_STREAMING);
            case STEP_START, DATA, SOURCE_URL, SOURCE_DOCUMENT -> false;
        };
    }

    private boolean isSigned(AnyToolUIPart call) {
        String id = call.approval().id();
        String given = call.approval().signature();
        try {
            // Earlier SDKs signed lines, which say where each name ends only if none has a line break.
            String lines = String.join("\n", id, call.toolCallId(), call.toolName(), digest(call.input()));
            return given != null && (matches(given, sign(id, call.toolCallId(), call.toolName(), call.input()))
                    || !(id + call.toolCallId() + call.toolName()).contains("\n") && matches(given, mac(lines)));
        } catch (IllegalArgumentException cannotBeSigned) {
            return false;
        }
    }

    private static boolean matches(String given, String expected) {
        return MessageDigest.isEqual(utf8(expected), utf8(given));
    }

    private static String digest(JsonNode input) {
        try {
            return base64url(MessageDigest.getInstance("SHA-256").digest(utf8(CanonicalJson.of(input))));
        } catch (GeneralSecurityException unavailable) {
            throw new IllegalStateException(unavailable);
        }
    }

    private String mac(String payload) {
        try {
            Mac mac = Mac.getInstance(key.getAlgorithm());
            mac.init(key);
            return base64url(mac.doFinal(utf8(payload)));
        } catch (GeneralSecurityException unavailable) {
            throw new IllegalStateException(unavailable);
        }
    }

    /** Java would encode a lone surrogate as a question mark, and JavaScript as U+FFFD. */
    private static byte[] utf8(String text) {
        return text.replaceAll("\\p{Cs}", "\uFFFD").getBytes(StandardCharsets.UTF_8);
    }

    private static String base64url(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
