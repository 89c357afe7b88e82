package dev.muster.pods;

import dev.muster.pods.template.HostfileVolume;
import dev.muster.pods.template.PodTemplateEditor;
import io.fabric8.kubernetes.api.model.DownwardAPIVolumeFile;
import io.fabric8.kubernetes.api.model.DownwardAPIVolumeFileBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the operator has last told the launcher of a job that restarts in place, such as {@code run
 * 3}. It is an annotation of the launcher's pod, which sees it as a file beside its hostfile.
 */
public record LauncherInstruction(Verb verb, int attempt) {
  public static final String ANNOTATION = "muster.dev/instruction";

  private static final String FILE_NAME = "instruction";
  private static final Pattern TEXT = Pattern.compile("(run|stop|exit) ([0-9]{1,9})");

  /** What the launcher is to do about the attempt. */
  public enum Verb {
    /** Run it, on the hosts of the hostfile. */
    RUN,
    /** Stop its ranks, and wait for the next attempt. */
    STOP,
    /** Stop its ranks, release the workers and exit, since the job has ended. */
    EXIT
  }

  /** The instruction of a launcher. It is empty until the launcher's first attempt. */
  public static Optional<LauncherInstruction> of(Pod launcher) {
    return Optional.ofNullable(launcher.getMetadata().getAnnotations())
        .map(annotations -> annotations.get(ANNOTATION))
        .map(TEXT::matcher)
        .filter(Matcher::matches)
        .map(
            text ->
                new LauncherInstruction(
                    Verb.valueOf(text.group(1).toUpperCase(Locale.ROOT)),
                    Integer.parseInt(text.group(2))));
  }

  /** Whether a launcher takes instructions, and so outlasts an attempt that fails. */
  public static boolean isTakenBy(Pod launcher) {
    return launcher.getSpec().getVolumes().stream()
        .flatMap(volume -> Stream.ofNullable(volume.getDownwardAPI()))
        .flatMap(files -> files.getItems().stream())
        .anyMatch(file()::equals);
  }

  /**
   * Has a launcher take instructions. The file is in the hostfile's volume, so the kubelet changes
   * both in one step.
   */
  static void addTo(PodTemplateEditor launcher, String directory) {
    launcher.annotations.remove(ANNOTATION);
    launcher.main.addToCommand(1, "-Dmuster.instruction=" + directory + "/" + FILE_NAME);
    launcher
        .spec
        .editMatchingVolume(volume -> HostfileVolume.NAME.equals(volume.getName()))
        .editDownwardAPI()
        .addToItems(file())
        .endDownwardAPI()
        .endVolume();
  }

  private static DownwardAPIVolumeFile file() {
    return new DownwardAPIVolumeFileBuilder()
        .withPath(FILE_NAME)
        .withNewFieldRef("v1", "metadata.annotations['" + ANNOTATION + "']")
        .build();
  }

  /** The value of the annotation. */
  public String text() {
    return verb.name().toLowerCase(Locale.ROOT) + " " + attempt;
  }
}
