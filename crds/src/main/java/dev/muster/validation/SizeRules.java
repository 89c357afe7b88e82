package dev.muster.validation;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.MPIJobSpec;
import dev.muster.api.v1.RunPolicy;
import dev.muster.api.v1.SchedulingPolicy;
import dev.muster.api.v1.WorkerGroup;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rules for the numbers of workers and ranks. */
final class SizeRules {
  /** With neither field the job has none, and another rule names the cause. */
  private static final String WORKERS =
      "(has(self.workerGroups) ? self.workerGroups.map(g, g.workers).sum() : self.?workers.orValue(0))";

  private SizeRules() {}

  static Stream<SpecRule<MPIJobSpec>> all() {
    return Stream.of(
        new SpecRule<>(
            ".workers",
            "is required, unless there are workerGroups",
            "has(self.workers) || has(self.workerGroups)",
            spec -> spec.workers() != null || spec.workerGroups() != null),
        new SpecRule<>(
            ".workers",
            "cannot be set with workerGroups, each of which has its own",
            "!has(self.workers) || !has(self.workerGroups)",
            spec -> spec.workers() == null || spec.workerGroups() == null),
        new SpecRule<>(
            ".minWorkers",
            "cannot be set with workerGroups, whose sizes are fixed",
            "!has(self.minWorkers) || !has(self.workerGroups)",
            spec -> spec.minWorkers() == null || spec.workerGroups() == null),
        new SpecRule<>(
            ".minWorkers",
            "must be at most spec.workers",
            "!has(self.minWorkers) || !has(self.workers) || self.minWorkers <= self.workers",
            spec ->
                spec.minWorkers() == null
                    || spec.workers() == null
                    || spec.minWorkers() <= spec.workers()),
        new SpecRule<>(
            ".slotsPerWorker",
            "times workers must be at most " + MPIJobSpec.MAX_RANKS + " ranks",
            "self.?workers.orValue(0) * self.slotsPerWorker <= " + MPIJobSpec.MAX_RANKS,
            spec -> requireNonNullElse(spec.workers(), 0) * slots(spec) <= MPIJobSpec.MAX_RANKS),
        new SpecRule<>(
            ".workerGroups",
            "must have at most " + MPIJobSpec.MAX_WORKERS + " workers in all",
            WORKERS + " <= " + MPIJobSpec.MAX_WORKERS,
            spec -> workers(spec) <= MPIJobSpec.MAX_WORKERS),
        new SpecRule<>(
            ".workerGroups",
            "must have at most " + MPIJobSpec.MAX_RANKS + " ranks in all",
            "!has(self.workerGroups) || self.workerGroups.map(g, g.workers * g.?slotsPerWorker.orValue(self.slotsPerWorker)).sum() <= "
                + MPIJobSpec.MAX_RANKS,
            spec ->
                requireNonNullElse(spec.workerGroups(), List.<WorkerGroup>of()).stream()
                        .mapToInt(
                            group ->
                                group.workers()
                                    * requireNonNullElse(group.slotsPerWorker(), slots(spec)))
                        .sum()
                    <= MPIJobSpec.MAX_RANKS),
        new SpecRule<>(
            ".runPolicy.schedulingPolicy.minAvailable",
            "must be at most workers + 1, the number of pods",
            "self.?runPolicy.?schedulingPolicy.?minAvailable.orValue(1) <= " + WORKERS + " + 1",
            spec ->
                Optional.ofNullable(spec.runPolicy())
                        .map(RunPolicy::schedulingPolicy)
                        .map(SchedulingPolicy::minAvailable)
                        .orElse(1)
                    <= workers(spec) + 1));
  }

  private static int workers(MPIJobSpec spec) {
    return spec.workerGroups() != null
        ? spec.workerGroups().stream().mapToInt(WorkerGroup::workers).sum()
        : requireNonNullElse(spec.workers(), 0);
  }

  private static int slots(MPIJobSpec spec) {
    return requireNonNullElse(spec.slotsPerWorker(), 1);
  }
}
