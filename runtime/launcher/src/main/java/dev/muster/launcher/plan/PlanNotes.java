package dev.muster.launcher.plan;

import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.options.MpiexecOptions;
import dev.muster.launcher.protocol.App;
import dev.muster.settings.OtherMpiVariables;
import dev.muster.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** What {@code -v} and {@code MUSTER_DEBUG} say of a job before it starts. */
final class PlanNotes {
  private PlanNotes() {}

  /**
   * The lines to print. They show no argument, and no value but a setting's: one may be a secret.
   *
   * @param environment mpiexec's, with what the options set
   */
  static List<String> of(MpiexecOptions options, Map<String, String> environment, JobSpec job) {
    List<String> notes = new ArrayList<>();
    if (options.bootstrapOptions().verbose()) {
      for (App app : job.apps()) {
        notes.add("The program from rank " + app.firstRank() + " on: " + app.command().getFirst());
      }
      for (RankPlacement.PlacedHost placed : job.placement().hosts()) {
        notes.add("Ranks on " + placed.entry().name() + ": " + ranges(placed.ranks()));
      }
    } else if (job.settings().debug() == 0) {
      return notes;
    }
    for (Setting setting : Setting.values()) {
      OtherMpiVariables.of(environment, setting)
          .ifPresent(found -> notes.add(OtherMpiVariables.sentence(setting, found)));
    }
    List<String> variables = OtherMpiVariables.ignored(environment);
    if (!variables.isEmpty()) {
      notes.add("Muster ignores these variables: " + String.join(", ", variables));
    }
    if (!options.ignored().isEmpty()) {
      notes.add("Muster ignores these options: " + String.join(", ", options.ignored()));
    }
    return notes;
  }

  /** Formats ranks as ranges, such as {@code 0-3,8}. */
  private static String ranges(List<Integer> ranks) {
    StringJoiner ranges = new StringJoiner(",");
    int start = 0;
    for (int end = 1; end <= ranks.size(); end++) {
      if (end == ranks.size() || ranks.get(end) - ranks.get(start) != end - start) {
        ranges.add(ranks.get(start) + (end - start > 1 ? "-" + ranks.get(end - 1) : ""));
        start = end;
      }
    }
    return ranges.toString();
  }
}
