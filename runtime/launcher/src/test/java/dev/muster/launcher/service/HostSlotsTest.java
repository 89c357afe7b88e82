package dev.muster.launcher.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.Rendezvous;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HostSlotsTest {
  private final HostSlots slots = new HostSlots(0, Map.of("CUDA_VISIBLE_DEVICES", "0,1,2,3"));

  private static ControlMessage.Launch launch(int ranks, int machineRanks, int coresEach) {
    return new ControlMessage.Launch(
        "j",
        "h",
        ranks,
        IntStream.range(0, ranks).boxed().toList(),
        machineRanks,
        List.of(new App(0, 0, List.of("program"), Map.of(), "")),
        Map.of(),
        "",
        new BindTo(BindTo.Unit.CORE, coresEach, false),
        false,
        0,
        Rendezvous.NONE);
  }

  /** Returns the call's first core, and the number of ranks among which it divides the host. */
  private List<Integer> start(String call, int ranks, int coresEach) {
    var placed = (ControlMessage.Launch) slots.place(call, launch(ranks, ranks, coresEach));
    return List.of(placed.machineOffset() * coresEach, placed.machineRanks());
  }

  @Test
  void callsAtOnceGetCoresOfTheirOwnAndALaterOneFillsAGapThatIsLargeEnough() {
    assertThat(start("a", 2, 1)).containsExactly(0, 2);
    assertThat(start("b", 1, 1)).containsExactly(2, 3);
    slots.release("a");
    assertThat(start("c", 3, 1)).containsExactly(3, 4);
    assertThat(start("d", 2, 1)).containsExactly(0, 6);
  }

  @Test
  void rankWithSeveralCoresTakesThemAll() {
    start("a", 1, 3);
    assertThat(start("b", 1, 1).getFirst()).isEqualTo(3);
    assertThat(start("c", 1, 2).getFirst()).isEqualTo(4);
  }

  private String firstGpu(String call, int ranks, int each, String visible) {
    Map<String, String> variables =
        Map.of("MUSTER_GPUS_PER_RANK", "" + each, "CUDA_VISIBLE_DEVICES", visible);
    var placed =
        (ControlMessage.Launch) slots.place(call, launch(ranks, ranks, 1).withVariables(variables));
    return placed.environment().get(App.FIRST_GPU);
  }

  @Test
  void callsAtOnceGetGpusOfTheirOwnHoweverManyEachRankTakes() {
    start("without GPUs", 8, 1);
    assertThat(firstGpu("a", 1, 2, "0,1,2,3")).isEqualTo("0");
    assertThat(firstGpu("b", 1, 1, "0,1,2,3")).isEqualTo("2");
    assertThat(firstGpu("with its own list", 1, 1, "7")).isEqualTo("0");
    slots.release("a");
    assertThat(firstGpu("c", 2, 1, "0,1,2,3")).isEqualTo("0");
    assertThat(firstGpu("d", 1, 1, "0,1,2,3")).isEqualTo("3");
  }

  @Test
  void jobAfterAFabricCheckTakesTheChecksSlots() {
    start("a", 1, 1);
    assertThat(start("a", 4, 1)).containsExactly(0, 4);
  }

  @Test
  void agentsOnOneMachineKeepTheirCallsApart() {
    HostSlots second = new HostSlots(1, Map.of());
    assertThat(second.place("alone", launch(2, 2, 1))).isEqualTo(launch(2, 2, 1).beside(0, 2));
    second.release("alone");
    assertThat(second.place("on both", launch(2, 4, 1))).isEqualTo(launch(2, 4, 1));
  }
}
