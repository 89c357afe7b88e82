package dev.muster.cli.submit;

import dev.muster.cli.cluster.Kubectl;
import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.plan.JobPlan;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/** Creates a job, or finds the one that an earlier command has left, and follows it to its end. */
public final class Submission {
  private final Kubectl kubectl;
  private final SubmitManifest manifest;
  private final JobFiles files;
  private final String digest;
  private final Consumer<String> say;
  private volatile Optional<String> interruptMessage = Optional.empty();

  public Submission(Kubectl kubectl, SubmitManifest manifest, JobFiles files, Consumer<String> say)
      throws IOException {
    String namespace = manifest.identity().namespace();
    this.kubectl = namespace.isEmpty() ? kubectl : kubectl.unlessNamed(namespace);
    this.manifest = manifest;
    this.files = files;
    this.say = say;
    digest = manifest.digest(files);
    Runtime.getRuntime().addShutdownHook(new Thread(this::onShutdown));
  }

  /**
   * Returns the exit code.
   *
   * @param replace whether an earlier job of this name may go with all that it holds
   */
  public int run(boolean replace) throws IOException, InterruptedException {
    String name = manifest.identity().name();
    Optional<SubmittedJob> earlier = isNamed() ? find(name) : Optional.empty();
    if (files.archive().isPresent()) {
      requireExec();
    }
    if (earlier.isPresent()) {
      SubmittedJob job = earlier.get();
      if (!replace && !job.isDisposable()) {
        return resume(job);
      }
      say.accept("replacing " + name + (job.isFinished() ? ", which has finished." : "."));
      kubectl.delete(name);
    }
    manifest.note(files).ifPresent(say);
    SubmittedJob job = new SubmittedJob(kubectl.create(manifest.toJob(files)));
    say.accept(
        "created %s in namespace %s."
            .formatted(job.name(), job.job().getMetadata().getNamespace()));
    return follow(job);
  }

  /** Follows a job whatever its manifest and files were, and returns the exit code. */
  public int attach(String name) throws IOException, InterruptedException {
    SubmittedJob job =
        find(name)
            .orElseThrow(
                () -> new DiagnosedException("NoJob", "there is no job " + name + ".", ""));
    if (job.isFromOlderCommand() && !job.isFinished() && !isSame(job)) {
      throw job.conflict();
    }
    String wanted = job.downloadName().orElse(files.downloadName());
    if (!wanted.equals(files.downloadName())) {
      throw new DiagnosedException(
          "BadUsage",
          name
              + " was submitted with "
              + (wanted.isEmpty() ? "no --download." : "--download " + wanted + "."),
          wanted.isEmpty() ? "Leave it out." : "Give a directory of that name.");
    }
    say.accept("following " + name + ".");
    return follow(job);
  }

  private Optional<SubmittedJob> find(String name) throws IOException {
    Optional<SubmittedJob> job = kubectl.job(name).map(SubmittedJob::new);
    if (job.isPresent() && job.get().digest().isEmpty()) {
      throw new DiagnosedException(
          "JobExists",
          "there is a job " + name + " that muster submit did not create.",
          "Delete it, or give this one another name.");
    }
    return job;
  }

  private int resume(SubmittedJob job) throws IOException, InterruptedException {
    if (!isSame(job)) {
      throw job.conflict();
    }
    say.accept("following " + job.name() + ", which " + job.describeState() + ".");
    return follow(job);
  }

  private int follow(SubmittedJob job) throws IOException, InterruptedException {
    String namespace = job.job().getMetadata().getNamespace();
    String holds =
        " It holds its nodes until its results are fetched"
            + (JobPlan.of(job.job()).policy().activeDeadline().isPresent()
                ? ", or its activeDeadlineSeconds discards them."
                : ".");
    interruptMessage =
        Optional.of(
            job.name()
                + " goes on."
                + (files.download().isPresent() ? holds : "")
                + " To follow it again, run the same command"
                + (isNamed() ? "." : " with --attach " + job.name() + ".")
                + " To stop it: kubectl delete -n %s mj %s".formatted(namespace, job.name()));
    try {
      return new JobFollower(kubectl.in(namespace), job, files, isSame(job), say).run();
    } finally {
      interruptMessage = Optional.empty();
    }
  }

  private boolean isSame(SubmittedJob job) {
    return job.digest().equals(Optional.of(digest));
  }

  /**
   * Checks the right to exec now, because the job may wait for hours before the upload needs it.
   */
  private void requireExec() throws IOException {
    try (KubectlProcess process =
        kubectl.start("auth", "can-i", "create", "pods", "--subresource=exec")) {
      if (process.stdout().read() == 'n') {
        throw new DiagnosedException(
            "Forbidden",
            "files travel through pods/exec, which you may not create in this namespace.",
            "Ask for that right, or put the files in an image or a volume.");
      }
    }
  }

  private boolean isNamed() {
    return manifest.written().path("metadata").hasNonNull("name");
  }

  private void onShutdown() {
    interruptMessage.ifPresent(say);
    ProcessHandle.current().children().forEach(ProcessHandle::destroy);
  }
}
