package dev.muster.cli.submit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.muster.launcher.pod.LogStartLine;
import dev.muster.launcher.pod.SubmitGate;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import dev.muster.validation.InvalidJobException;
import dev.muster.validation.Validation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/**
 * A valid manifest as its user wrote it, from which {@code muster submit} makes the job to create.
 *
 * @param launcherHasCommand whether the launcher runs a command of the user's, which needs the
 *     files as ranks do
 */
public record SubmitManifest(ObjectNode written, JobIdentity identity, boolean launcherHasCommand) {
  private static final String GATE = "muster-gate";
  private static final String WORK = "muster-work";

  public static SubmitManifest of(JsonNode manifest) throws InvalidJobException {
    JobPlan plan = JobPlan.of(Validation.accept(manifest));
    return new SubmitManifest((ObjectNode) manifest, plan.identity(), plan.launcherHasCommand());
  }

  /** What to tell the user of the fields that {@link #toJob} leaves out, if it leaves any out. */
  Optional<String> note(JobFiles files) {
    JsonNode spec = written.path("spec");
    boolean inPlace =
        spec.hasNonNull("minWorkers")
            || spec.at("/runPolicy/restartStrategy").asText().equals("InPlace");
    return files.archive().isPresent() && inPlace
        ? Optional.of(
            "with --upload or --download, the job needs all of its workers and restarts in new pods. For minWorkers or restartStrategy InPlace, keep its files on a volume.")
        : Optional.empty();
  }

  /** The job to create. */
  ObjectNode toJob(JobFiles files) throws IOException {
    ObjectNode job = written.deepCopy();
    ObjectNode spec = job.withObjectProperty("spec");
    set(mainContainer(spec, Role.LAUNCHER), LogStartLine.VARIABLE, "1");
    if (files.archive().isPresent()) {
      // Files go to the pods and come back once in each attempt, so each attempt needs all new
      // pods.
      spec.remove("minWorkers");
      if (spec.path("runPolicy") instanceof ObjectNode policy) {
        policy.remove("restartStrategy");
      }
      boolean ownDirectory = spec.hasNonNull("workingDir") || hasDirectory(spec, Role.WORKER);
      for (Role role : Role.values()) {
        set(mount(spec, role, GATE), SubmitGate.VARIABLE, path(GATE));
        boolean getsFiles = role == Role.WORKER || launcherHasCommand();
        if (getsFiles && !ownDirectory && !hasDirectory(spec, role)) {
          mount(spec, role, WORK).put("workingDir", path(WORK));
        }
      }
    }
    SubmittedJob.annotate(job, digest(files), files);
    return job;
  }

  /**
   * A digest of the manifest and the files, by which a later command recognises the same
   * submission.
   */
  String digest(JobFiles files) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update((written + files.downloadName()).getBytes(UTF_8));
      if (files.archive().isPresent()) {
        Files.copy(
            files.archive().get(), new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException impossible) {
      throw new LinkageError("Every JVM has SHA-256.", impossible);
    }
  }

  /** Gives a role's container an empty directory, and returns the container. */
  private static ObjectNode mount(ObjectNode spec, Role role, String volume) {
    ObjectNode pod = spec.withObject("/" + role + "Template/spec");
    pod.withArrayProperty("volumes").addObject().put("name", volume).putObject("emptyDir");
    ObjectNode main = mainContainer(spec, role);
    main.withArrayProperty("volumeMounts")
        .addObject()
        .put("name", volume)
        .put("mountPath", path(volume));
    return main;
  }

  /** A role's container, which is added if the template lacks it. */
  private static ObjectNode mainContainer(ObjectNode spec, Role role) {
    ArrayNode containers =
        spec.withObject("/" + role + "Template/spec").withArrayProperty("containers");
    return container(spec, role)
        .orElseGet(() -> containers.addObject().put("name", role.toString()));
  }

  private static void set(ObjectNode container, String variable, String value) {
    container.withArrayProperty("env").addObject().put("name", variable).put("value", value);
  }

  private static String path(String volume) {
    return "/mnt/" + volume;
  }

  private static boolean hasDirectory(JsonNode spec, Role role) {
    return container(spec, role).filter(main -> main.hasNonNull("workingDir")).isPresent();
  }

  private static Optional<ObjectNode> container(JsonNode spec, Role role) {
    return spec.at("/" + role + "Template/spec/containers")
        .valueStream()
        .filter(container -> role.toString().equals(container.path("name").textValue()))
        .map(ObjectNode.class::cast)
        .findFirst();
  }
}
