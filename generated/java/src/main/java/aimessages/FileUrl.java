// Generated from the aimessages schemas. Do not edit.
package aimessages;

import java.net.IDN;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's URL, split as a browser splits it. {@code java.net.URI} refuses much that clients send. */
record FileUrl(String scheme, String rest) {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*+):");
    private static final Pattern AUTHORITY = Pattern.compile(
            "/*+(?:[^/?#\\\\@]*+@)*+(\\[[0-9A-Fa-f:.]++]|[^/?#\\\\@:]++)(?::0*([0-9]{0,5}+))?(?:[/?#]|\\z)");
    private static final Pattern HOST = Pattern.compile("\\[.+]|[^\\x00-\\x20#%/:<>?@\\[\\\\\\]^|\\x7f]+");

    /** Returns null for a relative URL. */
    static FileUrl parse(String url) {
        String cleaned = url.trim().replace("\t", "").replace("\n", "").replace("\r", "");
        Matcher scheme = SCHEME.matcher(cleaned);
        return scheme.lookingAt()
                ? new FileUrl(scheme.group(1).toLowerCase(Locale.ROOT), cleaned.substring(scheme.end()))
                : null;
    }

    static RefusedMessageException invalid(String pointer) {
        return new RefusedMessageException(
                pointer, "invalid-url", "The address of an attached file is not valid. Attach the file again.");
    }

    /** Tells whether this is an http or https address whose host or port a browser would refuse. */
    boolean hasInvalidHost() {
        if (!scheme.equals("http") && !scheme.equals("https")) {
            return false;
        }
        // A browser reads a backslash in these as a slash.
        Matcher authority = AUTHORITY.matcher(rest.replace('\\', '/'));
        if (!authority.lookingAt() || authority.group(2) != null && Integer.parseInt("0" + authority.group(2)) > 65535) {
            return true;
        }
        try {
            String host = IDN.toASCII(URLDecoder.decode(authority.group(1).replace("+", "%2B"), StandardCharsets.UTF_8));
            return !HOST.matcher(host).matches();
        } catch (IllegalArgumentException malformed) {
            return true;
        }
    }
}
