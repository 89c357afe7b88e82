package dev.muster.cli.submit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.pod.LogStartLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class LogLinesTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final LogLines lines = new LogLines(out);

  /** Each @N stands for the time of the Nth tenth of a second. */
  private Instant connection(String log) throws IOException {
    Instant since = lines.reconnect();
    lines.write(log.replaceAll("@(\\d)", "2026-01-01T00:00:00.$1Z ").getBytes(ISO_8859_1));
    return since;
  }

  @Test
  void outputKeepsItsBytesAndLosesItsTimes() throws IOException {
    String wide = "x".repeat(200_000);
    connection("@2\u00ff\r\n@1\n@3muster-report/1 {}\n@5" + wide + "\n@6no end");
    lines.finish();
    assertThat(out.toString(ISO_8859_1))
        .isEqualTo("\u00ff\r\n\nmuster-report/1 {}\n" + wide + "\nno end");
  }

  @Test
  void brokenConnectionNeitherRepeatsNorLosesALine() throws IOException {
    connection("@1one\n@2two\n@3thr");
    assertThat(connection("@1one\n@2two\n@3three\n")).isEqualTo("2026-01-01T00:00:00.2Z");
    assertThat(out.toString(ISO_8859_1)).isEqualTo("one\ntwo\nthree\n");
    lines.finish();
    assertThat(lines.hasGap()).isFalse();
  }

  @Test
  void startOfTheLogIsNotedAndIsNoOutput() throws IOException {
    connection("@1a warning of the JVM\n");
    assertThat(lines.hasStart()).isFalse();
    connection("@1a warning of the JVM\n@2" + LogStartLine.LINE + "@3" + LogStartLine.LINE);
    assertThat(lines.hasStart()).isTrue();
    assertThat(out.toString(ISO_8859_1)).isEqualTo("a warning of the JVM\n" + LogStartLine.LINE);
  }

  @Test
  void rotationWhileTheConnectionIsBrokenIsAGap() throws IOException {
    connection("@1one\n");
    connection("@5five\n");
    assertThat(lines.hasGap()).isTrue();
    assertThat(out.toString(ISO_8859_1)).isEqualTo("one\nfive\n");
  }

  @Test
  void emptyLogAfterABrokenConnectionIsAGap() throws IOException {
    connection("@1one\n");
    connection("");
    lines.finish();
    assertThat(lines.hasGap()).isTrue();
  }

  @Test
  void rotationAfterTheLastLineWasReadIsNoGap() throws IOException {
    connection("@1one\n");
    lines.finish();
    connection("");
    lines.finish();
    assertThat(lines.hasGap()).isFalse();
  }
}
