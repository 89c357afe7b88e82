package dev.muster.launcher.attempt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.StartedProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class ScriptSignalTest extends AttemptFixture {
  @Test
  void sigusr1ReachesTheCallsOfAScriptThatItWouldEnd() throws Exception {
    workers(1);
    write("rank", "trap 'echo asked; exit' USR1; echo up; while :; do sleep 0.05; done");
    StartedProcess job = launcher("mpiexec -n 1 sh rank; echo next step");
    job.awaitLines(1);
    job.signal("USR1");
    assertThat(job.exitCode()).isZero();
    assertThat(job.lines()).containsExactly("up", "asked", "next step");
  }

  @Test
  void sigusr1ReachesAScriptThatHasATrap() throws Exception {
    workers(1);
    StartedProcess job = launcher("trap 'echo asked; exit 0' USR1; echo up; sleep 600 & wait");
    job.awaitLines(1);
    job.signal("USR1");
    assertThat(job.output()).containsExactly("up", "asked");
  }
}
