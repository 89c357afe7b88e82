package dev.muster.launcher.output;

import dev.muster.launcher.protocol.ControlMessage.Output;
import java.io.ByteArrayOutputStream;

/**
 * Keeps reports apart from the ranks' output when both go to stderr. If other output contains the
 * reports' prefix, a backslash goes before the prefix's space. That holds however the output is
 * split into pieces and spread over the streams.
 */
final class ReportLines {
  private static final String PREFIX = "muster-report/1 ";

  private final PrefixMatcher stdout = new PrefixMatcher();
  private final PrefixMatcher stderr = new PrefixMatcher();
  private final PrefixMatcher merged = new PrefixMatcher();

  static Output of(String json) {
    return OutputMerger.line(PREFIX + json);
  }

  Output escape(Output output) {
    PrefixMatcher own = output.stderr() ? stderr : stdout;
    byte[] bytes = output.bytes();
    ByteArrayOutputStream escaped = new ByteArrayOutputStream(0);
    int copied = 0;
    for (int i = 0; i < bytes.length; i++) {
      boolean inOwn = own.endsWith(bytes[i]);
      if (merged.endsWith(bytes[i]) || inOwn) {
        escaped.write(bytes, copied, i - copied);
        escaped.write('\\');
        copied = i;
      }
    }
    if (escaped.size() == 0) {
      return output;
    }
    escaped.write(bytes, copied, bytes.length - copied);
    return new Output(output.rank(), output.stderr(), escaped.toByteArray());
  }

  /** How much of the prefix a stream ends in. The prefix has its first letter only once. */
  private static final class PrefixMatcher {
    private int length;

    /** Takes the stream's next byte, and returns whether that completes the prefix. */
    boolean endsWith(byte next) {
      if (next != PREFIX.charAt(length)) {
        length = next == PREFIX.charAt(0) ? 1 : 0;
        return false;
      }
      length = (length + 1) % PREFIX.length();
      return length == 0;
    }
  }
}
