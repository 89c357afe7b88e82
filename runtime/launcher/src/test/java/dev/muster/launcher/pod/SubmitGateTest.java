package dev.muster.launcher.pod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.pod.SubmitGate.Marker;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubmitGateTest {
  @Test
  void waitEndsWithItsMarkerOrWhenNoCommandComes(@TempDir Path directory) throws Exception {
    SubmitGate gate = new SubmitGate(directory);
    gate.awaitRelease(); // Nobody has come, so nobody will come back.
    gate.set(Marker.STARTED);
    assertThat(gate.await(Marker.STARTED, Duration.ZERO)).isTrue();
    assertThat(gate.await(Marker.RELEASED, Duration.ofMillis(60))).isFalse();
  }

  @Test
  void releaseEndsTheWaitForAStartThatWillNotCome(@TempDir Path directory) throws Exception {
    SubmitGate gate = new SubmitGate(directory);
    gate.set(Marker.RELEASED);
    assertThat(gate.await(Marker.STARTED, Duration.ofDays(1))).isFalse();
  }
}
