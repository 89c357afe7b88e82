package mpi;

import static mpi.MPI.COMM_WORLD;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.muster.junit.Ranks;
import org.junit.jupiter.api.Test;

class ToolTest {
  @Test
  @Ranks(value = 2, check = false)
  void toolCountsAndRecordsMessagesUntilItIsClosed() {
    int other = 1 - COMM_WORLD.getRank();
    Tool tool = new Tool();
    new Tool().close();
    Measurement sent = tool.measure("bytes_sent_to", COMM_WORLD);
    EventLog log = tool.record("message_sent");
    COMM_WORLD.sendRecv(new int[3], other, new int[3], other, 7);
    sent.stop();
    COMM_WORLD.sendRecv(new int[1], other, new int[1], other, 8);

    assertThat(sent.readAndReset()).containsExactly(12 - 12L * other, 12L * other);
    assertThat(sent.read()).containsOnly(0);
    assertThat(log.take())
        .extracting(EventLog.Event::peer, EventLog.Event::tag, EventLog.Event::bytes)
        .containsExactly(tuple(other, 7, 12L), tuple(other, 8, 4L));
    assertThat(tool.getPerformanceVariables()).containsKey("jvm_heap_limit");
    assertThat(tool.measure("jvm_heap_limit").read())
        .containsExactly(Runtime.getRuntime().maxMemory());
    tool.writeControlVariable("MUSTER_STALL_REPORT", "77");
    assertThat(tool.readControlVariable("MUSTER_STALL_REPORT")).isEqualTo("77");
    refused(
        MPI.ERR_OTHER,
        "only before MPI starts",
        () -> tool.writeControlVariable("MUSTER_FABRICS", "tcp"));
    refused(MPI.ERR_ARG, "measure: nothing of that kind", () -> tool.measure("joules"));

    tool.close();
    COMM_WORLD.sendRecv(new int[1], other, new int[1], other, 9);
    assertThat(log.take()).isEmpty();
    refused(MPI.ERR_OTHER, "freed", sent::read);
    refused(MPI.ERR_OTHER, "closed", tool::getEventTypes);
  }
}
