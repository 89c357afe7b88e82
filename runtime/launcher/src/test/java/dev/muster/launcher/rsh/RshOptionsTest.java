package dev.muster.launcher.rsh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.protocol.ControlMessage.RunCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What muster rsh decides before it connects. */
class RshOptionsTest {
  private static final List<HostEntry> HOSTS =
      Hostfile.parse(
          "hosts",
          """
          10.0.0.1:2 name=j-worker-0
          [fd00::2]:3 name=j-worker-1
          10.0.0.3:2 port=20000 name=j-worker-2
          10.0.0.3:2 port=20001 name=j-worker-3
          """);

  private static RshOptions parse(String line) {
    return RshOptions.parse(List.of(line.split(" ")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          h ls -l -n                                 | ls -l -n | true
          -x -o ConnectionAttempts=10 -p 2222 h ls   | ls       | true
          -qnp22 -oBatchMode=yes -l me -tt h ls      | ls       | false
          h -n -i key ls -n                          | ls -n    | false
          -f -- h -n                                 | -n       | false
          -pwdfile key --hostfile hosts h            | ''       | true
          """)
  void optionsAreThoseOfSsh(String line, String command, boolean readsInput) {
    assertThat(parse(line))
        .extracting(
            RshOptions::host, RshOptions::command, RshOptions::readsInput, RshOptions::problem)
        .containsExactly("h", command, readsInput, Optional.empty());
  }

  @Test
  void optionThatWouldNotHaveItsEffectIsAProblem() {
    assertThat(parse("-L 80:a:80 h ls").problem()).hasValue("The option -L is not supported.");
    assertThat(parse("-qN h").problem()).hasValue("The option -qN is not supported.");
    assertThat(parse("-n").problem()).hasValue("No host was given.");
    assertThatThrownBy(() -> parse("h -o")).hasMessageContaining("-o needs a value.");
  }

  @ParameterizedTest
  @CsvSource({
    "J-WORKER-0, j-worker-0",
    "root@j-worker-1.j.default.svc, j-worker-1",
    "10.0.0.1, j-worker-0",
    "10.0.0.1:2, j-worker-0",
    "fd00::2, j-worker-1",
    "[fd00::2]:3, j-worker-1",
    "10.0.0.3:2 port=20001 name=j-worker-3, j-worker-3",
    "j-worker-0.example.com, none"
  })
  void hostIsFoundByWhateverAScriptTakesFromAHostfile(String host, String name) {
    assertThat(Destination.find(Destination.parse(host), HOSTS).map(HostEntry::name).orElse("none"))
        .isEqualTo(name);
  }

  @Test
  void addressOfSeveralWorkersIsRefused() {
    assertThatThrownBy(() -> Destination.find(Destination.parse("10.0.0.3"), HOSTS))
        .hasMessageContaining("j-worker-2, j-worker-3");
  }

  private static RunCommand request(String command, Map<String, String> environment) {
    return LauncherDaemons.request(
        HOSTS.getFirst(), command, environment, "me", () -> Optional.of("10.0.0.9"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "/b/hydra_pmi_proxy" --control-port me:1 -x  | "/b/hydra_pmi_proxy" --control-port 10.0.0.9:1 -x
          hydra_bstrap_proxy --upstream-host me.j -x   | hydra_bstrap_proxy --upstream-host 10.0.0.9 -x
          hydra_bstrap_proxy --upstream-host mesh -x   | hydra_bstrap_proxy --upstream-host mesh -x
          echo --control-port me:1                     | echo --control-port me:1
          """)
  void onlyHydrasNameForThisHostBecomesAnAddress(String command, String sent) {
    assertThat(request(command, Map.of()).command()).isEqualTo(sent);
  }

  @Test
  void openMpiIsToldTheNetworkUnlessTheUserHasChosen() {
    String daemon = "/b/prted --daemonize --prtemca ess_base_vpid 1";
    assertThat(request(daemon, Map.of()).network()).isEqualTo("10.0.0.1");
    assertThat(request(daemon, Map.of("OMPI_MCA_btl_tcp_if_exclude", "lo")).network()).isEmpty();
    assertThat(request("hostname", Map.of()).openMpi()).isFalse();
  }

  @Test
  void otherLaunchersGetTheirHostfilesAndMpiexecOnlyTheUsersVariables() throws IOException {
    Map<String, String> given = Map.of("PATH", "/bin", "HYDRA_LAUNCHER", "fork");
    try (OtherLaunchers others =
        new OtherLaunchers(HOSTS.subList(0, 2), given, new Distribution("/m", ""))) {
      Map<String, String> environment = new HashMap<>(others.environment());
      assertThat(Path.of(environment.get("PRTE_MCA_prte_default_hostfile")))
          .hasContent("j-worker-0 slots=2\nj-worker-1 slots=3\n");
      assertThat(Path.of(environment.get("HYDRA_HOST_FILE")))
          .hasContent("j-worker-0:2\nj-worker-1:3\n");
      environment.put("I_MPI_PERHOST", "7");
      assertThat(OtherLaunchers.removeFrom(environment))
          .containsOnly(
              Map.entry("PATH", "/m/lib/muster/rsh:/bin"),
              Map.entry("HYDRA_LAUNCHER", "fork"),
              Map.entry("I_MPI_PERHOST", "7"),
              Map.entry("MUSTER_WORKERS", "j-worker-0 j-worker-1"));
    }
  }
}
