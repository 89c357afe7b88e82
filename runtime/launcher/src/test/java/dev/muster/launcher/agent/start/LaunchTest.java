package dev.muster.launcher.agent.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class LaunchTest extends ProcessFixture {
  @Test
  void ranksLearnTheirPlaceEnvironmentAndDirectory() throws Exception {
    Files.createDirectory(directory.resolve("work"));
    environment.put("INHERITED", "yes");
    environment.put("A", "overridden");
    StartedProcess run =
        ranks(
            "-n 2 -wdir work -genv A 1 -genv B=x=y -genv OMP_NUM_THREADS 9",
            "echo $PMI_RANK/$PMI_SIZE $MPI_LOCALRANKID/$MPI_LOCALNRANKS"
                + " $A $B $INHERITED $OMP_NUM_THREADS ${PWD##*/}");
    assertThat(run.output())
        .containsExactlyInAnyOrder("0/2 0/2 1 x=y yes 9 work", "1/2 1/2 1 x=y yes 9 work");
  }

  @Test
  void textArrivesUnchangedUnderTheCLocale() throws Exception {
    StartedProcess run =
        within(
            """
            e=$'\\xc3\\xa9'; mkdir "$e"; cd "$e"
            V=$e "$@" -n 1 -- sh -c 'printf "[%s]" "$V" "${PWD##*/}" "$@"' sh "$e" '' : '$(id) *' @a
            """,
            command(Mpiexec.class));
    assertThat(run.output()).containsExactly("[é][é][é][][:][$(id) *][@a]");
  }

  @Test
  void ranksExchangeValuesThroughPmi() throws Exception {
    StartedProcess run =
        ranks(
            "-n 3",
            """
            init; next=$(((PMI_RANK + 1) % 3))
            for round in a b; do
              pmi put kvsname=x key=k$PMI_RANK value=$round$PMI_RANK; pmi barrier_in
              pmi get kvsname=x key=k$next; got+=" ${reply##*value=}"; pmi barrier_in
            done
            pmi get kvsname=x key=PMI_process_mapping; echo "$PMI_RANK$got ${reply##*value=}"
            pmi finalize
            """);
    assertThat(run.output())
        .containsExactlyInAnyOrder(
            "0 a1 b1 " + mapping(3), "1 a2 b2 " + mapping(3), "2 a0 b0 " + mapping(3));
  }

  private static String mapping(int ranks) {
    return "(vector,(0,1," + Math.min(ranks, Runtime.getRuntime().availableProcessors()) + "))";
  }

  @Test
  void ranksInheritNoDescriptorOrIgnoredSignal() throws Exception {
    StartedProcess run =
        within(
            "trap '' HUP CHLD; exec \"$@\" 7</dev/null",
            script(
                "-n 2",
                """
                grep SigIgn /proc/self/status
                for fd in $(seq 3 300); do
                  [[ ! -e /proc/$$/fd/$fd || $fd = "$PMI_FD" || $fd = "$MUSTER_AGENT_FD" ]] || echo $fd
                done
                """));
    // Signals 32 and 33 are glibc's own, and it leaves them ignored.
    assertThat(run.output()).hasSize(2).allMatch(line -> line.matches("SigIgn:\\s0+[01][08]0{7}"));
  }

  @Test
  void ranksAreBoundWithinTheAllowedCpus() throws Exception {
    int[] cpus = Processes.affinity().stream().limit(2).toArray();
    assumeTrue(cpus.length == 2, "needs two CPUs");
    String show = "grep Cpus_allowed_list /proc/self/status | cut -f2";
    String both = "exec taskset -c " + cpus[0] + "," + cpus[1] + " \"$@\"";
    assertThat(within(both, script("-n 2 -bind-to core", show)).output())
        .containsExactlyInAnyOrder("" + cpus[0], "" + cpus[1]);
    assertThat(within(both, script("-n 2 -bind-to none", show)).output())
        .hasSize(2)
        .allMatch(list -> list.matches(cpus[0] + "[-,]" + cpus[1]));
    String second = "exec taskset -c " + cpus[1] + " \"$@\"";
    assertThat(within(second, script("-n 2 -bind-to core", show)).output())
        .containsExactly("" + cpus[1], "" + cpus[1]);
  }

  @Test
  void manyMoreRanksThanCpusAllRun() throws Exception {
    List<String> ranks = mpiexec("-n", "200", "printenv", "PMI_RANK").output();
    assertThat(ranks).hasSize(200).doesNotHaveDuplicates();
  }
}
