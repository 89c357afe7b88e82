package dev.muster.fabric.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.muster.settings.FabricKind;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class NoDeviceTest {
  @BeforeAll
  static void onAHostWithoutRdma() {
    assumeFalse(VerbsHost.hasDevices(), "needs a host with no RDMA device");
  }

  @Test
  void automaticModeUsesTcpAndSaysNothing() {
    TestJob job = new TestJob(2, Layout.TCP).set("MUSTER_IFACE", "");
    FabricAssertions.uses(FabricKind.TCP, job);
    assertThat(job.reports).isEmpty();
  }

  @Test
  void automaticModeWarnsIfADeviceWasNamed() {
    TestJob job = new TestJob(2, Layout.TCP).set(1, "MUSTER_VERBS_DEVICE", "mlx5_0");
    FabricAssertions.fallsBack(job, 1, "VerbsNoDevice", "no RDMA device", "use tcp instead");
  }

  @Test
  void requiredVerbsFailsEvenWithTcpListed() {
    TestJob job = new TestJob(2, Layout.TCP).set("MUSTER_FABRICS", "shm,verbs,tcp");
    FabricAssertions.failsInInit(job, "VerbsNoDevice", "no RDMA device", "MUSTER_FABRICS");
  }

  @Test
  void jobOnOneHostNeedsNoDevice() {
    FabricAssertions.uses(
        FabricKind.SHM, new TestJob(2, Layout.SHM).set("MUSTER_FABRICS", "shm,verbs"));
  }
}
