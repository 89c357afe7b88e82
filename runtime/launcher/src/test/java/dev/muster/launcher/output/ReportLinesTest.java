package dev.muster.launcher.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.protocol.ControlMessage.Output;
import org.junit.jupiter.api.Test;

class ReportLinesTest {
  private final ReportLines lines = new ReportLines();

  private String escaped(boolean stderr, String text) {
    return new String(lines.escape(new Output(0, stderr, text.getBytes(UTF_8))).bytes(), UTF_8);
  }

  @Test
  void thePrefixIsEscapedWhereverItIsCutAndOnWhicheverStream() {
    String text = "50%\rmmuster-report/1 {} muster-report/1 muster-report/10 \n";
    String expected = text.replace("/1 ", "/1\\ ");
    for (int cut = 0; cut < text.length(); cut++) {
      String head = text.substring(0, cut);
      String tail = text.substring(cut);
      assertThat(escaped(false, head) + escaped(true, tail)).isEqualTo(expected);

      String before = escaped(true, head);
      assertThat(escaped(false, "between\n")).isEqualTo("between\n");
      assertThat(before + escaped(true, tail)).isEqualTo(expected);
    }
  }
}
