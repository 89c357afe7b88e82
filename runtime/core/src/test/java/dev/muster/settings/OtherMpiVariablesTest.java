package dev.muster.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtherMpiVariablesTest {
  private static Map<String, String> environment(String variables) {
    Map<String, String> environment = new HashMap<>();
    for (String variable : variables.split(" ", -1)) {
      String[] parts = variable.split("=", 2);
      environment.put(parts[0], parts[1]);
    }
    return environment;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          I_MPI_FABRICS=shm:dapl                           | [shm, verbs, tcp] | false
          I_MPI_FABRICS=dapl I_MPI_FALLBACK=0              | [shm, verbs, tcp] | false
          I_MPI_FABRICS=shm:dapl FI_PROVIDER=tcp           | [shm, tcp]        | true
          I_MPI_FABRICS=nonsense                           | [shm, verbs, tcp] | false
          I_MPI_FABRICS=SHM:TCP                            | [shm, tcp]        | true
          I_MPI_FABRICS=shm:tcp I_MPI_FALLBACK=enable      | [shm, tcp]        | false
          I_MPI_FABRICS=shm:tcp FI_PROVIDER=verbs          | [shm, tcp]        | true
          I_MPI_FABRICS=shm                                | [shm]             | true
          I_MPI_FABRICS=shm:ofa                            | [shm, verbs, tcp] | false
          I_MPI_FABRICS=shm:ofa I_MPI_FALLBACK=off         | [shm, verbs]      | true
          I_MPI_FABRICS=ofi                                | [verbs, tcp]      | false
          I_MPI_FABRICS=ofi FI_PROVIDER=tcp                | [tcp]             | true
          I_MPI_FABRICS=shm:ofi FI_PROVIDER=verbs;ofi_rxm  | [shm, verbs]      | true
          I_MPI_FABRICS=shm:ofi FI_PROVIDER=^psm3,verbs    | [shm, tcp]        | false
          FI_PROVIDER=mlx                                  | [shm, verbs, tcp] | false
          I_MPI_FABRICS_LIST=tcp,dapl                      | [shm, tcp]        | false
          I_MPI_FABRICS_LIST=dapl,tcp I_MPI_FALLBACK=0     | [shm, verbs, tcp] | false
          I_MPI_FABRICS_LIST=tcp I_MPI_FABRICS=shm:dapl    | [shm, verbs, tcp] | false
          MUSTER_FABRICS=auto I_MPI_FABRICS=shm            | [shm, verbs, tcp] | false
          """)
  void fabricsAreRequiredOrPreferred(String variables, String fabrics, boolean required) {
    Settings settings = Settings.from(environment(variables));
    assertThat(settings.fabrics()).hasToString(fabrics);
    assertThat(settings.fabricsRequired()).isEqualTo(required);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          I_MPI_DEBUG=+2                                        | DEBUG      | 2
          I_MPI_DEBUG=5,host,pid                                | DEBUG      | 5
          I_MPI_DEBUG=5 MUSTER_DEBUG=0                          | DEBUG      | 0
          I_MPI_DEBUG=5 MUSTER_DEBUG=                           | DEBUG      | 5
          I_MPI_DEBUG=yes                                       | DEBUG      | 0
          I_MPI_PORT_RANGE=0:0                                  | PORT_RANGE | ''
          I_MPI_PIN=Off                                         | BIND_TO    | none
          I_MPI_HYDRA_HOST_FILE=/My/$1\\x                       | HOSTFILE   | /My/$1\\x
          I_MPI_HYDRA_IFACE=eth0 FI_PSM3_IFACE=ib1              | IFACE      | ib1
          FI_TCP_IFACE=eth0 FI_VERBS_IFACE=ib0                  | IFACE      | eth0
          FI_TCP_IFACE=eth0 FI_VERBS_IFACE=ib0 FI_PROVIDER=verbs | IFACE     | ib0
          """)
  void variableGivesItsSetting(String variables, Setting setting, String value) {
    assertThat(Settings.value(environment(variables), setting)).isEqualTo(value);
  }

  @Test
  void wrongValueIsTracedToTheVariableThatTheUserSet() {
    assertThatThrownBy(() -> Settings.from(environment("I_MPI_PORT_RANGE=9:1")))
        .hasMessageEndingWith("MUSTER_PORT_RANGE=9:1 comes from I_MPI_PORT_RANGE=9:1.");
  }

  @Test
  void variablesWithNoEffectAreListed() {
    String variables =
        "I_MPI_FABRICS=shm:tcp I_MPI_FALLBACK=1 FI_PROVIDER=verbs I_MPI_ADJUST_BCAST=1 HOME=/"
            + " I_MPI_DEBUG=2 MUSTER_DEBUG=1";
    assertThat(OtherMpiVariables.ignored(environment(variables)))
        .containsExactly("FI_PROVIDER", "I_MPI_ADJUST_BCAST", "I_MPI_DEBUG");
  }

  @Test
  void docsHaveExactlyTheRowsOfTheTable() throws IOException {
    assertThat(Files.readAllLines(Path.of("../../docs/intel-mpi.md")))
        .filteredOn(line -> line.startsWith("| `") && line.contains(" | `MUSTER_"))
        .containsExactlyElementsOf(
            Arrays.stream(OtherMpiRule.values()).map(OtherMpiVariablesTest::row).toList());
  }

  /** What the row says is found by reading its examples. */
  private static String row(OtherMpiRule rule) {
    List<String> examples =
        Pattern.compile("`([^`]+)`")
            .matcher(rule.examples())
            .results()
            .map(example -> example.group(1))
            .toList();
    assertThat(examples).isNotEmpty().allMatch(example -> example.matches(rule.pattern()));
    String given = rule.variables().getFirst() + "=" + examples.getFirst();
    String value = Settings.value(environment(given), rule.setting());
    String effect = "";
    if (rule.setting() == Setting.FABRICS) {
      boolean required = Settings.from(environment(given)).fabricsRequired();
      String fallback = "I_MPI_FALLBACK=" + (required ? 1 : 0);
      String other = Settings.value(environment(given + " " + fallback), rule.setting());
      effect = required ? "Requires" : "Prefers";
      effect += other.equals(value) ? ", always " : "; `%s` with `%s` ".formatted(other, fallback);
    }
    return "| `%s` | %s | `%s=%s` | %s|"
        .formatted(
            String.join("`, `", rule.variables()),
            rule.examples(),
            rule.setting().variable(),
            value,
            effect);
  }
}
