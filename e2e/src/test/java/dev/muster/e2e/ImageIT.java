package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(OnCluster.class)
class ImageIT {
  @Test
  void basesAreNotMadeWithAnEngine() {
    assertThat(Command.run(Command.ROOT + "/images/build", "--engine", "docker", "bases").failed())
        .contains("Leave out --engine or bases.");
  }

  @Test
  void theRuntimeIsInjectedIntoAnImageOfNothingButGlibc(
      TestCluster cluster, Namespace namespace, @TempDir Path scratch) throws IOException {
    TestImages.loadWithGlibc(cluster, "localhost/bare:1", scratch);
    namespace.submit(
        """
        image: localhost/bare:1
        command: [java, -cp, /app, dev.muster.e2e.ContainerFacts, "grüße"]
        workers: 2
        workerTemplate:
          spec:
            securityContext: {runAsUser: 1234}
            containers: [{name: worker, securityContext: {readOnlyRootFilesystem: true}}]
        """);
    namespace.awaitJob("Succeeded");

    assertThat(namespace.launcherLog().lines())
        .containsExactlyInAnyOrder(
            "rank=0 uid=1234 user=muster home=true shell=false root=read-only token=false verbs=true argument=grüße",
            "rank=1 uid=1234 user=muster home=true shell=false root=read-only token=false verbs=true argument=grüße");
    assertThat(namespace.get("pod/job-launcher").path("spec").findValuesAsText("image"))
        .containsOnly("localhost/muster-runtime:" + System.getProperty("muster.version"));
  }

  @Test
  void mpiWorksInSuchAnImageWithNoTemplateAndItsLauncherCanRunThereToo(
      TestCluster cluster, Namespace namespace, @TempDir Path scratch) throws IOException {
    TestImages.loadWithGlibc(cluster, "localhost/bare:2", scratch);
    namespace.submit(
        """
        image: localhost/bare:2
        command: [unused]
        workers: 2
        slotsPerWorker: 2
        network: {mode: Pod, fabrics: [shm, tcp], interface: eth0}
        launcherTemplate:
          spec:
            containers:
              - name: launcher
                command: [mpiexec, java, -cp, $(MUSTER_HOME)/examples/pi.jar, Pi]
        """);
    namespace.awaitJob("Succeeded");

    assertThat(namespace.launcherLog()).contains("3.14159");
    assertThat(namespace.get("pod/job-launcher").at("/spec/containers/0/image").asText())
        .isEqualTo("localhost/bare:2");
  }

  @Test
  void anImageWithoutGlibcIsDiagnosedAndNotTriedAgain(
      TestCluster cluster, Namespace namespace, @TempDir Path scratch) throws IOException {
    TestImages.loadWithoutGlibc(cluster, "localhost/no-glibc:1", scratch);
    namespace.submit(
        "{image: 'localhost/no-glibc:1', command: [app], workers: 1, runPolicy: {backoffLimit: 3}}");
    JsonNode status = namespace.awaitJob("Failed");

    assertThat(status.at("/failure/reason").asText()).isEqualTo("UnsupportedImage");
    assertThat(status.at("/failure/message").asText())
        .contains("localhost/no-glibc:1", "musl", "glibc");
    assertThat(status.path("attempt").asInt()).isEqualTo(1);
  }

  @Test
  void theFortranExampleRunsFromAnImageWithNoJavaAndNoMpi(
      TestCluster cluster, Namespace namespace, @TempDir Path scratch) throws IOException {
    assumeTrue(Command.areInstalled("gfortran"), "It needs gfortran.");
    Path example = Command.ROOT.resolve("examples/fortran");
    Path program = scratch.resolve("program");
    Command.run(
            "env",
            "MUSTER_MODULE_DIR=" + scratch,
            Command.ROOT.resolve("runtime/cli/target/muster/bin/mpifort").toString(),
            example.resolve("broadcast.f90").toString(),
            "-o",
            program.toString())
        .succeeded();
    TestImages.loadWithProgram(cluster, "localhost/fortran:1", program, scratch);
    namespace.submitExample("fortran/mpijob.yaml", "{image: 'localhost/fortran:1'}");
    JsonNode status = namespace.awaitJob("Succeeded");

    assertThat(namespace.launcherLog()).contains("all 4 ranks got 42");
    assertThat(status.path("fabrics").toString()).isEqualTo("[\"shm\",\"tcp\"]");
  }
}
