package dev.muster.launcher.attempt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Agent;
import dev.muster.launcher.PodLauncher;
import dev.muster.launcher.testing.StartedProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The test is the operator of a job that restarts in place. */
class InPlaceAttemptsTest extends AttemptFixture {
  private static final String RANK =
      """
      trap 'echo saved; exit 0' TERM
      echo attempt $MUSTER_ATTEMPT
      case $MUSTER_ATTEMPT in 1) exit 3 ;; 2|4) sleep 600 & wait ;; esac
      """;

  @Test
  void attemptsFollowTheInstructionsAndOnlyTheJobsEndReleasesTheAgents() throws Exception {
    StartedProcess agent = workers(1, "-D" + Agent.IN_PLACE + "=true").getFirst();
    StartedProcess first = inPlaceLauncher();
    instruct("run 1");
    assertThat(awaitEnd(1)).contains("\"exitCode\":3,", "RankFailed");
    instruct("run 2");
    first.awaitLines(2);
    instruct("stop 2");
    assertThat(awaitEnd(2)).contains("\"exitCode\":143,");
    instruct("stop 3");
    assertThat(awaitEnd(3)).contains("\"exitCode\":143,");
    instruct("run 4");
    first.awaitLines(4);
    first.signal("TERM");
    assertThat(first.exitCode()).isEqualTo(143);
    assertThat(first.lines())
        .containsExactly("attempt 1", "attempt 2", "saved", "attempt 4", "saved");

    instruct("run 5");
    StartedProcess second = inPlaceLauncher();
    assertThat(second.exitCode()).isZero();
    assertThat(second.lines()).containsExactly("attempt 5");
    assertThat(second.stderr()).isEqualTo("mpiexec: attempt 5 starts on 1 worker(s).\n");
    assertThat(agent.exitCode()).isZero();
  }

  @Test
  void aLauncherWhoseReportGetsNoAnswerExitsWithItsAttemptsResult() throws Exception {
    workers(1, "-D" + Agent.IN_PLACE + "=true");
    instruct("run 1");
    StartedProcess launcher = inPlaceLauncher("-Dmuster.answerSeconds=1");
    assertThat(launcher.exitCode()).isEqualTo(3);
    assertThat(launcher.stderr()).contains("has not answered the end of attempt 1");
    assertThat(terminationMessage()).contains("RankFailed");
  }

  private StartedProcess inPlaceLauncher(String... properties) throws IOException {
    List<String> words =
        new ArrayList<>(command(PodLauncher.class, "--", "mpiexec", "-n", "1", "sh", "-c", RANK));
    words.add(
        1, "-D" + InPlaceAttempts.INSTRUCTION_PROPERTY + "=" + directory.resolve("instruction"));
    words.addAll(1, List.of(properties));
    return start(words);
  }

  private void instruct(String text) throws IOException {
    Files.move(
        write("next", text), directory.resolve("instruction"), StandardCopyOption.ATOMIC_MOVE);
  }

  private String awaitEnd(int attempt) throws IOException {
    Path reports = directory.resolve("reports");
    String start = "{\"kind\":\"AttemptEnded\",\"attempt\":" + attempt + ",";
    StartedProcess.await(() -> Files.exists(reports) && Files.readString(reports).contains(start));
    return Files.readAllLines(reports).stream()
        .filter(line -> line.startsWith(start))
        .findFirst()
        .orElseThrow();
  }
}
