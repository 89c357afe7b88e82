package dev.muster.launcher.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.options.OptionParser;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a command line to a plan. Its agents are listening ones, so no host is looked up. */
class PlannerTest {
  @TempDir Path directory;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void writeFiles() throws IOException {
    Path secret = Files.writeString(directory.resolve("secret"), "s".repeat(32));
    environment.put("MUSTER_SECRET_FILE", secret.toString());
    Files.writeString(directory.resolve("bare"), "a\nb\n");
    Files.writeString(directory.resolve("counts"), "a:2\nb:1\n");
    Files.writeString(directory.resolve("repeats"), "a\na\na\nb\nb\nb\n");
    Files.writeString(directory.resolve("slots"), "a slots=2 max_slots=4\nb slots=2\n");
  }

  /** Words of the form NAME=VALUE at the start are variables, and @ is the files' directory. */
  private Planner.Plan plan(String line) {
    List<String> words = List.of(line.replace("@", directory + "/").split(" +"));
    while (words.getFirst().matches("\\w+=.*")) {
      String[] variable = words.getFirst().split("=", 2);
      environment.put(variable[0], variable[1]);
      words = words.subList(1, words.size());
    }
    MpiexecOptions options = (MpiexecOptions) OptionParser.parse(words, environment);
    Planner.Plan plan = new Planner(options, environment, new Distribution("", "")).plan();
    plan.bootstrap().close();
    return plan;
  }

  /** The first rows are as both Intel MPI 2021.17 and MPICH 5.0 place them. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -hosts a,b -ppn 2 -n 1 x : -n 2 y                    | aab
          -hosts a,b -ppn 2 x : y                              | aabbaabb
          -machinefile @counts x                               | aab
          -machinefile @counts -n 4 x                          | aaba
          I_MPI_PERHOST=1 -machinefile @counts -n 4 x          | aaba
          -f @repeats -ppn 2 -n 4 x                            | aabb
          -host b -n 1 x : -n 1 y                              | bb
          # Intel MPI's forms
          I_MPI_PERHOST=2 I_MPI_HYDRA_HOST_FILE=@bare x        | aabb
          I_MPI_PERHOST=2 -f @bare -perhost 3 x                | aaabbb
          -hosts 2 a 3 b 2 x                                   | aaabb
          -hosts 2 a b x                                       | ab
          -f @slots -rr x                                      | abab
          -host b -n 2 x : -host a -n 1 y : -host b -n 1 z     | bbab
          # Open MPI's forms
          --host a:2,b --oversubscribe -np 5 x                 | aaabb
          -H a:2,b:3 --map-by :OVERSUBSCRIBE -np 8 x           | aaaabbbb
          -H a:4,b:4 --map-by node --rank-by slot -np 5 x      | aaabb
          -H a:3,b:3 --map-by slot --rank-by node -np 4 x      | abaa
          -H a:2,b:2 --mca rmaps_base_mapping_policy node x    | abab
          PRTE_MCA_rmaps_default_mapping_policy=ppr:1:node -f @slots x | ab
          OMPI_MCA_rmaps_base_mapping_policy=node -f @slots --map-by slot x | aabb
          -H localhost,a --nolocal -np 2 x                     | aa
          -H a -H b,b x                                        | abb
          --hostfile=@slots --allow-run-as-root x              | aabb
          --hostfile @slots -N 1 x                             | ab
          --hostfile @slots --map-by node -np 3 x              | aba
          --hostfile @bare --map-by ppr:3:node:PE=2 x          | aaabbb
          --hostfile @slots -map-by slot -mca pml ob1 -c 3 x   | aab
          """)
  void ranksGoWhereOtherLaunchersPutThem(String line, String hosts) {
    JobSpec job = plan(line).job();
    assertThat(
            IntStream.range(0, job.placement().size())
                .mapToObj(job.placement()::hostNameOf)
                .collect(joining()))
        .isEqualTo(hosts);
  }

  @Test
  void firstProgramsDirectoryServesThoseThatNameNone() {
    assertThat(plan("-hosts a -wdir d x : -wdir e y : z").job().apps())
        .extracting(App::directory)
        .containsExactly("d", "e", "d");
  }

  @Test
  void optionWinsOverTheVariableForIt() {
    JobSpec job = plan("I_MPI_PIN=off I_MPI_JOB_TIMEOUT=7 -hosts a x").job();
    assertThat(job.bindTo()).isEqualTo(BindTo.NONE);
    assertThat(job.timeout()).hasValue(Duration.ofSeconds(7));
    job = plan("-hosts a -bind-to core -timeout 0 x").job();
    assertThat(job.bindTo()).isEqualTo(BindTo.CORE);
    assertThat(job.timeout()).isEmpty();
  }

  @Test
  void listeningAgentsGetOnlySettingsAndWhatIsNamed() {
    assertThat(
            plan("A=1 B=2 C=3 I_MPI_DEBUG=+0 I_MPI_ROOT=/x -hosts a -x A -x D=4 -iface ib0 x")
                .job()
                .environment())
        .containsAllEntriesOf(Map.of("A", "1", "D", "4", "I_MPI_DEBUG", "+0"))
        .containsEntry("MUSTER_IFACE", "ib0")
        .doesNotContainKeys("B", "C", "I_MPI_ROOT", "MUSTER_DEBUG");
  }

  @Test
  void openMpisParametersReachItsLibraryAndNotThoseOfItsLauncher() throws IOException {
    Files.writeString(
        directory.resolve("tune"), "# tuned\r\ncoll = ^hcoll\r\n-x T=1 --mca osc sm\r\n");
    String line =
        "NCCL_A=1 NCCL_B=2 E=3 OTHER=4 OMPI_MCA_mtl=^ofi PATH=/bin -H a -mca pml ob1 --gmca btl ^openib"
            + " --pmixmca gds hash -mca plm_rsh_no_tree_spawn 1 --prtemca oob tcp --tune @tune"
            + " --mca mca_base_env_list E;F=5 -x NCCL_* --prefix /ompi x";
    assertThat(plan(line).job().environment())
        .containsAllEntriesOf(
            Map.of(
                "OMPI_MCA_pml", "ob1",
                "OMPI_MCA_btl", "^openib",
                "OMPI_MCA_mtl", "^ofi",
                "OMPI_MCA_coll", "^hcoll",
                "OMPI_MCA_osc", "sm",
                "PMIX_MCA_gds", "hash",
                "PATH", "/ompi/bin:/bin",
                "LD_LIBRARY_PATH", "/ompi/lib"))
        .containsAllEntriesOf(Map.of("NCCL_A", "1", "NCCL_B", "2", "E", "3", "F", "5", "T", "1"))
        .doesNotContainKeys("OTHER", "OMPI_MCA_plm_rsh_no_tree_spawn", "OMPI_MCA_oob");
  }

  @Test
  void laterProgramsVariableIsItsOwn() {
    JobSpec job = plan("-H a -x A=1 x : -x A=2 y").job();
    assertThat(job.environment()).containsEntry("A", "1");
    assertThat(job.apps()).extracting(App::environment).containsExactly(Map.of(), Map.of("A", "2"));
  }

  @Test
  void bindingIsCarriedOutOrWarnedOf() {
    assertThat(plan("-H a --map-by slot:PE=3 --report-bindings x").job().bindTo())
        .isEqualTo(new BindTo(BindTo.Unit.CORE, 3, true));
    assertThat(plan("-H a --map-by node:PE=2:HWTCPUS x").job().bindTo())
        .isEqualTo(new BindTo(BindTo.Unit.HWTHREAD, 2, false));
    assertThat(plan("-H a --map-by socket --bind-to numa x").notes())
        .singleElement()
        .asString()
        .contains("warning: For --map-by socket and --bind-to numa,", "by its full path");
    assertThat(plan("-H a --map-by socket --bind-to none x").notes()).isEmpty();
  }

  @Test
  void hostsThatAJobsLauncherNamesAreFoundInTheJobsHostfile() throws IOException {
    Files.writeString(
        directory.resolve("job"),
        "10.0.0.1:4 port=20000 name=j-worker-0\n10.0.0.1:4 port=20001 name=j-worker-1\n");
    assertThat(
            plan("MUSTER_HOSTFILE=@job -H j-worker-1.j.default.svc:2,J-worker-0,j-worker-0.example.com x")
                .job()
                .placement()
                .hosts())
        .extracting(host -> host.entry().endpoint() + " " + host.ranks())
        .containsExactly(
            "10.0.0.1:20001 [0, 1]", "10.0.0.1:20000 [2]", "j-worker-0.example.com:8680 [3]");
  }

  @Test
  void debugListsWhatIsMappedAndWhatIsIgnored() {
    String line = "I_MPI_PIN_DOMAIN=omp -hosts a,b -ppn 2 -n 5 --mca routed direct x";
    assertThat(plan(line).notes()).isEmpty();
    assertThat(plan("I_MPI_DEBUG=+2 " + line).notes())
        .containsExactly(
            "MUSTER_DEBUG=2 comes from I_MPI_DEBUG=+2.",
            "Muster ignores these variables: I_MPI_PIN_DOMAIN",
            "Muster ignores these options: --mca routed direct");
    assertThat(plan("-v -hosts a,b -ppn 2 -n 5 x").notes())
        .contains("Ranks on a: 0-1,4", "Ranks on b: 2-3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -hosts a -n 65536 x : -n 1 y                 | The programs have 65537 ranks
          -H a:2 --nooversubscribe -n 3 x              | 3 ranks for 2 slots
          I_MPI_PERHOST=many -hosts a x                | comes from I_MPI_PERHOST=many.
          I_MPI_HYDRA_HOST_FILE=@none x                | comes from I_MPI_HYDRA_HOST_FILE=
          -hosts a x : -env MUSTER_DEBUG loud y        | MUSTER_DEBUG cannot be "loud"
          -hosts a x : -env MUSTER_SHM_DIR /tmp y      | Give it with -genv
          """)
  void jobThatCannotRunIsRefused(String line, String message) {
    assertThatThrownBy(() -> plan(line)).hasMessageContaining(message);
  }

  @Test
  void commandsThatWouldNotFitInAFrameAreRefused() {
    environment.put("LONG", "x".repeat(100_000));
    assertThatThrownBy(() -> plan("-hosts a -n 1 x" + " : -envlist LONG y".repeat(50)))
        .hasMessageContaining("limit of 4 MiB");
  }
}
