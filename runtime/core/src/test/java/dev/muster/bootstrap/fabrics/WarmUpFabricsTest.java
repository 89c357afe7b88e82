package dev.muster.bootstrap.fabrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.fabric.Loopback;
import dev.muster.memory.Cursor;
import dev.muster.settings.Settings;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WarmUpFabricsTest {
  private interface Check {
    void run(WarmUpFabrics fabrics) throws Exception;
  }

  /** Runs a check on rank 1, while rank 0 has its fabrics open and idle. */
  private static TestJob run(Layout layout, Check check) {
    TestJob job = new TestJob(2, layout);
    job.runLaunches(
        launch -> {
          Settings settings = Settings.from(launch.environment());
          try (FabricSelector selector = FabricSelector.connect(launch, settings, 0)) {
            launch.pmi().barrier();
            if (launch.pmi().rank() == 1) {
              check.run(new WarmUpFabrics(selector, settings, 1));
            }
            launch.pmi().barrier();
          }
        });
    return job;
  }

  @Test
  void jobOnOneHostMakesNoConnection() {
    run(Layout.SHM, fabrics -> assertThat(fabrics.openTcp()).isNull());
  }

  @Test
  void frameComesBackFromTheRankItselfAndNoSocketIsLeft() {
    TestJob job =
        run(
            Layout.TCP,
            fabrics -> {
              Set<Path> before = sockets();
              Set<Path> opened;
              try (Loopback loopback = fabrics.openTcp()) {
                assertThat(sendAndReceive(loopback)).containsExactly(1L, 5L, 6L, 7L);
                opened = sockets();
              }
              opened.removeAll(before);
              assertThat(opened).isNotEmpty();
              while (sockets().stream().anyMatch(opened::contains)) {
                Thread.sleep(1);
              }
            });
    assertThat(job.reports).isEmpty();
  }

  private static List<Long> sendAndReceive(Loopback loopback) {
    List<Long> seen = new ArrayList<>();
    FrameSink sink =
        new FrameSink() {
          @Override
          public Cursor begin(int peer, long word0, long word1, long word2, long length) {
            seen.addAll(List.of((long) peer, word0, word1, word2));
            return new Cursor();
          }

          @Override
          public void end(int peer) {}
        };
    assertThat(loopback.link().send(5, 6, 7, new Cursor())).isEqualTo(Link.Outcome.SENT);
    while (seen.isEmpty()) {
      loopback.fabric().poll(sink);
    }
    return seen;
  }

  private static Set<Path> sockets() throws IOException {
    Set<Path> sockets = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          sockets.add(Files.readSymbolicLink(descriptor));
        } catch (IOException closedMeanwhile) {
          // It is no longer open.
        }
      }
    }
    sockets.removeIf(file -> !file.toString().startsWith("socket:"));
    return sockets;
  }
}
