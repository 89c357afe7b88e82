package dev.muster.cli;

import dev.muster.cli.manifest.Manifest;
import dev.muster.cli.manifest.ManifestObject;
import dev.muster.cli.render.ObjectsYaml;
import dev.muster.cli.render.Renderer;
import dev.muster.cli.render.Rendering;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.RuntimeImage;
import dev.muster.settings.Release;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code muster render}. */
@Command(
    name = "render",
    description = "Check MPIJobs with no cluster, and print what the operator would create.",
    sortOptions = false)
final class RenderCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The jobs, as YAML or JSON. - is standard input.")
  String file = "";

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      description = "For a job that names none. Default: ${DEFAULT-VALUE}.")
  String namespace = "default";

  @Option(
      names = "--runtime-image",
      paramLabel = "IMAGE",
      description = "The chart's runtimeImage. Default: ${DEFAULT-VALUE}.")
  String image = "localhost/muster-runtime:" + Release.version();

  @Option(
      names = "--pull-policy",
      paramLabel = "POLICY",
      description = "That image's pull policy. Default: ${DEFAULT-VALUE}.")
  String pullPolicy = "IfNotPresent";

  @Option(
      names = "--pull-secret",
      paramLabel = "NAME",
      description = "One of that image's pull secrets. May be repeated.")
  List<String> pullSecrets = new ArrayList<>();

  @Option(
      names = "--gang-scheduler",
      paramLabel = "NAME",
      description = "The chart's gangScheduler.")
  String gangScheduler = "";

  @Option(names = "--network-policy", description = "The chart's networkPolicy.enabled.")
  boolean networkPolicy;

  @Option(
      names = "--cluster-domain",
      paramLabel = "NAME",
      description = "The chart's kubeflow.clusterDomain.")
  String clusterDomain = "";

  @Mixin HelpOption help = new HelpOption();

  @Override
  public Integer call() throws IOException {
    ClusterSettings clusterSettings =
        new ClusterSettings(unlessEmpty(gangScheduler), networkPolicy, pullSecrets);
    Renderer renderer =
        new Renderer(
            namespace,
            new RuntimeImage(image, pullPolicy),
            clusterSettings,
            unlessEmpty(clusterDomain));
    Manifest manifest = Manifest.read(file);
    List<Rendering> renderings = manifest.jobs(renderer::render);
    if (!manifest.others().isEmpty()) {
      Muster.say("leaving out what is no MPIJob: " + ManifestObject.titles(manifest.others()));
    }
    for (int i = 0; i < renderings.size(); i++) {
      String subject = renderings.size() == 1 ? "" : manifest.jobs().get(i).title() + ": ";
      renderings.get(i).notes().forEach(note -> Muster.say(subject + note));
      // Thousands of pods with a large template need not be in memory together.
      Iterator<HasMetadata> objects = renderings.get(i).objects().iterator();
      while (objects.hasNext()) {
        System.out.print(ObjectsYaml.of(objects.next()));
      }
    }
    if (System.out.checkError()) {
      Muster.say("cannot write to standard output.");
      return 1;
    }
    return 0;
  }

  private static Optional<String> unlessEmpty(String value) {
    return value.isEmpty() ? Optional.empty() : Optional.of(value);
  }
}
