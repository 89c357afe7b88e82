package dev.muster.launcher.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

public class CodecTest {
  private static final Diagnosis DIAGNOSIS = new Diagnosis("Reason", "é\n", "remedy");
  public static final List<Message> MESSAGES =
      List.of(
          new Message.Launch(
              "j",
              "h",
              9,
              List.of(1, 5),
              4,
              List.of(new App(2, 1, List.of("a", ""), Map.of("A", "b"), "/d")),
              Map.of("K", "v"),
              "ib0",
              BindTo.CORE,
              true),
          new Message.BarrierDone(),
          new Message.Input(new byte[] {0, -1}),
          new Message.OutputCredit(3),
          new Message.Kill(10),
          new Message.Stop(15, 100),
          new Message.Value("k", Optional.of("")),
          new Message.Value("k", Optional.empty()),
          new Message.Put("k", "v"),
          new Message.Get("k"),
          new Message.Started(),
          new Message.BarrierEntered(3),
          new Message.InputTaken(),
          new Message.Output(4, true, new byte[] {-128}),
          new Message.Warning(DIAGNOSIS),
          new Message.Exited(5),
          new Message.Failed(new Failure(DIAGNOSIS, 6, "h", 7, "tail", List.of("note")), true),
          new Message.Where(),
          new Message.News(8, new RankEvent.Uses("tcp")),
          new Message.Absent(9, Absence.EXITED),
          new Message.OtherMpi(),
          new Message.Locate("./a", "liba.so"),
          new Message.Located("/lib"),
          new Message.Signalled(15),
          new Message.OfSpawn(1, new Message.Exited(0)),
          new Message.Request(1, "cmd=muster_spawn text=port;2,,,a"),
          new Message.Answer(1, "cmd=lookup_result"),
          new Message.Lease("j-1", 120),
          new Message.Suspend(),
          new Message.Suspended(),
          new Message.Resume(),
          new Message.Finished());

  @Test
  void everyKindOfMessageSurvivesTheWire() {
    assertThat(MESSAGES.stream().<Class<?>>map(Message::getClass).distinct())
        .containsExactlyInAnyOrder(Message.class.getPermittedSubclasses());
    for (Message message : MESSAGES) {
      assertThat(Codec.decode(Codec.encode(message)))
          .usingRecursiveComparison()
          .withStrictTypeChecking()
          .ignoringFields("failure.notes", "ranks", "apps", "environment")
          .isEqualTo(message);
    }
    assertThat(Codec.decode(Codec.encode(MESSAGES.getFirst()))).isEqualTo(MESSAGES.getFirst());
  }

  @Test
  void frameThatIsCutShortIsRefused() {
    for (Message message : MESSAGES) {
      byte[] whole = Codec.encode(message);
      for (int length = 0; length < whole.length; length++) {
        byte[] cut = Arrays.copyOf(whole, length);
        assertThatIllegalArgumentException().isThrownBy(() -> Codec.decode(cut));
      }
    }
  }

  @Test
  void lengthBeyondTheFrameAllocatesNothing() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Codec.decode(HexFormat.of().parseHex("000000037fffffff")));
  }
}
