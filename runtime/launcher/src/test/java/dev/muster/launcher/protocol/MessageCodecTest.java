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

public class MessageCodecTest {
  private static final Diagnosis DIAGNOSIS = new Diagnosis("Reason", "é\n", "remedy");
  public static final List<ControlMessage> MESSAGES =
      List.of(
          new ControlMessage.Launch(
              "j",
              "h",
              9,
              List.of(1, 5),
              4,
              List.of(new App(2, 1, List.of("a", ""), Map.of("A", "b"), "/d")),
              Map.of("K", "v"),
              "ib0",
              BindTo.CORE,
              true,
              2,
              new Rendezvous(1, 3, "eth0", "10.0.0.1", 15_000)),
          new ControlMessage.ListAddresses(true, false, 1, 2),
          new ControlMessage.Addresses(
              List.of(new HostAddress("ib0", "::2", "0/64", -1)), "ib0", 5),
          new ControlMessage.ProbeAddresses(List.of("::2"), 5),
          new ControlMessage.AddressProbed("::2", "::3"),
          new ControlMessage.BarrierDone(),
          new ControlMessage.Input(new byte[] {0, -1}),
          new ControlMessage.OutputCredit(3),
          new ControlMessage.BeginAttempt(Map.of("MUSTER_ATTEMPT", "2"), "h:2\n"),
          new ControlMessage.AttemptBegun(),
          new ControlMessage.EndAttempt(),
          new ControlMessage.AttemptEnded(),
          new ControlMessage.Release(),
          new ControlMessage.ServeCall(Map.of("K", "v"), "/d"),
          new ControlMessage.ForwardSignal(10),
          new ControlMessage.Stop(15, 100),
          new ControlMessage.PmiValue("k", Optional.of("")),
          new ControlMessage.PmiValue("k", Optional.empty()),
          new ControlMessage.PmiPut("k", "v"),
          new ControlMessage.PmiGet("k"),
          new ControlMessage.Started(),
          new ControlMessage.BarrierEntered(3),
          new ControlMessage.InputTaken(),
          new ControlMessage.Output(4, true, new byte[] {-128}),
          new ControlMessage.Warning(DIAGNOSIS),
          new ControlMessage.Exited(5),
          new ControlMessage.Failed(
              new JobFailure(DIAGNOSIS, 6, "h", 7, "tail", List.of("note")), true),
          new ControlMessage.QueryRanks(),
          new ControlMessage.RankUpdate(8, new RankEvent.Uses("tcp")),
          new ControlMessage.RankUnavailable(9, UnavailableReason.EXITED),
          new ControlMessage.OtherMpiSeen(),
          new ControlMessage.FindLibrary("./a", "liba.so"),
          new ControlMessage.LibraryLocation("/lib"),
          new ControlMessage.AgentSignalled(15),
          new ControlMessage.ForSpawnedJob(1, new ControlMessage.Exited(0)),
          new ControlMessage.PmiRequest(1, "cmd=muster_spawn text=port;2,,,a"),
          new ControlMessage.PmiReply(1, "cmd=lookup_result"),
          new ControlMessage.PmixCommit(1, new byte[] {1, 2}),
          new ControlMessage.PmixGet(3),
          new ControlMessage.PmixRequest(1, 2, new byte[] {3}),
          new ControlMessage.PmixReply(2, new byte[] {4}),
          new ControlMessage.PmixData(List.of(new ControlMessage.PmixCommit(3, new byte[] {4}))),
          new ControlMessage.GroupEntered(1, "g", 2),
          new ControlMessage.GroupDone("g", 5),
          new ControlMessage.Finalized(1),
          new ControlMessage.Lease("j-1", 120),
          new ControlMessage.RunCommand("h", "orted", true, "ib0"),
          new ControlMessage.CommandExited(3),
          new ControlMessage.Suspend(),
          new ControlMessage.Suspended(),
          new ControlMessage.Resume(),
          new ControlMessage.Finished());

  @Test
  void everyKindOfMessageSurvivesTheWire() {
    assertThat(MESSAGES.stream().<Class<?>>map(ControlMessage::getClass).distinct())
        .containsExactlyInAnyOrder(ControlMessage.class.getPermittedSubclasses());
    for (ControlMessage message : MESSAGES) {
      assertThat(MessageCodec.decode(MessageCodec.encode(message)))
          .usingRecursiveComparison()
          .withStrictTypeChecking()
          .ignoringFields("failure.notes", "addresses", "ranks", "apps", "environment", "variables")
          .isEqualTo(message);
    }
    assertThat(MessageCodec.decode(MessageCodec.encode(MESSAGES.getFirst())))
        .isEqualTo(MESSAGES.getFirst());
  }

  @Test
  void frameThatIsCutShortIsRefused() {
    for (ControlMessage message : MESSAGES) {
      byte[] whole = MessageCodec.encode(message);
      for (int length = 0; length < whole.length; length++) {
        byte[] cut = Arrays.copyOf(whole, length);
        assertThatIllegalArgumentException().isThrownBy(() -> MessageCodec.decode(cut));
      }
    }
  }

  @Test
  void lengthBeyondTheFrameAllocatesNothing() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MessageCodec.decode(HexFormat.of().parseHex("000000037fffffff")));
  }
}
