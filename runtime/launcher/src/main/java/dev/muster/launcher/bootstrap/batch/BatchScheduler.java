package dev.muster.launcher.bootstrap.batch;

import java.util.List;

/** The batch schedulers whose allocations mpiexec can read. */
public enum BatchScheduler {
  SLURM,
  PBS;

  /** Users set these variables too, but within a batch job each host has its own values. */
  public static final List<String> PER_HOST_VARIABLES =
      List.of(
          "TMPDIR",
          "CUDA_VISIBLE_DEVICES",
          "ROCR_VISIBLE_DEVICES",
          "GPU_DEVICE_ORDINAL",
          "ZE_AFFINITY_MASK");
}
