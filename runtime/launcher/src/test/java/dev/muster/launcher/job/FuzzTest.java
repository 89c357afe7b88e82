package dev.muster.launcher.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.RankEvent;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.pmi.PmiSession;
import dev.muster.launcher.pmi.PmiSession.Action;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.MessageCodec;
import dev.muster.launcher.protocol.MessageCodecTest;
import dev.muster.launcher.report.ReportJson;
import dev.muster.launcher.testing.JobFixture;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Damages, with a fixed seed, what mpiexec and its agents read from other programs. */
class FuzzTest {
  private static final byte[] SPECIAL_BYTES = "\0\1\177\377 =%-019".getBytes(ISO_8859_1);

  private final Random random = new Random(7);

  /** Overwrites a few bytes, or cuts out or repeats a piece. */
  private byte[] damage(byte[] whole) {
    int from = random.nextInt(whole.length);
    int to = random.nextInt(whole.length);
    if (random.nextInt(4) == 0) {
      byte[] spliced = Arrays.copyOf(whole, from + whole.length - to);
      System.arraycopy(whole, to, spliced, from, whole.length - to);
      return spliced;
    }
    byte[] bytes = whole.clone();
    bytes[from] = SPECIAL_BYTES[random.nextInt(SPECIAL_BYTES.length)];
    bytes[to] = random.nextBoolean() ? (byte) random.nextInt() : bytes[to];
    return bytes;
  }

  private String damage(String line) {
    return new String(damage(line.getBytes(ISO_8859_1)), ISO_8859_1).replace('\n', ' ');
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Optional<ControlMessage> damagedMessage() {
    try {
      return Optional.of(
          MessageCodec.decode(damage(MessageCodec.encode(any(MessageCodecTest.MESSAGES)))));
    } catch (IllegalArgumentException refused) {
      return Optional.empty();
    }
  }

  @Test
  void frameIsRefusedOrReadsBackUnchanged() {
    int accepted = 0;
    for (int round = 0; round < 20_000; round++) {
      Optional<byte[]> frame = damagedMessage().map(MessageCodec::encode);
      if (frame.isPresent()) {
        assertThat(MessageCodec.encode(MessageCodec.decode(frame.get()))).isEqualTo(frame.get());
        accepted++;
      }
    }
    assertThat(accepted).isBetween(2_000, 18_000);
  }

  @Test
  void jobEndsWithADiagnosisWhateverItsAgentsSend() {
    for (int round = 0; round < 500; round++) {
      JobFixture fixture = new JobFixture("a:10,b", Map.of());
      fixture.start();
      for (int event = 0; event < 20; event++) {
        damagedMessage().ifPresent(message -> fixture.from(0, message));
        fixture.pass(100);
      }
      fixture.job.signal(Signal.TERM);
      fixture.pass(14_000);
      assertThat(fixture.job.isOver()).isTrue();
      assertThat(ReportJson.terminationMessage(fixture.job.outcome()))
          .doesNotContain("\n", "\"exitCode\":0,");
    }
  }

  @Test
  void pmiLineGetsOneAnswerOrEndsTheJob() {
    List<String> requests =
        List.of(
            "cmd=init pmi_version=1 pmi_subversion=1",
            "cmd=put kvsname=job key=" + "k".repeat(200) + " value=" + "v".repeat(900),
            "cmd=get kvsname=job key=k",
            "cmd=barrier_in",
            "cmd=abort exitcode=255256",
            "cmd=lookup_name service=s");
    Set<Class<?>> seen = new HashSet<>();
    for (int round = 0; round < 20_000; round++) {
      Action action = new PmiSession("job", 4, 0).handle(damage(any(requests)));
      seen.add(action.getClass());
      switch (action) {
        case Action.Reply reply -> assertThat(reply.line()).matches("cmd=[ -~]+");
        case Action.Publish put -> {
          assertThat(put.key()).hasSizeBetween(1, Limits.PMI_KEY_LENGTH);
          assertThat(put.value()).hasSizeLessThanOrEqualTo(Limits.PMI_VALUE_LENGTH);
        }
        case Action.FailJob fail -> assertThat(fail.exitCode()).isBetween(1, 255);
        case Action.Fetch _, Action.Relay _, Action.EnterBarrier _ -> {}
      }
    }
    assertThat(seen).containsExactlyInAnyOrder(Action.class.getPermittedSubclasses());
  }

  @Test
  void rankEventsAlwaysMakeAShortPrintableReport() {
    List<String> events =
        List.of(
            "1 AT recv A.java%3A1 61 -1 R 1 7 S 2 0 R -1 -1",
            "1 AT waitAny A.java%0A%1B 61 -1 R 3 7 R 0 7",
            "1 AT barrier B.java 61 4294967297 R 10 -1 S 0 -1",
            "1 AT   0 -1",
            "1 STALLED recv A.java 61 -1 R 1 7");
    for (int round = 0; round < 300; round++) {
      JobFixture fixture = new JobFixture("a:60,b", Map.of());
      fixture.start();
      fixture.job.signal(Signal.USR1);
      for (int rank = 0; rank < 60; rank++) {
        Optional<RankEvent> decoded = RankEvent.decode(damage(any(events)));
        if (decoded.isPresent()) {
          fixture.from(0, new ControlMessage.RankUpdate(rank, decoded.get()));
        }
      }
      fixture.pass(5_000);
      assertThat(fixture.said.getFirst().lines())
          .hasSizeBetween(2, 32)
          .allMatch(line -> line.chars().noneMatch(Character::isISOControl));
      assertThat(fixture.job.failure()).isEmpty();
    }
  }
}
