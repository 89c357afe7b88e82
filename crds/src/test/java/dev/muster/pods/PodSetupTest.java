package dev.muster.pods;

import static dev.muster.pods.TestJobs.attempt;
import static dev.muster.pods.TestJobs.main;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodSetupTest {
  @TempDir Path directory;

  private static Pod worker(String fields) throws Exception {
    return WorkerPod.build(attempt(fields), 0, WorkerAllocation.DEFAULT);
  }

  private static List<String> mounts(Container container) {
    return container.getVolumeMounts().stream()
        .filter(mount -> mount.getName().matches("muster-(setup|shm)"))
        .map(VolumeMount::getMountPath)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                       | /dev/shm /etc/hosts /etc/mpi /etc/passwd /etc/group /var/muster/home
          {securityContext: {runAsUser: 0}}        | /dev/shm /etc/hosts /etc/mpi
          {securityContext: {runAsNonRoot: false}, hostIPC: true} | /etc/hosts /etc/mpi
          {containers: [{name: worker, volumeMounts: [{name: a, mountPath: /dev/shm/}, {name: a, mountPath: /etc/passwd}]}], volumes: [{name: a, emptyDir: {}}]} | /etc/hosts /etc/mpi
          """)
  void whatTheTemplateBringsStays(String template, String paths) throws Exception {
    assertThat(mounts(main(worker("workerTemplate: {spec: %s}".formatted(template)))))
        .containsExactly(paths.split(" ", -1));
  }

  @Test
  void onlyALauncherWithACommandIsSetUp() throws Exception {
    assertThat(mounts(main(LauncherPod.build(attempt(""))))).isEmpty();
    String command = "launcherTemplate: {spec: {containers: [{name: launcher, command: [sh]}]}}";
    Container launcher = main(LauncherPod.build(attempt(command)));
    assertThat(mounts(launcher)).contains("/etc/hosts", "/etc/passwd").doesNotContain("/etc/mpi");
    assertThat(launcher.getCommand()).contains("-Dmuster.hostsFile=/etc/hosts");
  }

  @Test
  void workerIsToldOfItsGpus() throws Exception {
    assertThat(main(worker("resources: {limits: {amd.com/gpu: 4, rdma/hca: 1}}")).getEnv())
        .extracting(variable -> variable.getName() + "=" + variable.getValue())
        .contains("MUSTER_WORKER_GPUS=amd:4");
  }

  /**
   * Runs the real script on an image's users, with 7 for this process's user and 8 for its group.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                        | muster:x:7:8::/var/muster/home:/bin/sh
          a:x:1:1:A \\n *:/a:/bin/a     | a:x:1:1:A \\n *:/a:/bin/a;muster:x:7:8::/var/muster/home:/bin/sh
          muster:x:1:1::/a:             | muster:x:1:1::/a:;muster7:x:7:8::/var/muster/home:/bin/sh
          me:x:7:7::/nonexistent:/bin/a | me:x:7:7::/var/muster/home:/bin/a
          me:x:7:7::/tmp:/bin/a         | me:x:7:7::/tmp:/bin/a
          me:x:7:7::/claim/me:/bin/a    | me:x:7:7::/claim/me:/bin/a
          """)
  void imagesUsersStayAndOursHasAHome(String image, String expected) throws Exception {
    if (image != null) {
      Files.writeString(directory.resolve("image-passwd"), image);
    }
    Files.writeString(directory.resolve("status"), "Name:\tsh\nUid:\t7\t7\nGid:\t8\t8\n");
    Container setup =
        worker("volumes: [{claimName: a, mountPath: /claim}]")
            .getSpec()
            .getInitContainers()
            .getFirst();
    List<String> command = new ArrayList<>(setup.getCommand());
    for (String word : setup.getArgs()) {
      // The kubelet would expand these.
      assertThat(word).doesNotContain("$(", "$$");
      command.add(word.replace("/proc/self/", "").replaceAll("/etc/(passwd|group)", "image-$1"));
    }
    assertThat(new ProcessBuilder(command).directory(directory.toFile()).start().waitFor())
        .isZero();
    assertThat(Files.readAllLines(directory.resolve("passwd")))
        .containsExactly(expected.split(";", -1));
    assertThat(directory.resolve("group")).hasContent("muster:x:8:");
  }
}
