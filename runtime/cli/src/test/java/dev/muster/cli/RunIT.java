package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.muster.cli.Terminal.Result;
import dev.muster.cli.Terminal.Running;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code muster run}. */
class RunIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  private void job(String spec) throws IOException {
    terminal.write(
        "job.yaml",
        "apiVersion: muster.dev/v1\nkind: MPIJob\nmetadata: {name: demo}\nspec:\n"
            + spec.indent(2));
  }

  @Test
  void piUsesShmInsideAWorkerAndTcpBetweenWorkers() throws Exception {
    Result result =
        terminal.run("MUSTER_DEBUG=1 muster run \"$1/examples/pi/mpijob.yaml\"", Built.CHECKOUT);
    assertThat(result.succeeded().out()).startsWith("pi is approximately 3.14159265358");
    assertThat(result.err())
        .startsWith("muster: ignoring what means nothing without a cluster: spec.resources\n")
        .containsPattern("rank 0 of 4 on pi-worker-0, .*shm to 1, tcp to 2-3\n")
        .containsPattern("rank 1 of 4 on pi-worker-0, .*shm to 0, tcp to 2-3\n")
        .containsPattern("rank 2 of 4 on pi-worker-1, .*shm to 3, tcp to 0-1\n")
        .containsPattern("rank 3 of 4 on pi-worker-1, .*shm to 2, tcp to 0-1\n")
        .hasLineCount(5);
  }

  @Test
  void textReachesTheRankUnchangedEvenInTheCLocale() throws Exception {
    job(
        """
        command: [sh, -c, 'printf "%s|" "$PWD" "$A" "$MUSTER_FABRICS" "$@"', sh,
                  größe, "", a  b, '"$(A)" $$ *', ":", "@file", $(MUSTER_HOME)/x]
        workers: 1
        workingDir: /usr
        env: [{name: A, value: "ü; $x"}]
        network: {fabrics: [tcp]}
        """);
    assertThat(terminal.run("LC_ALL=C muster run - <job.yaml"))
        .isEqualTo(
            new Result(
                0, "/usr|ü; $x|tcp|größe||a  b|\"$(A)\" $$ *|:|@file|" + Built.HOME + "/x|", ""));
  }

  @Test
  void namesEachFieldThatMeansNothingWithoutACluster() throws Exception {
    job(
        """
        command: ["true"]
        workers: 1
        image: example.com/app:1
        env: [{name: A, value: a}, {name: B, valueFrom: {secretKeyRef: {name: s, key: k}}}]
        network: {mode: Pod, interface: ib0}
        runPolicy: {backoffLimit: 2, activeDeadlineSeconds: 600, suspend: true}
        workerTemplate: {spec: {containers: [{name: worker}], nodeSelector: {gpu: big}}}
        """);
    assertThat(terminal.run("muster run job.yaml").succeeded().err())
        .endsWith(
            ": spec.image, spec.env[1].valueFrom, spec.network.mode, spec.network.interface,"
                + " spec.runPolicy.backoffLimit, spec.runPolicy.suspend, spec.workerTemplate\n");
  }

  @Test
  void theLaunchersOwnCommandRunsWithTheVariablesAndDirectoriesOfTheTemplates() throws Exception {
    job(
        """
        command: [echo, not run]
        workers: 2
        env: [{name: A, value: "$(T)-größe"}]
        workerTemplate:
          spec:
            initContainers: [{name: fetch, image: fetch}]
            containers:
              - name: worker
                workingDir: /usr
                env: [{name: T, value: w}, {name: MUSTER_STALL_REPORT, value: "7"}]
                envFrom: [{configMapRef: {name: c}}]
        launcherTemplate:
          spec:
            containers:
              - name: launcher
                workingDir: /etc
                env: [{name: T, value: l}, {name: OWN, value: own}]
                command: [sh, -c]
                args:
                  - |
                    echo "$PWD $1 $2 $3 $$(grep -c name= $MUSTER_HOSTFILE)"
                    mpiexec sh -c 'echo $PWD $A $MUSTER_ATTEMPT $MUSTER_STALL_REPORT ${OWN-unset}'
                    sleep 600 &
                    exit 5
                  - sh
                  - $(A)
                  - $$(A)
                  - $(MUSTER_HOME)
        """);
    Result result = terminal.run("LC_ALL=C MUSTER_STALL_REPORT=9 muster run job.yaml");

    assertThat(result.code()).as(result.err()).isEqualTo(5);
    assertThat(result.lines())
        .containsExactly(
            "/etc l-größe $(A) " + Built.HOME + " 2",
            "/usr w-größe 1 7 unset",
            "/usr w-größe 1 7 unset");
    assertThat(result.err().lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .endsWith(": spec.workerTemplate.spec.containers[worker].envFrom[0]"),
            line -> assertThat(line).endsWith(": fetch of the worker"));
  }

  @ParameterizedTest
  @CsvSource({"INT, -, 130", "TERM, '', 143", "KILL, -, 137"})
  void aLaunchersScriptEndsWithTheCommandAndHasNotSucceeded(String signal, String group, int code)
      throws Exception {
    job(
        """
        command: [unused]
        workers: 1
        launcherTemplate:
          spec:
            containers:
              - name: launcher
                command: [sh, -c, "trap 'exit 0' INT TERM; mpiexec sh -c 'echo up; sleep 600'; sleep 600"]
        """);
    Running job = terminal.start("exec setsid env --default-signal muster run job.yaml");
    job.awaitLines(1);
    terminal.run("kill -$1 $2", signal, group + job.process().pid()).succeeded();
    assertThat(job.finish().code()).isEqualTo(code);
    terminal.awaitNoProcess();
  }

  @Test
  void ctrlZSuspendsTheRanksOfALaunchersScriptUntilTheCommandGoesOn() throws Exception {
    job(
        """
        command: [unused]
        workers: 1
        launcherTemplate:
          spec:
            containers: [{name: launcher, command: [sh, -c, "mpiexec sh rank && echo done"]}]
        """);
    terminal.write("rank", "echo $$ >pid; read -r go <proceed");
    terminal.write(
        "session",
        """
        set -m; mkfifo proceed
        stopped() { [[ -s pid && $(ps -o state= -p "$1") = T ]]; }
        muster run job.yaml & job=$!
        until [[ -s pid ]]; do sleep 0.05; done
        kill -TSTP -- -$job
        set +m
        until stopped $job && stopped $(<pid); do sleep 0.05; done
        kill -CONT -- -$job
        echo go >proceed
        while [[ -e /proc/$job ]]; do sleep 0.05; done
        """);
    assertThat(terminal.run("env --default-signal bash session").succeeded().lines())
        .containsExactly("done");
  }

  @Test
  void workersShareThisMachineAndAreNotBoundToTheSameCore() throws Exception {
    job(
        """
        command: [sh, -c, 'echo $OMP_NUM_THREADS $MUSTER_HOST_CPUS $(OMP_NUM_THREADS= nproc)']
        workers: 2
        slotsPerWorker: 2
        """);
    String cpus = Built.twoCpus();
    assertThat(terminal.run("taskset -c $1 muster run job.yaml", cpus).succeeded().lines())
        .hasSize(4)
        .containsOnly("1 1 " + cpus.split(",", -1).length);
  }

  @Test
  void exitsWithTheFailedRanksCodeAndNamesItsWorker() throws Exception {
    job(
        "command: [java, -cp, '%s', Mistake, exit]\nworkers: 2"
            .formatted(Built.programs(terminal)));
    Result result = terminal.run("muster run job.yaml");
    assertThat(result.code()).isEqualTo(3);
    assertThat(result.err()).contains("mpiexec: rank 1 on demo-worker-1 ");
  }

  /** A negative pid is the process group, to which a terminal sends its signals. */
  @ParameterizedTest
  @CsvSource({"TERM, '', 143", "INT, -, 130", "HUP, -, 129", "KILL, '', 137", "KILL, -, 137"})
  void leavesNothingBehindOnASignal(String signal, String group, int code) throws Exception {
    job(
        "command: [java, -cp, '%s', Ring, '1', proceed]\nworkers: 2"
            .formatted(Built.programs(terminal)));
    Running job = terminal.start("exec setsid env --default-signal muster run job.yaml");
    job.awaitLines(2);
    terminal.run("kill -$1 $2", signal, group + job.process().pid()).succeeded();
    Result result = job.finish();
    assertThat(result.code()).as(result.err()).isEqualTo(code);
    if (signal.equals("KILL")) {
      terminal.awaitNoProcess();
    } else {
      assertThat(result.err()).hasLineCount(1).contains("SIG" + signal);
    }
  }

  @Test
  void agentsThatNoMpiexecHasReachedYetEndWithIt() throws Exception {
    job("command: [sleep, '600']\nworkers: 2");
    Running job = terminal.start("exec muster run job.yaml");
    await()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Terminal.TIMEOUT)
        .until(() -> job.process().descendants().anyMatch(RunIT::isJava));
    job.process().destroyForcibly();
    terminal.awaitNoProcess();
  }

  private static boolean isJava(ProcessHandle process) {
    return process.info().commandLine().orElse("").matches("\\S*/java .*launcher.Agent .*");
  }

  @Test
  void aFilesJobsRunInTurnWithItsConfigMapsAndEachGroupWithItsOwnSettings() throws Exception {
    terminal.write(
        "jobs.yaml",
        """
        apiVersion: muster.dev/v1
        kind: MPIJob
        metadata: {name: fails}
        spec: {command: [sh, -c, 'echo $PWD; exit 7'], workers: 1, workingDir: /etc}
        ---
        apiVersion: v1
        kind: List
        items:
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {A: map}}
          - {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {k: secret}}
          - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}
          - apiVersion: muster.dev/v1
            kind: MPIJob
            metadata: {name: groups}
            spec:
              command: [sh, -c, 'echo $RANK $A $MUSTER_STALL_REPORT $PWD']
              envFrom: [{configMapRef: {name: c}}]
              env: [{name: MUSTER_STALL_REPORT, value: "7"}]
              workerGroups:
                - {name: a, workers: 1}
                - name: b
                  workers: 1
                  workingDir: /usr
                  env:
                    - {name: A, valueFrom: {secretKeyRef: {name: s, key: k}}}
                    - {name: MUSTER_STALL_REPORT, value: "8"}
        """);
    Result result = terminal.run("muster run - <jobs.yaml");

    assertThat(result.code()).as(result.err()).isEqualTo(7);
    assertThat(result.lines())
        .containsExactlyInAnyOrder("/etc", "0 map 7 " + terminal.directory(), "1 secret 8 /usr");
    assertThat(result.err().lines().filter(line -> line.startsWith("muster: ")))
        .containsExactly(
            "muster: ignoring the objects that need a cluster: PersistentVolumeClaim data",
            "muster: running fails, job 1 of 2.",
            "muster: running groups, job 2 of 2.",
            "muster: 1 of 2 jobs failed: fails");
    assertThat(terminal.run("muster render - <jobs.yaml").succeeded().out())
        .contains("\"fails-launcher\"", "\"groups-worker-1\"")
        .doesNotContain("PersistentVolumeClaim");
  }

  @Test
  void aSignalAlsoKeepsTheLaterJobsFromRunning() throws Exception {
    String job =
        """
        ---
        {apiVersion: muster.dev/v1, kind: MPIJob, metadata: {generateName: a-},
         spec: {command: [sh, -c, 'echo up; sleep 600'], workers: 1}}
        """;
    terminal.write("jobs.yaml", job + job);
    Running jobs = terminal.start("exec muster run jobs.yaml");
    jobs.awaitLines(1);
    jobs.process().toHandle().destroy();
    Result result = jobs.finish();
    assertThat(result.code()).isEqualTo(143);
    assertThat(result.lines()).containsExactly("up");
  }

  /** Attempt N exits with N. */
  @ParameterizedTest
  @CsvSource({"1, 9, 3", "5, 2, 2"})
  void aJobThatRestartsInPlaceFollowsItsRules(int limit, int fatal, int attempts) throws Exception {
    job(
        """
        command: [sh, -c, 'echo $MUSTER_ATTEMPT; exit $MUSTER_ATTEMPT']
        workers: 1
        runPolicy:
          restartStrategy: InPlace
          backoffLimit: %d
          podFailurePolicy:
            rules:
              - {action: Ignore, onExitCodes: {operator: In, values: [1]}}
              - {action: FailJob, onExitCodes: {operator: In, values: [%d]}}
        """
            .formatted(limit, fatal));
    Result result = terminal.run("muster run job.yaml");
    assertThat(result.code()).as(result.err()).isEqualTo(attempts);
    assertThat(String.join("", result.lines())).isEqualTo("123".substring(0, attempts));
    assertThat(result.err()).doesNotContain("ignoring");
  }

  @Test
  void theDeadlineEndsTheJob() throws Exception {
    job("command: [sleep, '600']\nworkers: 1\nrunPolicy: {activeDeadlineSeconds: 1}");
    Result result = terminal.run("muster run job.yaml");
    assertThat(result.code()).isEqualTo(143);
    assertThat(result.err()).contains("activeDeadlineSeconds of 1.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          job.yaml    | {command: [a], "wor\\nkers": 1}  | job.yaml: spec.wor kers: unknown field
          job.yaml    | {command: [a], workers: 2000}    | one machine runs at most 64 workers
          absent.yaml | {}                               | cannot read absent.yaml (No such file
          /dev/zero   | {}                               | /dev/zero: a manifest may take at most
          """)
  void aJobThatCannotRunGetsOneLine(String file, String spec, String expected) throws Exception {
    job(spec);
    Result result = terminal.run("muster run $1", file);
    assertThat(result.code()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).hasLineCount(1).startsWith("muster: " + expected);
  }
}
