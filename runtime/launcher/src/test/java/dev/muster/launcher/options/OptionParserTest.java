package dev.muster.launcher.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.protocol.BindTo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionParserTest {
  private static MpiexecOptions parse(String line) {
    return (MpiexecOptions) OptionParser.parse(List.of(line.split(" ")), Map.of());
  }

  private static List<String> allNames() {
    List<String> names = new ArrayList<>();
    Arrays.stream(Flag.values()).forEach(flag -> names.addAll(flag.names()));
    names.addAll(OtherMpiFlags.IGNORED.keySet());
    names.addAll(OtherMpiFlags.REFUSED.keySet());
    return names;
  }

  @Test
  void optionsEndAtTheProgram() {
    MpiexecOptions options =
        parse("--np=4 -ppn 2 -wdir d -genv A -1 -genv B= -bind-to Core app -n 9");
    assertThat(options.programs())
        .containsExactly(
            new MpiexecOptions.ProgramOptions(
                OptionalInt.of(4),
                Optional.empty(),
                "d",
                Map.of(),
                VariableFilter.ALL,
                List.of("app", "-n", "9")));
    assertThat(options.hosts().ranksPerHost()).hasValue(2);
    assertThat(options.environment()).isEqualTo(Map.of("A", "-1", "B", ""));
    assertThat(options.binding().orElse(BindTo.AUTO)).isEqualTo(BindTo.CORE);
  }

  @Test
  void allAfterTwoDashesIsTheCommand() {
    assertThat(parse("-- -app : --").programs())
        .extracting(MpiexecOptions.ProgramOptions::command)
        .containsExactly(List.of("-app", ":", "--"));
  }

  @Test
  void programsOwnChoiceOfVariablesWinsOverTheJobs() {
    assertThat(parse("a : -envall b : -envexcl C c : -genvlist A,B d").programs())
        .extracting(MpiexecOptions.ProgramOptions::variableFilter)
        .containsExactly(
            new VariableFilter(true, Set.of("A", "B")),
            VariableFilter.ALL,
            new VariableFilter(false, Set.of("C")),
            new VariableFilter(true, Set.of("A", "B")));
  }

  @Test
  void localOnlyMayCarryTheNumberOfRanks() {
    assertThat(parse("-localonly 3 app")).isEqualTo(parse("-localonly -n 3 app"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -n 2                   | No program was given.
          -n                     | -n needs a whole number from 1 to 65536.
          -n 65537 app           | not "65537"
          -n 99999999999 app     | not "99999999999"
          -ppn -1 app            | -ppn needs a whole number from 1 to 4096, not "-1".
          -genv A                | -genv needs a name and a value
          -genv =1 app           | -genv needs a name and a value
          -bind-to board app     | -bind-to needs core or none
          -f x -hosts a app      | Both -hosts and -f
          -hosts a x : -hosts b y | A job has only one -hosts.
          -hosts 3 a b ./app     | -hosts needs as many hosts after its 3, not "./app".
          -genvall=1 app         | -genvall takes no value.
          --mca btl              | --mca needs two values.
          --map-by ppr:2:socket a | counts ranks only for each node
          -s all app             | does not support -s all. Stdin goes to rank 0.
          --map-by seq app       | does not support --map-by seq. For the exact effect, run Open MPI's own
          --map-by numa:span app | does not support --map-by numa:span.
          --map-by slot:PE=0 app | --map-by PE needs a whole number
          --cpu-set 0,1 app      | does not support --cpu-set.
          --output file=log app  | does not support --output file=log.
          -mca orte_rankfile f a | does not support the MCA parameter orte_rankfile.
          -mca orte_abort_on_non_zero_status 0 a | does not support the MCA parameter
          -mca pml=ob1 -n 2 app  | needs a parameter's name, not "pml=ob1"
          –n 2 app               | "–n" begins with a typographic dash.
          - app                  | There is no option -.
          -n 1 a : -n 1          | The options for program 2 are followed by no program.
          -nn 2 app              | There is no option -nn. The nearest is -n.
          -pnn 2 app             | The nearest is -ppn.
          -hsots a app           | The nearest is -hosts.
          --machine-file f app   | The nearest is --machinefile.
          -GENV A 1 app          | The nearest is -genv.
          -prepend app           | The nearest is -prepend-rank.
          --oversubscibe app     | The nearest is --oversubscribe.
          """)
  void mistakeIsNamed(String line, String message) {
    assertThatThrownBy(() -> parse(line))
        .isInstanceOf(DiagnosedException.class)
        .hasMessageContaining(message);
  }

  @Test
  void versionInAJobBeginsWithThatOfTheImagesLauncher(@TempDir Path bin) throws IOException {
    Path mpirun = Files.writeString(bin.resolve("mpirun"), "#!/bin/sh\necho \"Other MPI $1\"\n");
    assertThat(mpirun.toFile().setExecutable(true)).isTrue();
    assertThat(version(Map.of("PATH", "/none:" + bin, "MUSTER_SECRET_FILE", "secret")))
        .startsWith("Other MPI --version\n")
        .contains("mpiexec (Muster)", "in place of " + mpirun);
    assertThat(version(Map.of("PATH", bin.toString()))).startsWith("mpiexec (Muster)");
  }

  private static String version(Map<String, String> environment) {
    return ((ParsedCommandLine.PrintText) OptionParser.parse(List.of("--version"), environment))
        .text();
  }

  @Test
  void docsNameEveryOptionAndHelpNamesNoOther() throws IOException {
    assertThat(allNames()).doesNotHaveDuplicates();
    assertThat(optionsIn(Files.readString(Path.of("../../docs/command-line.md"))))
        .containsAll(allNames());
    assertThat(allNames()).containsAll(optionsIn(HelpText.TEXT));
  }

  private static List<String> optionsIn(String text) {
    return Pattern.compile("[ `]--?(\\w[\\w-]*)")
        .matcher(text)
        .results()
        .map(option -> option.group(1))
        .toList();
  }

  @Provide
  Arbitrary<List<String>> commandLines() {
    List<String> names = allNames();
    names.removeAll(Flag.CONFIG_FILE.names());
    names.removeAll(Flag.TUNE.names());
    Arbitrary<String> option = Arbitraries.of(names).map(name -> "-" + name);
    Arbitrary<String> value =
        Arbitraries.oneOf(
            Arbitraries.of(
                "", ":", "--", "-", "0", "2", "a", "a=b", "ppr:2:node", "ppr::node", ","),
            Arbitraries.strings().ofMaxLength(4));
    return Arbitraries.oneOf(
            option, value, option.flatMap(name -> value.map(text -> name + "=" + text)))
        .list()
        .ofMaxSize(6);
  }

  @Property(seed = "1", tries = 5000)
  void anyWordsGiveAJobATextOrADiagnosis(@ForAll("commandLines") List<String> words) {
    try {
      if (OptionParser.parse(words, Map.of()) instanceof MpiexecOptions options) {
        assertThat(options.programs())
            .isNotEmpty()
            .allMatch(block -> !block.command().getFirst().isEmpty())
            .allMatch(block -> block.ranks().orElse(1) > 0);
      }
    } catch (DiagnosedException refused) {
      assertThat(refused.diagnosis().reason()).isEqualTo("BadUsage");
    }
  }
}
