package dev.muster.operator.decide.mpijob;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.JobWarning;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Network.Fabric;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.JobEvent;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunReportStatusTest {
  private static final String TCP = "{'kind':'Fabrics','fabrics':['tcp']}";
  private static final String FALLBACK =
      "{'kind':'Warning','reason':'VerbsPortDown','message':'why'}";
  private static final String STALL = "{'kind':'Stalled','message':'rank 0 waits'}";

  private final SimulatedJob simulation = SimulatedJob.running("{backoffLimit: 1}");

  @Test
  void aFallbackIsOneEventHoweverOftenItIsReported() {
    MPIJobStatus before = simulation.status;
    simulation.log(TCP, FALLBACK);
    MPIJobStatus warned = simulation.settle().status();
    assertThat(warned.fabrics()).containsExactly(Fabric.TCP);
    assertThat(MPIJobEvents.between(before, warned))
        .containsExactly(new JobEvent(true, "VerbsPortDown", "why"));

    simulation.log(); // The log was rotated, and the operator started again.
    assertThat(simulation.settle().status()).isEqualTo(warned);

    simulation.exit(
        LAUNCHER,
        0,
        "Completed",
        """
        {"version":1,"reason":"Completed","exitCode":0,"fabrics":["shm","tcp","new"],
         "warnings":[{"reason":"VerbsPortDown","message":"shortened"}]}""");
    MPIJobStatus done = simulation.settle().status();
    assertThat(done.fabrics()).containsExactly(Fabric.SHM, Fabric.TCP);
    assertThat(MPIJobEvents.between(warned, done))
        .extracting(JobEvent::reason)
        .containsExactly("Succeeded");
  }

  @Test
  void aNewAttemptBeginsWithNothingReported() {
    simulation.log(TCP, FALLBACK, STALL);
    simulation.settle();
    simulation.failWithDiagnosis("RankFailed", 3);
    assertThat(simulation.settle().status().fabrics()).containsExactly(Fabric.TCP);
    assertThat(simulation.condition("Stalled").holds()).isFalse();

    simulation.finishDeletions();
    simulation.pass(5);
    assertThat(simulation.settle().status().fabrics()).isNull();
    assertThat(simulation.status.warnings()).isNull();
  }

  @Test
  void aStallHoldsUntilTheLogSaysOtherwise() {
    MPIJobStatus before = simulation.status;
    simulation.log(STALL);
    assertThat(MPIJobEvents.between(before, simulation.settle().status()))
        .containsExactly(new JobEvent(true, "Stalled", "rank 0 waits"));

    simulation.log = Optional.empty(); // A new operator has yet to read it.
    simulation.settle();
    assertThat(simulation.condition("Stalled").holds()).isTrue();

    simulation.log(STALL, "{'kind':'Resumed'}");
    simulation.settle();
    assertThat(simulation.condition("Stalled").holds()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          network: {device: {resource: x.io/hca}}                      | false | VerbsNotUsed
          resources: {limits: {rdma/hca: 1}}                           | false | VerbsNotUsed
          network: {device: {resource: x.io/hca}}                      | true  | VerbsPortDown
          network: {device: {resource: x.io/hca}, fabrics: [shm, tcp]} | false |
          resources: {limits: {x.io/gpu: 1}}                           | false |
          """)
  void aJobThatAskedForAnAdapterIsNeverOnTcpWithoutAWarning(
      String fields, boolean ranksWarned, String reason) {
    SimulatedJob job = new SimulatedJob("{}", fields);
    job.runAttempt();
    job.log(ranksWarned ? FALLBACK : "{}", TCP);
    MPIJobStatus status = job.settle().status();

    if (reason == null) {
      assertThat(status.warnings()).isNull();
    } else {
      assertThat(status.warnings()).extracting(JobWarning::reason).containsExactly(reason);
    }
  }

  @Test
  void whatALauncherWritesCannotSwellTheStatus() {
    String message = "😀".repeat(10_000);
    simulation.log(
        IntStream.range(0, 100)
            .mapToObj(
                i -> "{'kind':'Warning','reason':'R%d','message':'x%s'}".formatted(i, message))
            .toArray(String[]::new));

    assertThat(simulation.settle().status().warnings())
        .hasSize(16)
        .extracting(JobWarning::message)
        .containsOnly("x" + "😀".repeat(4095));
  }

  @Test
  void linesThatAreNoReportsAreIgnored() {
    simulation.log(
        "tail: inotify cannot be used, reverting to polling",
        "{'kind':'Fabrics','fabrics':'verbs'}",
        "{'kind':'Warning','reason':'two words'}",
        "{'kind':'New'}",
        "",
        TCP,
        "{'kind':'Fabrics','fabrics':['shm'");

    MPIJobStatus status = simulation.settle().status();
    assertThat(status.fabrics()).containsExactly(Fabric.TCP);
    assertThat(status.warnings()).isNull();
  }
}
