package dev.muster.launcher.options;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.diagnosis.DiagnosedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
  @TempDir Path directory;

  private ParsedCommandLine parse(String text) throws IOException {
    return parse(Files.writeString(directory.resolve("config"), text));
  }

  private static ParsedCommandLine parse(Path file) {
    return OptionParser.parse(List.of("-l", "-configfile", file.toString()), Map.of());
  }

  private static List<String> words(String text) {
    List<String> all = new ArrayList<>();
    ConfigFile.split(
        "f",
        text,
        line -> {
          while (!line.isEmpty()) {
            all.add(line.take());
          }
        });
    return all;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-genv A 1 -n 2 ./a \"x y\" $HOME\n-host h ./b c#d\n",
        "\uFEFF# job\r\n-genv A 1\r\n\r\n-n 2 ./a 'x y' $HOME # first\r\n\t-host h ./b c#d",
        "-genv A 1 -n\u00A02 \\ \n  ./a x\" \"y $HOME :\n-host h ./b c#d\n",
        "-genv A 1 -n 2 ./a 'x y' $HOME : -host h ./b c#d\r"
      })
  void fileMeansWhatItsCommandLineWould(String text) throws IOException {
    List<String> line =
        List.of("-l|-genv|A|1|-n|2|./a|x y|$HOME|:|-host|h|./b|c#d".split("\\|", -1));
    assertThat(parse(text)).isEqualTo(OptionParser.parse(line, Map.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -n two b        | config, line 2: -n needs a whole number
          b it's          | config, line 2: the quote ' is not closed.
          -configfile c   | config, line 2: A job has only one -configfile.
          -n 2            | The options for program 2 are followed by no program.
          """)
  void badLineIsNamed(String line, String message) {
    assertThatThrownBy(() -> parse("a\n" + line)).hasMessageContaining(message);
  }

  @Test
  void fileThatIsNoConfigFileIsRefused() throws IOException {
    Path wide = Files.writeString(directory.resolve("wide"), "a\n", UTF_16);
    Path latin = Files.writeString(directory.resolve("latin"), "# für\na größe\n", ISO_8859_1);
    assertThatThrownBy(() -> parse(wide)).hasMessageContaining("not UTF-16");
    assertThatThrownBy(() -> parse(latin)).hasMessageContainingAll("line 2", "is not UTF-8");
    assertThatThrownBy(() -> parse(Path.of("/dev/zero"))).hasMessageContaining("limit of 1 MiB");
    assertThatThrownBy(() -> parse("# none\n")).hasMessageContaining("names no program");
    assertThatThrownBy(() -> parse("a\n".repeat(4097))).hasMessageContaining("more than 4096");
  }

  @Property(seed = "1")
  void quotedWordsComeBackUnchanged(
      @ForAll @Size(max = 4)
          List<@StringLength(max = 5) @Chars({'a', ' ', '"', '#', '\\', ':', '$'}) String> given) {
    StringBuilder line = new StringBuilder();
    given.forEach(word -> line.append('\'').append(word).append("' "));
    assertThat(words(line.toString())).isEqualTo(given);
  }

  @Property(seed = "1", tries = 3000)
  void anyTextGivesWordsOrADiagnosis(
      @ForAll @StringLength(max = 10) @Chars({'a', ' ', '"', '\'', '#', '\\', '\n', '\r', '\0'})
          String text) {
    try {
      assertThat(words(text)).noneMatch(word -> word.contains("\n") || word.contains("\0"));
    } catch (DiagnosedException refused) {
      assertThat(refused).hasMessageStartingWith("f");
    }
  }
}
