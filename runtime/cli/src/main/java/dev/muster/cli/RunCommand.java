package dev.muster.cli;

import dev.muster.api.v1.MPIJob;
import dev.muster.cli.local.ClusterFields;
import dev.muster.cli.local.LocalJob;
import dev.muster.cli.manifest.ConfigData;
import dev.muster.cli.manifest.Manifest;
import dev.muster.cli.manifest.ManifestObject;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.plan.JobPlan;
import dev.muster.validation.Validation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code muster run}. */
@Command(name = "run", description = "Run a file's MPIJobs on this machine, with no cluster.")
final class RunCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The jobs, as YAML or JSON. - is standard input.")
  String file = "";

  @Mixin HelpOption help = new HelpOption();

  /**
   * A job that has been checked.
   *
   * @param notes what to tell the user before it runs
   */
  private record Checked(String name, LocalJob job, List<String> notes) {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    Manifest manifest = Manifest.read(file);
    ConfigData config = ConfigData.of(manifest);
    List<Checked> jobs = manifest.jobs(written -> check(Validation.accept(written), config));
    List<ManifestObject> ignored =
        manifest.others().stream().filter(object -> !ConfigData.isSource(object)).toList();
    if (!ignored.isEmpty()) {
      Muster.say("ignoring the objects that need a cluster: " + ManifestObject.titles(ignored));
    }
    return jobs.size() == 1 ? run(jobs.getFirst()).exitCode() : runInTurn(jobs);
  }

  private static Checked check(MPIJob job, ConfigData all) {
    JobPlan plan = JobPlan.of(job);
    ConfigData config = all.in(plan.identity().namespace());
    List<String> notes = new ArrayList<>();
    List<String> ignored = ClusterFields.of(job, config);
    if (!ignored.isEmpty()) {
      notes.add("ignoring what means nothing without a cluster: " + String.join(", ", ignored));
    }
    List<String> containers = ClusterFields.containersOf(plan);
    if (!containers.isEmpty()) {
      notes.add("not running the containers that need a cluster: " + String.join(", ", containers));
    }
    return new Checked(
        plan.identity().name(), new LocalJob(plan, config, Muster.environment()), notes);
  }

  private static LocalJob.Outcome run(Checked checked) throws IOException, InterruptedException {
    checked.notes().forEach(Muster::say);
    return checked.job().run(Muster::say);
  }

  /** As on a cluster, one job's failure does not keep the others from running. */
  private static int runInTurn(List<Checked> jobs) throws IOException, InterruptedException {
    List<String> failed = new ArrayList<>();
    int firstCode = 0;
    for (int i = 0; i < jobs.size(); i++) {
      Checked job = jobs.get(i);
      Muster.say("running %s, job %d of %d.".formatted(job.name(), i + 1, jobs.size()));
      LocalJob.Outcome outcome;
      try {
        outcome = run(job);
      } catch (DiagnosedException notStarted) {
        Muster.say(notStarted.diagnosis().text());
        outcome = new LocalJob.Outcome(ExitCode.USAGE, false);
      }
      if (outcome.signalled()) {
        return outcome.exitCode() != 0 ? outcome.exitCode() : ExitCode.SOFTWARE;
      }
      if (outcome.exitCode() != 0) {
        firstCode = failed.isEmpty() ? outcome.exitCode() : firstCode;
        failed.add(job.name());
      }
    }
    if (!failed.isEmpty()) {
      Muster.say(
          "%d of %d jobs failed: %s"
              .formatted(failed.size(), jobs.size(), String.join(", ", failed)));
    }
    return firstCode;
  }
}
