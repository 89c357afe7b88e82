package dev.muster.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.diagnosis.CallSite;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A description of one call, which a rank sends to another to be compared with that one's call.
 *
 * @param key the name, root and operation, which must be equal in both calls
 * @param bytes the size of the data; see {@link DataDescription}
 * @param signature the type signature of the data
 * @param text the call as an error message shows it, with its source line
 */
public record CallDescription(String key, long bytes, long signature, String text) {
  public static final int NO_ROOT = -1;

  public static CallDescription of(CallSite site, String call) {
    return of(site, call, NO_ROOT, null, DataDescription.UNKNOWN);
  }

  public static CallDescription of(
      CallSite site, String call, int root, @Nullable ReduceOp op, DataDescription data) {
    String opName = op instanceof PredefinedOp known ? known.name() : "a user's op";
    StringJoiner arguments = new StringJoiner(" and ", " with ", "").setEmptyValue("");
    if (op != null) {
      arguments.add(opName);
    }
    if (root != NO_ROOT) {
      arguments.add("root " + root);
    }
    String details = arguments.toString();
    String text =
        (site.call().isEmpty() ? call : site.call())
            + (data.bytes() < 0 ? "" : " of " + data.text())
            + details
            + (site.source().isEmpty() ? "" : " at " + site.source());
    return new CallDescription(call + details, data.bytes(), data.signature(), text);
  }

  /** The nonblocking form of the call, which does not match the blocking one. */
  public CallDescription nonblocking() {
    return new CallDescription("started " + key, bytes, signature, text);
  }

  /** The persistent form of the call, which matches neither of the others. */
  public CallDescription persistent() {
    return new CallDescription("persistent " + key, bytes, signature, text);
  }

  boolean matches(CallDescription other) {
    return key.equals(other.key)
        && bytes == other.bytes
        && DataDescription.match(signature, other.signature);
  }

  public byte[] encode() {
    return String.join("\n", key, Long.toString(bytes), Long.toString(signature), text)
        .getBytes(UTF_8);
  }

  static CallDescription decode(byte[] bytes) {
    String[] fields = new String(bytes, UTF_8).split("\n", 4);
    return new CallDescription(
        fields[0], Long.parseLong(fields[1]), Long.parseLong(fields[2]), fields[3]);
  }
}
