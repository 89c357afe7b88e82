package dev.muster.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.RankEvent.Activity;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RankEventTest {
  private static final Activity WAITING =
      new Activity(
          new CallSite("waitAny", "M\u00e4in.m a(x\n:3)"),
          61,
          Activity.NO_COLLECTIVE,
          List.of(
              new AwaitedMessage(true, 2, 7),
              new AwaitedMessage(false, AwaitedMessage.ANY, AwaitedMessage.ANY)));

  private static final List<RankEvent> ALL =
      List.of(
          new RankEvent.Joined("1.0 beta"),
          new RankEvent.Uses("shm"),
          new RankEvent.Stalled(WAITING),
          new RankEvent.Resumed(),
          new RankEvent.Threw("pool 1", "java.lang.Error: a b\n\tat Main.main(Main.java:3)\n"),
          new Activity(new CallSite("", ""), 0, 5, List.of()));

  @Test
  void eventIsOneLineThatReadsBackAndIsNoReport() {
    for (RankEvent event : ALL) {
      assertThat(event.encode()).doesNotContain("\n");
      assertThat(RankEvent.decode(event.encode())).contains(event);
      assertThat(RankReport.decode(event.encode())).isEmpty();
    }
  }

  @Test
  void damagedLineIsDroppedOrReadsBackUnchanged() {
    Random random = new Random(3);
    String alphabet = " %-0SR9x";
    for (int round = 0; round < 5_000; round++) {
      StringBuilder line = new StringBuilder(ALL.get(round % ALL.size()).encode());
      int at = random.nextInt(line.length());
      line.replace(at, at + random.nextInt(9), "" + alphabet.charAt(random.nextInt(8)));
      RankEvent.decode(line.toString())
          .ifPresent(event -> assertThat(RankEvent.decode(event.encode())).contains(event));
    }
  }

  @Test
  void siteIsTheProgramsOwnCallAndLine() {
    StackTraceElement[] stack = {
      frame(null, "dev.muster.engine.progress.ProgressLoop", "await"),
      frame(null, "mpi.Request", "complete"),
      frame(null, "mpi.RequestArray", "each"),
      frame(null, "mpi.Request", "waitAll"),
      frame("java.base", "java.util.ArrayList", "forEach"),
      frame(null, "app.Solver", "step"),
      frame(null, "app.Solver", "main")
    };
    assertThat(CallSite.of(stack)).isEqualTo(new CallSite("waitAll", "app.Solver.step(F.java:9)"));
  }

  private static StackTraceElement frame(String module, String type, String method) {
    return new StackTraceElement("app", module, null, type, method, "F.java", 9);
  }
}
