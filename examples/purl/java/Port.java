import static conform.Adapter.text;
import static conform.Adapter.utf8;

import com.github.packageurl.MalformedPackageURLException;
import com.github.packageurl.PackageURL;
import conform.Adapter.Rejection;
import java.util.Map;
import java.util.StringJoiner;

/** The library packageurl-java. */
final class Port {
  static byte[] solve(String task, byte[] input) throws Exception {
    PackageURL purl;
    try {
      purl = new PackageURL(text(input));
    } catch (MalformedPackageURLException e) {
      throw new Rejection(e.getMessage());
    }
    return switch (task) {
      case "parse" -> utf8(parts(purl) + "\n");
      case "canonical" -> utf8(quote(purl.canonicalize()) + "\n");
      default -> throw new IllegalArgumentException("unknown task: " + task);
    };
  }

  private static String parts(PackageURL purl) {
    return new StringJoiner(",", "{", "}")
        .add("\"type\":" + part(purl.getType()))
        .add("\"namespace\":" + part(purl.getNamespace()))
        .add("\"name\":" + part(purl.getName()))
        .add("\"version\":" + part(purl.getVersion()))
        .add("\"qualifiers\":" + object(purl.getQualifiers()))
        .add("\"subpath\":" + part(purl.getSubpath()))
        .toString();
  }

  private static String part(String value) {
    return value == null || value.isEmpty() ? "null" : quote(value);
  }

  private static String object(Map<String, String> qualifiers) {
    if (qualifiers == null || qualifiers.isEmpty()) {
      return "null";
    }
    StringJoiner members = new StringJoiner(",", "{", "}");
    qualifiers.forEach((key, value) -> members.add(quote(key) + ":" + quote(value)));
    return members.toString();
  }

  /** Makes a JSON string. Surrogates are escaped, so that half a pair shows in the output. */
  private static String quote(String value) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : value.toCharArray()) {
      if (c < ' ' || c == '"' || c == '\\' || Character.isSurrogate(c)) {
        json.append(String.format("\\u%04x", (int) c));
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }
}
