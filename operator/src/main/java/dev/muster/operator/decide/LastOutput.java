package dev.muster.operator.decide;

import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.StatusText;
import org.jspecify.annotations.Nullable;

/** Reads the end of a failed attempt's output for the status, since a restart deletes the log. */
final class LastOutput {
  private static final int LONGEST = 4096;

  private LastOutput() {}

  static @Nullable String of(JobPods pods, ClusterQueries cluster) {
    return pods.launcher()
        .filter(
            launcher ->
                (launcher.running() || launcher.exit().isPresent()) && !launcher.unreachable())
        .flatMap(launcher -> cluster.lastLines(launcher.pod()))
        .map(String::stripTrailing)
        .map(text -> StatusText.truncate(text.substring(Math.max(0, text.length() - LONGEST))))
        .filter(text -> !text.isBlank())
        .orElse(null);
  }
}
