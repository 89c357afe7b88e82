package dev.muster.abi.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Describes where a call came from: by its source line if addr2line knows it, or else by its
 * offset.
 */
final class SourceLines {
  /** It is shorter than the two seconds for which a stall report waits for a rank. */
  private static final Duration TIMEOUT = Duration.ofMillis(1500);

  private static final int MAX_CHARS = 200;
  private static final Pattern ANSWER = Pattern.compile("(.+)\n(?:.*/)?([^/]+:[1-9]\\d*).*\n");
  private static final Map<Long, String> CACHE = new ConcurrentHashMap<>();

  private SourceLines() {}

  static String of(long returnAddress) {
    // The return address may belong to the next line. The byte before it is in the call.
    return CACHE.computeIfAbsent(
        returnAddress,
        _ -> Downcalls.locate(returnAddress - 1).map(SourceLines::describe).orElse(""));
  }

  private static String describe(Downcalls.CodeLocation location) {
    String file =
        location.file().isEmpty()
            ? ProcessHandle.current().info().command().orElse("")
            : location.file();
    String offset = "0x" + Long.toHexString(location.offset());
    Matcher answer = ANSWER.matcher(runAddr2line(file, offset));
    String line =
        answer.matches()
            ? answer.group(1) + "(" + answer.group(2) + ")"
            : file.substring(file.lastIndexOf('/') + 1) + "+" + offset;
    return line.substring(Math.max(0, line.length() - MAX_CHARS));
  }

  private static String runAddr2line(String file, String offset) {
    try {
      Process tool =
          new ProcessBuilder("addr2line", "--functions", "--demangle", "--exe=" + file, offset)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try (InputStream answer = tool.getInputStream()) {
        return tool.waitFor(TIMEOUT) ? new String(answer.readAllBytes(), UTF_8) : "";
      } finally {
        tool.destroyForcibly();
      }
    } catch (IOException notInstalled) {
      return "";
    } catch (InterruptedException finalized) {
      Thread.currentThread().interrupt();
      return "";
    }
  }
}
