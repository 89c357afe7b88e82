package dev.muster.operator.decide.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.mpijob.MPIJobEvents;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KstatusConditionsTest {
  private static final Map<String, String> MEANINGS =
      Map.of("Reconciling", "InProgress", "Stalled", "Failed");

  /** What kstatus makes of a resource whose kind it does not know. */
  private static String kstatus(SimulatedJob simulation) {
    return simulation.settle().status().conditions().stream()
        .filter(JobCondition::holds)
        .map(JobCondition::type)
        .filter(MEANINGS::containsKey)
        .findFirst()
        .map(MEANINGS::get)
        .orElse("Current");
  }

  @Test
  void jobIsInProgressThroughStallsAndRestartsUntilItHasFailedForGood() {
    SimulatedJob simulation = SimulatedJob.running("{backoffLimit: 1}");
    simulation.log("{'kind':'Stalled','message':'rank 0 waits'}");
    assertThat(kstatus(simulation)).isEqualTo("InProgress");
    simulation.failWithDiagnosis("RankFailed", 3);
    assertThat(kstatus(simulation)).isEqualTo("InProgress");

    simulation.log();
    simulation.finishDeletions();
    simulation.pass(5);
    simulation.runAttempt();
    MPIJobStatus before = simulation.status;
    simulation.failWithDiagnosis("RankFailed", 3);
    assertThat(kstatus(simulation)).isEqualTo("Failed");
    assertThat(MPIJobEvents.between(before, simulation.status))
        .extracting(JobEvent::reason)
        .containsExactly("Failed");

    MPIJobStatus failed = simulation.status;
    simulation.pass(5);
    assertThat(simulation.settle().status()).isEqualTo(failed);
  }

  @Test
  void jobThatIsSuspendedOrHasSucceededIsCurrent() {
    SimulatedJob simulation = new SimulatedJob("{suspend: true}");
    assertThat(kstatus(simulation)).isEqualTo("Current");
    simulation.setPolicy("{}");
    assertThat(kstatus(simulation)).isEqualTo("InProgress");
    simulation.runAttempt();
    simulation.exit(SimulatedJob.LAUNCHER, 0, "Completed", "");
    assertThat(kstatus(simulation)).isEqualTo("Current");
  }
}
