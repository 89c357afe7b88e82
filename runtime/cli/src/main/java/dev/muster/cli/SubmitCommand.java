package dev.muster.cli;

import dev.muster.cli.manifest.Manifest;
import dev.muster.cli.submit.JobFiles;
import dev.muster.cli.submit.Submission;
import dev.muster.cli.submit.SubmitManifest;
import dev.muster.diagnosis.DiagnosedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code muster submit}. */
@Command(
    name = "submit",
    description = "Run an MPIJob on the cluster, follow its output and exit with its code.")
final class SubmitCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The job, as YAML or JSON. - is standard input.")
  String file = "";

  @Option(
      names = "--upload",
      paramLabel = "PATH",
      description = "Put this file or directory into the ranks' directory first. May be repeated.")
  List<Path> uploads = new ArrayList<>();

  @Option(
      names = "--download",
      paramLabel = "DIR",
      description = "Bring back what the ranks write to a directory of this name.")
  @Nullable Path download;

  @Option(
      names = "--attach",
      paramLabel = "JOB",
      description =
          "Create nothing. Follow this job and fetch its results, whatever its files were.")
  @Nullable String attach;

  @Option(
      names = "--replace",
      description = "Delete an earlier job of this name, even if it runs or has unseen results.")
  boolean replace;

  @Mixin ClusterOptions cluster = new ClusterOptions();
  @Mixin HelpOption help = new HelpOption();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (attach != null && replace) {
      throw new DiagnosedException(
          "BadUsage", "--attach keeps a job, and --replace deletes it.", "Give one of them.");
    }
    SubmitManifest manifest = Manifest.read(file).onlyJob(SubmitManifest::of);
    JobFiles files = JobFiles.pack(uploads, Optional.ofNullable(download), Muster::say);
    Submission submission = new Submission(cluster.kubectl(), manifest, files, Muster::say);
    return attach == null ? submission.run(replace) : submission.attach(attach);
  }
}
