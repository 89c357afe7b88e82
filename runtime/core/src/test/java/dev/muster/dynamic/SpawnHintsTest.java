package dev.muster.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.settings.SpawnRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpawnHintsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2:10:2,7 | 7 | 7",
        "2:10:2,7 | 9 | 8",
        "0:100 | 5 | 5",
        "20:1:-3 | 10 | 8",
        "-5:3, 9 | 8 | 3",
        "3:1000:7 | 999 | 997"
      })
  void softGivesItsLargestNumberUpToMaxprocs(String soft, int maxprocs, int expected) {
    assertThat(new SpawnHints(Map.of("soft", soft)).ranks(maxprocs)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "5:9, no number from 1 to 4",
    "9:5:-2, no number",
    "1:4:0, must be a list",
    "many, must be a list"
  })
  void softThatAllowsNothingIsRefused(String soft, String message) {
    assertThatThrownBy(() -> new SpawnHints(Map.of("soft", soft)).ranks(4))
        .hasMessageContaining(message);
  }

  @Test
  void fileAddsTheKeysThatTheInfoLacks(@TempDir Path directory) throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("keys"), "\uFEFFWdir = /a=b\r\n\r\n# none\r\nhost=one\r\n");
    SpawnHints hints = new SpawnHints(Map.of("file", file.toString(), "host", "two"));

    assertThat(List.of(hints.get("wdir"), hints.get("host"))).containsExactly("/a=b", "two");
    Files.writeString(file, "host=one\nwdir\n");
    assertThatThrownBy(() -> new SpawnHints(Map.of("file", file.toString())))
        .hasMessageStartingWith("line 2 of ");
  }

  @Test
  void onlyAnotherKnownArchitectureIsRefused() {
    String own = System.getProperty("os.arch");
    new SpawnHints(Map.of("arch", own)).checkArchitecture();
    new SpawnHints(Map.of("arch", "linux")).checkArchitecture();

    assertThatThrownBy(
            new SpawnHints(Map.of("arch", own.equals("amd64") ? "arm64" : "x86_64"))
                ::checkArchitecture)
        .hasMessageEndingWith("runs on " + own);
  }

  @Test
  void variablesReachMpiexecAndKeepTheRootsAppnumFromItsChildren() {
    Map<String, String> variables =
        new SpawnHints(Map.of("path", "/a;b,c=d"))
            .variables(Map.of("PATH", "/bin", "MUSTER_APPNUM", "7"));
    SpawnRequest request =
        new SpawnRequest(
            "port", List.of(new SpawnRequest.Program(2, "", "", List.of("x"), variables)));

    assertThat(SpawnRequest.decode(request.encode()).programs().getFirst().variables())
        .isEqualTo(Map.of("PATH", "/a;b,c=d:/bin", "MUSTER_APPNUM", ""));
  }
}
