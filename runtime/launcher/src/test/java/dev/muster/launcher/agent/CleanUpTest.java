package dev.muster.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import dev.muster.settings.ShmNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

public class CleanUpTest extends ProcessFixture {
  /**
   * A rank's script that leaves shared memory and three children that ignore SIGTERM. One child has
   * its own session, and one has no environment. It prints every pid.
   */
  public static final String LEAVE_PROCESSES_AND_SHM =
      """
      init; pmi get_my_kvsname; touch "$MUSTER_SHM_DIR/%s$PMI_RANK"; pmi finalize
      trap '' TERM
      sleep 600 & plain=$!
      setsid sleep 600 & daemon=$!
      env -i sleep 600 & bare=$!
      echo $$ $plain $daemon $bare
      """
          .formatted(ShmNames.prefix("JOB", "").replace("JOB", "${reply##*=}"));

  private Path shm;

  @BeforeEach
  void useOwnSharedMemory() throws Exception {
    shm = Files.createDirectory(directory.resolve("shm"));
    environment.put("MUSTER_SHM_DIR", shm.toString());
  }

  @Test
  void nothingOutlivesAJobThatWentWell() throws Exception {
    assertGone(ranks("-n 2", LEAVE_PROCESSES_AND_SHM).output());
    assertThat(shm).isEmptyDirectory();
  }

  @Test
  void nothingOutlivesAFailedJob() throws Exception {
    StartedProcess run =
        ranks("-n 2", LEAVE_PROCESSES_AND_SHM + "((PMI_RANK)) && wait; read -r; exit 5");
    List<String> pids = run.awaitLines(2);
    assertThat(shm.toFile().list()).hasSize(2);
    run.process().getOutputStream().close();
    assertThat(run.failure(5)).contains("rank 0");
    assertGone(pids);
    assertThat(shm).isEmptyDirectory();
  }

  @Test
  void nothingOutlivesAKilledMpiexec() throws Exception {
    StartedProcess run = ranks("-n 2", LEAVE_PROCESSES_AND_SHM + "wait");
    List<String> pids = run.awaitLines(2);
    assertThat(areGone(pids)).isFalse();
    run.signal("KILL");
    StartedProcess.await(() -> areGone(pids) && shm.toFile().list().length == 0);
  }

  @Test
  void signalsReachEveryRankAndTheirLastOutputIsKept() throws Exception {
    StartedProcess run =
        ranks(
            "-n 2 -genv MUSTER_GRACE_PERIOD 600",
            """
            trap 'echo usr1' USR1; trap 'echo saved; exit 0' TERM
            echo ready; while :; do sleep 0.05; done 2>/dev/null
            """);
    run.awaitLines(2);
    run.signal("USR1");
    run.awaitLines(4);
    run.signal("TERM");
    assertThat(run.failure(143)).isEqualTo("mpiexec: The job was stopped by SIGTERM.\n");
    assertThat(run.lines()).containsExactly("ready", "ready", "usr1", "usr1", "saved", "saved");
  }

  @Test
  void secondSignalCutsTheGracePeriodShort() throws Exception {
    StartedProcess run =
        ranks(
            "-n 1 -genv MUSTER_GRACE_PERIOD 600",
            "trap 'echo $$' TERM; echo $$; while :; do sleep 0.05; done 2>/dev/null");
    run.awaitLines(1);
    run.signal("TERM");
    run.awaitLines(2);
    run.signal("TERM");
    assertThat(run.exitCode()).isEqualTo(143);
    assertGone(run.lines());
  }
}
