package dev.muster.launcher.agent.start;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.resources.Gpus;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Gives a host's ranks their own GPUs, in the order of the ranks, if their settings ask for it. */
final class GpuAssignment {
  /** The keys are local ranks. */
  private final Map<Integer, Map<String, String>> variables = new HashMap<>();

  /**
   * Makes the assignment.
   *
   * @throws DiagnosedException if there are too few, with evidence that follows "On HOST, "
   */
  GpuAssignment(Launch launch, Function<App, Map<String, String>> environmentOf) {
    long next = 0;
    int localRank = 0;
    for (App app : launch.apps()) {
      int first = localRank;
      while (localRank < launch.ranks().size()
          && launch.appOf(launch.ranks().get(localRank)).number() == app.number()) {
        localRank++;
      }
      Map<String, String> environment = environmentOf.apply(app);
      int each = Settings.gpusPerRank(environment);
      if (each > 0) {
        Gpus gpus = Gpus.find(new File("/"), environment);
        next = Math.max(next, firstGpu(launch, each));
        long needed = next + (long) (localRank - first) * each;
        if (needed > gpus.count()) {
          throw tooFew(each, needed, gpus);
        }
        for (int rank = first; rank < localRank; rank++, next += each) {
          variables.put(rank, gpus.only((int) next, (int) next + each));
        }
      }
    }
  }

  private static long firstGpu(Launch launch, int each) {
    String given = launch.environment().getOrDefault(App.FIRST_GPU, "");
    return given.matches("\\d{1,18}")
        ? Long.parseLong(given)
        : (long) launch.machineOffset() * each;
  }

  Map<String, String> variablesOf(int localRank) {
    return variables.getOrDefault(localRank, Map.of());
  }

  private static DiagnosedException tooFew(int each, long needed, Gpus gpus) {
    return new DiagnosedException(
        "TooFewGpus",
        "the ranks need %d %s for %s=%d, but the host has %d %s."
            .formatted(
                needed,
                needed == 1 ? "GPU" : "GPUs",
                Setting.GPUS_PER_RANK.variable(),
                each,
                gpus.count(),
                gpus.source()),
        "Give it more GPUs, or fewer ranks.");
  }
}
