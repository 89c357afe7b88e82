package dev.muster.comm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.diagnosis.CallSite;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a rank says of its call, for another to compare with its own.
 *
 * @param key what must be the same in both, beside the data
 * @param text the call as a message shows it, with its source line
 */
record Intent(String key, long bytes, long signature, String text) {
  static final int NO_ROOT = -1;

  static Intent of(CallSite site, String call) {
    return of(site, call, NO_ROOT, null, Load.UNKNOWN);
  }

  static Intent of(CallSite site, String call, int root, @Nullable ReduceOp combiner, Load load) {
    String op = combiner instanceof PredefinedOp known ? known.name() : "a user's op";
    StringJoiner arguments = new StringJoiner(" and ", " with ", "").setEmptyValue("");
    if (combiner != null) {
      arguments.add(op);
    }
    if (root != NO_ROOT) {
      arguments.add("root " + root);
    }
    String details = arguments.toString();
    String text =
        (site.call().isEmpty() ? call : site.call())
            + (load.bytes() < 0 ? "" : " of " + load.text())
            + details
            + (site.source().isEmpty() ? "" : " at " + site.source());
    return new Intent(call + details, load.bytes(), load.signature(), text);
  }

  /** The same call, in a form that only starts. */
  Intent started() {
    return new Intent("started " + key, bytes, signature, text);
  }

  boolean matches(Intent other) {
    return key.equals(other.key) && bytes == other.bytes && Load.match(signature, other.signature);
  }

  byte[] encode() {
    return String.join("\n", key, Long.toString(bytes), Long.toString(signature), text)
        .getBytes(UTF_8);
  }

  static Intent decode(byte[] bytes) {
    String[] fields = new String(bytes, UTF_8).split("\n", 4);
    return new Intent(fields[0], Long.parseLong(fields[1]), Long.parseLong(fields[2]), fields[3]);
  }
}
