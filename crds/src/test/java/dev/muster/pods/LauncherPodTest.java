package dev.muster.pods;

import static dev.muster.pods.TestJobs.main;
import static dev.muster.pods.TestJobs.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.plan.Attempt;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherPodTest {
  @Test
  void mpirunRunsOnceInTheJobsImageWithItsWordsAsWritten() throws Exception {
    Pod launcher =
        LauncherPod.build(
            TestJobs.attempt(
                """
        command: [/usr/bin/mpirun, -np, '2']
        args: [$(MUSTER_HOME)/app, $(X), $$]
        image: app
        imagePullPolicy: Never
        envFrom: [{secretRef: {name: s}}]
        workerTemplate: {spec: {imagePullSecrets: [{name: registry}]}}
        """));

    assertThat(main(launcher).getArgs())
        .containsExactly(
            "--", "/usr/bin/mpirun", "-np", "2", "$(MUSTER_HOME)/app", "$$(X)", "$$$$");
    assertThat(main(launcher).getImage()).isEqualTo("app");
    assertThat(main(launcher).getImagePullPolicy()).isEqualTo("Never");
    assertThat(main(launcher).getEnvFrom()).hasSize(1);
    assertThat(tree(launcher.getSpec().getImagePullSecrets()).findValuesAsText("name"))
        .containsExactly("registry");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[mpiexec.hydra, app]",
        "[env, A=b, mpirun, app]",
        "[sh, -c, 'mpirun -np 2 app']",
        "[/bin/bash, -o, pipefail, -lc, 'cd /w && A=\"b c\" exec \"$HOME\"/bin/mpiexec app 2>&1 | tee log']",
        "[sh, -e, -c, \"for i in 1 2; do # it's a sweep\\n mpirun \\\\\\n app $i\\ndone\"]",
        "[sh, -c, \"cat >input <<'END'\\nit's text\\nEND\\nmpirun app\"]"
      })
  void aCommandThatStartsAJobIsTheLaunchers(String command) throws Exception {
    assertThat(TestJobs.attempt("command: " + command).plan().launcherHasCommand()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[./mpirun.sh, app]",
        "[echo, mpirun, app]",
        "[python, -c, 'mpirun = 1']",
        "[sh, run.sh, -c, 'mpirun app']",
        "[sh, -c, 'which mpirun; mpirun --version; app']",
        "[sh, -c, 'mpirun -V 2>&1 | head; app']",
        "[sh, -c, 'echo \"a; mpirun app\" # ; mpirun app']",
        "[sh, -c, \"cat <<END\\nmpirun app\\nEND\\napp\"]",
        "[sh, -c, 'mpiexec -localonly 2 app']",
        "[sh, -c, 'mpirun -np 2 app case-${PMI_RANK}']"
      })
  void anyOtherCommandIsEachRanks(String command) throws Exception {
    assertThat(TestJobs.attempt("command: " + command).plan().launcherHasCommand()).isFalse();
  }

  @Test
  void theLauncherIsPlacedAsTheWorkersAreUnlessItHasItsOwnNodeSelector() throws Exception {
    String fields =
        "nodeSelector: {pool: gpu}\ntolerations: [{key: gpu}]\nimagePullSecrets: [{name: s}]\n";
    Attempt attempt = TestJobs.attempt(fields);
    for (Pod pod :
        List.of(
            LauncherPod.build(attempt), WorkerPod.build(attempt, 0, WorkerAllocation.DEFAULT))) {
      assertThat(pod.getSpec().getNodeSelector()).isEqualTo(Map.of("pool", "gpu"));
      assertThat(pod.getSpec().getTolerations()).hasSize(1);
      assertThat(pod.getSpec().getImagePullSecrets()).hasSize(1);
    }

    Attempt apart =
        TestJobs.attempt(fields + "launcherTemplate: {spec: {nodeSelector: {size: small}}}");
    assertThat(LauncherPod.build(apart).getSpec().getNodeSelector())
        .isEqualTo(Map.of("size", "small"));
  }
}
