package dev.muster.launcher.hosts;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.diagnosis.DiagnosedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostfileTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\n[fd00::1]:4 port=9 name=w-1\n",
        "\uFEFFa\r\n[fd00::1]:4 port=9 name=w-1",
        "# hosts\r\r  a # first\r\t[fd00::1]:4\tNAME=w-1\u00A0Port=9  \r",
        "a ifhn=10.0.0.1\n[fd00::1] Slots = 4 max_slots=8 port=9 name=w-1 binding=map=0,3\n",
        "a cpu=1\n[fd00::1] max-slots=4 port=9 name=w-1\n"
      })
  void howAFileWasSavedMakesNoDifference(String text) {
    assertThat(Hostfile.parse("f", text))
        .isEqualTo(
            List.of(
                new HostEntry("a", 1, OptionalInt.empty(), "a"),
                new HostEntry("fd00::1", 4, OptionalInt.of(9), "w-1")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a:0          | the slots cannot be "0"
          a:two        | the slots cannot be "two"
          a port=70000 | the port cannot be "70000"
          a:2 slots=3  | a has two numbers of slots
          a user=-v    | the user cannot be "-v"
          a 4          | "4" cannot follow a host
          fd00::1      | IPv6 address in brackets
          -v           | "-v" is not a host
          a;b          | "a;b" is not a host
          """)
  void badLineIsNamed(String line, String message) {
    assertThatThrownBy(() -> Hostfile.parse("f", "good\n" + line))
        .hasMessageStartingWith("f, line 2: ")
        .hasMessageContaining(message);
  }

  @Test
  void entryMayNameItsUserAndInterfaces() {
    assertThat(Hostfile.parse("f", "a:2 user=alice iface=Net1,net2"))
        .containsExactly(new HostEntry("alice@a", 2, OptionalInt.empty(), "a", "Net1,net2"));
  }

  @Test
  void fileThatIsNoHostfileIsRefused(@TempDir Path directory) throws Exception {
    Path wide = Files.writeString(directory.resolve("wide"), "a\n", UTF_16);
    assertThatThrownBy(() -> Hostfile.read(wide.toString())).hasMessageContaining("not UTF-16");
    assertThatThrownBy(() -> Hostfile.read("/dev/zero")).hasMessageContaining("limit of 4 MiB");
    assertThatThrownBy(() -> Hostfile.read("/dev/null")).hasMessageContaining("names no host");
    assertThatThrownBy(() -> Hostfile.parse("f", "a\n".repeat(65_537)))
        .hasMessageContaining("more than 65536 entries");
  }

  @Provide
  Arbitrary<String> texts() {
    String pieces =
        "a|a|1|0|:|[::1]|[|]|-|@| | |\n|\r|#|=|,|\0| slots=| user=| port=| iface=| name=";
    return Arbitraries.of(pieces.split("\\|", -1))
        .list()
        .ofMaxSize(8)
        .map(chosen -> String.join("", chosen));
  }

  @Property(seed = "1", tries = 5000)
  void anyTextGivesHostsOrADiagnosis(@ForAll("texts") String text) {
    try {
      assertThat(Hostfile.parse("f", text))
          .isNotEmpty()
          .allMatch(host -> host.slots() > 0 && !host.address().startsWith("-"));
    } catch (DiagnosedException refused) {
      assertThat(refused).hasMessageStartingWith("f");
    }
  }
}
