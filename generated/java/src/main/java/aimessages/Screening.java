// Generated from the aimessages schemas. Do not edit.
package aimessages;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Refuses what would let a visitor speak as the operator, or name the operator's files. */
public final class Screening {
    /** What is refused unless it is allowed. */
    public enum Kind {
        /** A message with the role {@code system}. */
        SYSTEM_MESSAGE("This chat does not accept system messages."),
        /** A file that is stored at a model provider, and read with the operator's key. */
        PROVIDER_REFERENCE("This chat does not accept files that are stored at a model provider. Attach the file itself."),
        /** Provider metadata in what a user writes. */
        PROVIDER_METADATA("This chat does not accept provider settings in a message."),
        /** A file whose URL is not {@code data:}, {@code http:} or {@code https:}. */
        FILE_URL("This chat accepts a file only as an attachment, or as an http or https address.");

        private final String sentence;

        Kind(String sentence) {
            this.sentence = sentence;
        }
    }

    private record UrlRule(Pattern pattern, String fault) {}

    // The first rule that matches decides.
    private static final List<UrlRule> URL_RULES = List.of(
            // For OpenAI, the SDK sends base64 that begins with "file-" as the id of an uploaded file.
            new UrlRule(Pattern.compile("(?i:data:(?:[^/,][^,]*)?;base64),(?:f|%66)(?:i|%69)(?:l|%6[Cc])(?:e|%65)(?:-|%2[Dd])"), "provider-reference"),
            // After a first slash, a parser would look for a host and resolve the path.
            new UrlRule(Pattern.compile("(?i:data):(?:[^/,][^,]*)?,"), ""),
            // Gemini reads these addresses with the operator's key.
            new UrlRule(Pattern.compile("(?i:https?://(?:[^/\\\\?#]*@)?generativelanguage\\.googleapis\\.com)\\.?(?::(?:[0-5]?[0-9]{0,4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?(?:[/?#]|\\z)"), "provider-reference"),
            // Only a plainly written host is the same host to every parser.
            new UrlRule(Pattern.compile("(?i:https?)://(?:[^/\\\\?#]*@)?(?:(?:[A-Za-z0-9._-]*\\.)?[A-Za-z_][A-Za-z0-9_-]*\\.?|(?:(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\\.){3}(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9]))(?::(?:[0-5]?[0-9]{0,4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?(?:[/?#]|\\z)"), ""),
            // A browser reads these hosts as it does those of the web.
            new UrlRule(Pattern.compile("(?i:ftp|wss?)://(?:[^/\\\\?#]*@)?(?:(?:[A-Za-z0-9._-]*\\.)?[A-Za-z_][A-Za-z0-9_-]*\\.?|(?:(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\\.){3}(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9]))(?::(?:[0-5]?[0-9]{0,4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?(?:[/?#]|\\z)|(?i:file)://(?:(?:(?:[A-Za-z0-9._-]*\\.)?[A-Za-z_][A-Za-z0-9_-]*\\.?|(?:(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])\\.){3}(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])))?/"), "file-url"),
            // These schemes have no other form.
            new UrlRule(Pattern.compile("(?i:data|https?|ftp|wss?|file):"), "invalid-url"),
            // Any other scheme has a plain host, or none.
            new UrlRule(Pattern.compile("[^:]*:(?://(?:(?:[^/\\\\?#]*@)?[A-Za-z0-9._~-]+(?::(?:[0-5]?[0-9]{0,4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?(?:[/?#]|\\z)|/)|/?(?:[^/]|\\z))"), "file-url"));

    private final List<Kind> allowed;

    private Screening(List<Kind> allowed) {
        this.allowed = allowed;
    }

    /**
     * Returns a client's messages unchanged, if they hold no {@link Kind} but those allowed.
     *
     * @throws RefusedMessageException for the first that they hold, or for a file's invalid URL
     */
    public static <T extends List<UIMessage>> T screen(T messages, Kind... allowed) {
        var screening = new Screening(List.of(allowed));
        for (int index = 0; index < messages.size(); index++) {
            UIMessage message = messages.get(index);
            screening.refuseIf(message.role() == UIMessageRole.SYSTEM, Kind.SYSTEM_MESSAGE, "/" + index + "/role");
            screening.parts(message.parts(), "/" + index, message.role() == UIMessageRole.ASSISTANT);
        }
        return messages;
    }

    private void parts(List<?> parts, String parent, boolean isReply) {
        for (int index = 0; index < parts.size(); index++) {
            Object part = parts.get(index);
            String pointer = parent + "/parts/" + index;
            // A reply needs its metadata, such as the signatures of its reasoning, to be sent again.
            refuseIf(!isReply && hasMetadata(part), Kind.PROVIDER_METADATA, pointer + "/providerMetadata");
            if (part instanceof SteeringMessageUIPart steering) {
                parts(steering.parts(), pointer, false);
            } else if (part instanceof FileUIPart file) {
                file(file.url(), file.providerReference() != null, pointer);
            } else if (part instanceof ReasoningFileUIPart file) {
                file(file.url(), file.unknownFields().containsKey("providerReference"), pointer);
            }
        }
    }

    private static boolean hasMetadata(Object part) {
        if (part instanceof FileUIPart file) { // Its tree would copy the attachment.
            Map<String, ?> metadata = file.providerMetadata();
            return metadata != null && !metadata.isEmpty();
        }
        var metadata = Json.tree(part).get("providerMetadata");
        return metadata != null && !(metadata.isObject() && metadata.isEmpty());
    }

    private void file(String written, boolean hasReference, String part) {
        refuseIf(hasReference, Kind.PROVIDER_REFERENCE, part + "/providerReference");
        String pointer = part + "/url";
        FileUrl url = FileUrl.parse(written);
        if (url == null && hasReference) { // Beside a reference, the URL is often a mere placeholder.
            return;
        }
        String fault = url == null ? "invalid-url" : faultOf(url.scheme() + ":" + url.rest());
        if (fault.equals("invalid-url")) {
            throw FileUrl.invalid(pointer);
        }
        refuseIf(fault.equals("provider-reference"), Kind.PROVIDER_REFERENCE, pointer);
        refuseIf(fault.equals("file-url"), Kind.FILE_URL, pointer);
    }

    private static String faultOf(String url) {
        return URL_RULES.stream()
                .filter(rule -> rule.pattern().matcher(url).lookingAt())
                .map(UrlRule::fault)
                .findFirst()
                .orElse("invalid-url");
    }

    private void refuseIf(boolean found, Kind kind, String pointer) {
        if (found && !allowed.contains(kind)) {
            String code = kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
            throw new RefusedMessageException(pointer, code, kind.sentence);
        }
    }
}
