package dev.muster.launcher.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.options.MpiexecOptions.ProgramOptions;
import dev.muster.launcher.options.OptionParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What mpiexec does for the commands and the variables of an MPIJob. */
class WorkerGroupsPlanTest {
  @Test
  void aCountedCommandKeepsItsColonsAndDashes() {
    assertThat(options("-n 1 -argc 3 -a : -- -n 2 -argc 1 : -argc 2 b -argc").programs())
        .extracting(ProgramOptions::command)
        .containsExactly(List.of("-a", ":", "--"), List.of(":"), List.of("b", "-argc"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-argc", "-argc 1", "-argc 0 a", "-argc 3 a b", "-argc x a"})
  void aWrongCountIsRefused(String line) {
    assertThatThrownBy(() -> options(line)).hasMessageContaining("-argc needs");
  }

  @ParameterizedTest
  @CsvSource({
    "app, ",
    "-x MUSTER_DEBUG app, 1",
    "-genvlist MUSTER_DEBUG app, 1",
    "-genv MUSTER_DEBUG 2 app, 2"
  })
  void aVariableThatAGroupSetsIsSentOnlyByName(String line, String sent) {
    Map<String, String> own =
        Map.of(
            "MUSTER_UNSENT_VARIABLES", "A,MUSTER_DEBUG", "MUSTER_DEBUG", "1", "MUSTER_CHECK", "1");

    Map<String, String> common = new RankEnvironment(options(line), own, true, _ -> false).common();

    assertThat(common.get("MUSTER_DEBUG")).isEqualTo(sent);
    assertThat(common).containsKey("MUSTER_CHECK");
  }

  @Test
  void mpiexecRefusesToBeOneOfSeveralRanksOfAnMpiJob() {
    Map<String, String> rank =
        Map.of("MUSTER_ATTEMPT", "1", "MUSTER_AGENT_FD", "5", "PMI_SIZE", "2");

    assertThatThrownBy(() -> NestedJobCheck.check(options("app"), rank))
        .hasMessageContaining("each of its 2 ranks");
    assertThatCode(() -> NestedJobCheck.check(options("-localonly app"), rank))
        .doesNotThrowAnyException();
    for (String absent : rank.keySet()) {
      Map<String, String> other = new HashMap<>(rank);
      other.remove(absent);
      assertThatCode(() -> NestedJobCheck.check(options("app"), other)).doesNotThrowAnyException();
    }
  }

  private static MpiexecOptions options(String line) {
    return (MpiexecOptions) OptionParser.parse(List.of(line.split(" ", -1)), Map.of());
  }
}
