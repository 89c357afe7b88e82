package dev.muster.launcher.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.testing.JobFixture;
import org.junit.jupiter.api.Test;

class PythonErrorsTest {
  private static final String LOST =
      "RuntimeError: [gloo/transport/tcp/pair.cc:553] Connection closed by peer [10.0.0.2]:37289.";

  private final JobFixture fixture = new JobFixture();

  private static String traceback(String exception) {
    return "Traceback (most recent call last):\n  File \"a.py\", line 4\n    f()\n\n%s\n"
        .formatted(exception);
  }

  private static JobFailure explained(int code, String stderr) {
    PythonErrors errors = new PythonErrors();
    stderr.lines().forEach(line -> errors.read((line + "\n").getBytes(UTF_8)));
    Diagnosis plain = new Diagnosis("RankFailed", "exited with code " + code + ".", "");
    return errors.explain(JobFailure.ofRank(0, "a", code, plain));
  }

  private void prints(int rank, String exception) {
    fixture.from(rank, new ControlMessage.Output(rank, true, traceback(exception).getBytes(UTF_8)));
  }

  private String afterRank0LosesItsPeer() {
    prints(0, LOST);
    fixture.from(0, new ControlMessage.Failed(explained(1, traceback(LOST)), false));
    fixture.from(0, new ControlMessage.Exited(0));
    fixture.pass(1_100);
    fixture.from(1, new ControlMessage.Exited(1));
    return fixture.job.failure().orElseThrow().diagnosis().evidence();
  }

  @Test
  void lastExceptionIsNamedWhateverFollowsIt() {
    String chain = traceback("KeyError: 1") + "\nDuring handling:\n\n" + traceback("a.Bad: batch");
    String stderr =
        chain.replaceAll("(?m)^", "[rank0]: ")
            + "frame #0: c10::Error\n".repeat(200)
            + traceback("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ");
    assertThat(explained(1, stderr).diagnosis())
        .isEqualTo(
            new Diagnosis(
                "UncaughtException",
                "rank 0 on a exited with code 1 after a Python exception: a.Bad: batch",
                ""));
  }

  @Test
  void exceptionIsTheCauseOfTheFinalizeThatOthersWaitedPast() {
    String evidence = "failed: Rank 1 on b has called Finalize, but this rank still waits for it.";
    JobFailure waited = JobFailure.ofRank(0, "a", 1, new Diagnosis("EarlyFinalize", evidence, ""));
    FirstCause cause = new FirstCause(_ -> "b", () -> 0);
    cause.note(new ControlMessage.Output(0, true, traceback("Other").getBytes(UTF_8)), false);
    assertThat(cause.of(waited)).isEqualTo(waited);

    cause.note(new ControlMessage.Output(1, true, traceback("a.Bad").getBytes(UTF_8)), false);
    assertThat(cause.of(waited).diagnosis().evidence())
        .isEqualTo("rank 1 on b raised a Python exception: a.Bad");
  }

  @Test
  void exceptionThatDidNotEndTheRankIsNotNamed() {
    assertThat(explained(3, traceback("OSError")).diagnosis().reason()).isEqualTo("RankFailed");
    assertThat(explained(1, traceback("OSError") + "step\n".repeat(4000)).diagnosis().reason())
        .isEqualTo("RankFailed");
  }

  @Test
  void onlyALostConnectionOfPyTorchsIsAnEffect() {
    assertThat(explained(1, traceback(LOST)).isEffect()).isTrue();
    assertThat(explained(1, traceback("ConnectionResetError: Connection reset by peer")).isEffect())
        .isFalse();
  }

  @Test
  void rankThatHasRaisedButNotExitedIsTheCause() {
    fixture.start();
    prints(1, "ValueError: bad");
    assertThat(afterRank0LosesItsPeer())
        .isEqualTo("rank 1 on b raised a Python exception: ValueError: bad");
  }

  @Test
  void rankThatLeftEarlyIsTheCause() {
    fixture.start();
    fixture.from(1, new ControlMessage.Exited(1));
    assertThat(afterRank0LosesItsPeer())
        .isEqualTo("rank 1 on b exited with code 0 while rank 0 on a still needed it.");
  }

  @Test
  void oldExceptionAndARankThatWeStoppedAreNoCause() {
    fixture.start();
    prints(1, "ValueError: caught");
    fixture.pass(11_000);
    assertThat(afterRank0LosesItsPeer())
        .isEqualTo("rank 0 on a lost its connection to another rank.");
  }
}
