package dev.muster.e2e;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Tests the {@code muster} commands that work on a cluster. */
@ExtendWith(OnCluster.class)
class SubmitIT {
  private static final String PREAMBLE =
      """
      set -eu; cd "$1"; ns=$2 root=$3; export JAVA_HOME=$4
      PATH=$root/runtime/cli/target/muster/bin:$JAVA_HOME/bin:$PATH
      trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
      await() {
        local deadline=$((SECONDS + 240))
        until "$@"; do ((SECONDS < deadline)) || { tail ./*.log; exit 1; }; sleep 0.5; done
      }
      """;

  @TempDir Path directory;

  private Command shell(TestCluster cluster, Namespace namespace, String spec, String script)
      throws IOException {
    // A rank may wait long for its script, and a stall report would be among the job's output.
    String quiet = Namespace.withDefault(spec, "MUSTER_STALL_REPORT", "0");
    Files.writeString(directory.resolve("job.yaml"), Namespace.job(Namespace.forBusyNodes(quiet)));
    return cluster.run(
        "bash",
        "-c",
        PREAMBLE + script,
        "bash",
        directory.toString(),
        namespace.name(),
        Command.ROOT.toString(),
        System.getProperty("java.home"));
  }

  @Test
  void aLocalJarRunsInAnImageWithNoShellAndOutlivesAnInterruptedCommand(
      TestCluster cluster, Namespace namespace, @TempDir Path scratch) throws IOException {
    TestImages.loadWithGlibc(cluster, "localhost/bare:submit", scratch);
    byte[] large = new byte[8 << 20];
    new Random(1).nextBytes(large);
    Files.write(Files.createDirectory(directory.resolve("data")).resolve("large"), large);
    String spec =
        """
        image: localhost/bare:submit
        command: [java, -cp, app.jar, Shipped]
        workers: 2
        workerTemplate:
          spec:
            containers: [{name: worker, securityContext: {readOnlyRootFilesystem: true}}]
        """;
    String script =
        """
        mpijavac -d classes "$root/e2e/src/test/resources/Shipped.java"; jar cf app.jar -C classes .
        printf hello >data/word; touch data/$'gr\\xc3\\xb6\\xc3\\x9fe 100%'
        submit=(muster submit -n "$ns" job.yaml --upload app.jar --upload data --download out/)
        "${submit[@]}" >first.log 2>&1 &
        await grep -q 'read hello' first.log
        waits() {
          muster stacks -n "$ns" job >stacks.log &&
            grep -q 'tag 42' stacks.log && grep -q 'outside MPI' stacks.log
        }
        await waits
        kubectl -n "$ns" get mj/job -o yaml | muster render - >rendered.yaml
        kubectl -n "$ns" get pods,secrets,networkpolicies -l muster.dev/job=job -o json >created.json
        kill $!; wait $! || true
        kubectl -n "$ns" exec job-worker-1 -c worker -- /opt/muster/jre/bin/java -cp app.jar Shipped go
        # As if the command had been away for a day since the ranks ended.
        gate() { kubectl -n "$ns" exec job-launcher -- "$@"; }
        await gate test -e /mnt/muster-gate/ENDED 2>/dev/null
        gate touch -d yesterday /mnt/muster-gate/SEEN
        "${submit[@]}"
        diff -r data out/data
        """;
    Command run = shell(cluster, namespace, spec, script);

    assertThat(run.succeeded().lines()).containsExactly("read hello", "done");
    assertThat(run.err()).contains("following job", "job succeeded.");
    assertThat(directory.resolve("first.log")).content().contains("job goes on.");
    assertThat(directory.resolve("stacks.log"))
        .content()
        .containsPattern("rank 0 on job-worker-0 .*recv.*Shipped.java:16")
        .containsPattern("rank 1 on job-worker-1 is outside MPI");
    assertThat(directory.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("data", "rank", "rank.job-worker-1");
    assertThat(directory.resolve("out/rank")).hasContent("rank 0");
    assertThat(directory.resolve("out/rank.job-worker-1")).hasContent("rank 1");
    assertRenderedIsWhatWasCreated();
  }

  /** The cluster adds defaults, and the operator the hostfile. */
  @Test
  @Tag("long")
  void theOutputOfAttemptsInPlaceIsPrintedOnceAlsoAcrossLaunchers(
      TestCluster cluster, Namespace namespace) throws IOException {
    String spec =
        """
        command: [sh, -c, 'echo ran $MUSTER_ATTEMPT; case $MUSTER_ATTEMPT in 2) sleep 600 ;; *) exit 3 ;; esac']
        workers: 1
        runPolicy: {restartStrategy: InPlace, backoffLimit: 3}
        """;
    String script =
        """
        muster submit -n "$ns" job.yaml >out.log 2>err.log &
        await grep -q 'ran 2' out.log
        kubectl -n "$ns" delete pod job-launcher --wait=false >/dev/null
        wait $! || echo "exit $?"
        grep '^ran' out.log
        """;
    assertThat(shell(cluster, namespace, spec, script).succeeded())
        .isEqualTo("exit 3\nran 1\nran 2\nran 3\nran 4\n");
  }

  private void assertRenderedIsWhatWasCreated() throws IOException {
    List<JsonNode> rendered = Chart.objects(Files.readString(directory.resolve("rendered.yaml")));
    JsonNode created = Namespace.parse(Files.readString(directory.resolve("created.json")));
    Map<String, JsonNode> byName =
        created.path("items").valueStream().collect(toMap(SubmitIT::name, item -> item));
    assertThat(rendered).map(SubmitIT::name).containsExactlyInAnyOrderElementsOf(byName.keySet());
    for (JsonNode object : rendered) {
      ((ObjectNode) object).remove("stringData");
      assertWithin(name(object), object, byName.get(name(object)));
    }
  }

  private static String name(JsonNode object) {
    return object.path("kind").asText() + "/" + object.at("/metadata/name").asText();
  }

  private static void assertWithin(String path, JsonNode part, JsonNode whole) {
    if (part.isObject()) {
      part.forEachEntry((key, value) -> assertWithin(path + "." + key, value, whole.path(key)));
    } else if (part.isArray()) {
      assertThat(whole.size()).as(path).isEqualTo(part.size());
      for (int i = 0; i < part.size(); i++) {
        assertWithin(path + "[" + i + "]", part.get(i), whole.get(i));
      }
    } else if (!(whole.isMissingNode() && part.toString().equals("false"))) {
      assertThat(whole).as(path).isEqualTo(part);
    }
  }

  @Test
  void anUploadThatCannotBeWrittenIsNamedAndLeavesNoJob(TestCluster cluster, Namespace namespace)
      throws IOException {
    Files.write(directory.resolve("large"), new byte[64 << 20]);
    Command run =
        shell(
            cluster,
            namespace,
            "{command: [app], workers: 1, workingDir: /usr}",
            "muster submit -n \"$ns\" job.yaml --upload large");

    assertThat(run.exitCode()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).contains("job-worker-0: /usr/large: Permission denied", "workingDir");
    assertThat(namespace.names("mj,pods")).isEmpty();
  }

  @Test
  void everyAttemptGetsTheFilesAndAFailedJobGivesItsResultsAndItsCode(
      TestCluster cluster, Namespace namespace) throws IOException {
    String spec =
        """
        command: [unused]
        workers: 1
        runPolicy: {backoffLimit: 1}
        launcherTemplate:
          spec:
            containers: [{name: launcher, command: [./script, launch]}]
        """;
    Files.writeString(
        directory.resolve("script"),
        """
        #!/bin/sh
        echo "$1 $MUSTER_ATTEMPT" | tee out/$1
        [ $1 = rank ] && exit 7
        mpiexec ./script rank
        """);
    String script =
        "chmod +x script; muster submit -n \"$ns\" job.yaml --upload script --download out";
    Command run = shell(cluster, namespace, spec, script);

    assertThat(run.exitCode()).as(run.err()).isEqualTo(7);
    assertThat(run.out().lines())
        .containsSubsequence("launch 1", "rank 1", "launch 2", "rank 2")
        .noneMatch(line -> line.contains("muster-report"));
    assertThat(run.err()).contains("job failed: RankFailed: rank 0 on job-worker-0");
    assertThat(directory.resolve("out/launch")).hasContent("launch 2");
    assertThat(directory.resolve("out/rank")).hasContent("rank 2");
    assertThat(kept("out", "attempt-1/job-worker-0/rank")).hasContent("rank 1");
  }

  @Test
  @Tag("long")
  void aWorkerThatDiesWhileTheCommandIsAwayTakesOnlyItsOwnResults(
      TestCluster cluster, Namespace namespace) throws IOException {
    String spec =
        """
        command: [sh, -c, 'echo saved >out/$PMI_RANK; echo started $PMI_RANK; exec sleep 600']
        workers: 2
        runPolicy: {suspend: true, backoffLimit: 1}
        workerTemplate: {spec: {terminationGracePeriodSeconds: 1}}
        """;
    String submit = "muster submit -n \"$ns\" job.yaml --download out";
    String leave = submit + " >%s.log 2>&1 & await grep -q '%s' %1$s.log;";
    shell(cluster, namespace, spec, leave.formatted("first", "created")).succeeded();
    namespace.patchJob("{runPolicy: {suspend: false}}").succeeded();
    namespace.awaitJob("Running");
    namespace.kill("job-worker-1"); // It has not had its upload yet.

    String both = leave.formatted("second", "started 0") + "await grep -q 'started 1' second.log";
    shell(cluster, namespace, spec, both).succeeded();
    assertThat(namespace.get("mj/job").at("/status/failure/reason").asText())
        .isEqualTo("WorkerFailed");
    namespace.kill("job-worker-1");
    Namespace.eventually(
        () -> assertThat(namespace.launcherLog()).containsPattern("mpiexec: .*job-worker-1"));

    Command run = shell(cluster, namespace, spec, submit);
    assertThat(run.exitCode()).as(run.err()).isEqualTo(137);
    assertThat(run.err())
        .contains("files of 1 pod(s) are missing", "job failed: WorkerFailed: Pod job-worker-1");
    assertThat(directory.resolve("out/0")).hasContent("saved");
  }

  /** A path in what is kept of the only job that has left something in a download directory. */
  private Path kept(String download, String path) throws IOException {
    try (Stream<Path> jobs = Files.list(directory.resolve(download).resolve(".muster-kept"))) {
      return jobs.filter(job -> Files.exists(job.resolve(path)))
          .findFirst()
          .orElseThrow()
          .resolve(path);
    }
  }

  @Test
  void aDirectoryThatGoesBothWaysLosesNoEditNoUpdateAndNoGoodResult(
      TestCluster cluster, Namespace namespace) throws IOException {
    Files.writeString(
        directory.resolve("rank"),
        """
        if [ -e data/result ]; then : >data/result; exit 3; fi
        echo started
        [ $PMI_RANK = 1 ] || exit 0
        until [ -e go ]; do sleep 0.1; done
        echo updated >data/state; echo good >data/result
        mkdir data/z; touch data/z/z; chmod 0 data/z
        """);
    String script =
        """
        mkdir data; echo uploaded | tee data/state >data/notes
        submit=(muster submit -n "$ns" job.yaml --upload rank --upload data --download data)
        "${submit[@]}" >first.log 2>&1 &
        await grep -q started first.log
        echo edited >data/notes
        kubectl -n "$ns" exec job-worker-1 -- touch go
        wait $! && exit 1
        "${submit[@]}" 2>refused.log && exit 1
        kubectl -n "$ns" exec job-worker-1 -- chmod 700 data/z
        "${submit[@]}" --attach job
        "${submit[@]}" 2>failed.log || echo "code $?"
        """;
    Command run = shell(cluster, namespace, "{command: [sh, rank], workers: 2}", script);

    assertThat(run.succeeded().lines()).startsWith("started", "started").endsWith("code 3");
    assertThat(directory.resolve("first.log"))
        .content()
        .contains("cannot fetch the results of job-worker-1", "Permission denied");
    assertThat(directory.resolve("refused.log")).content().contains("--attach job", "--replace");
    assertThat(directory.resolve("data").toFile().list())
        .containsExactlyInAnyOrder("notes", "state", "result", "z", ".muster-kept");
    assertThat(directory.resolve("data/notes")).hasContent("edited");
    assertThat(directory.resolve("data/state")).hasContent("updated");
    assertThat(directory.resolve("data/result")).hasContent("good");
    assertThat(kept("data", "replaced/state")).hasContent("uploaded");
    assertThat(directory.resolve("failed.log")).content().contains("data/result stays as it is");
  }

  @Test
  void aFinishedJobOutlivesItsTimeToLiveAndTheNextCommandUntilItsOutputIsSeen(
      TestCluster cluster, Namespace namespace) throws IOException {
    String spec =
        """
        command: [sh, -c, 'echo started; until [ -e /tmp/go ]; do sleep 0.1; done; echo unseen']
        workers: 1
        runPolicy: {ttlSecondsAfterFinished: 0}
        """;
    String script =
        """
        muster submit -n "$ns" job.yaml >first.log 2>&1 &
        await grep -q started first.log
        kill $!; wait $! || true
        kubectl -n "$ns" exec job-worker-0 -- touch /tmp/go
        kubectl -n "$ns" wait mj/job --for=condition=Succeeded --timeout=4m >&2
        sed s/unseen/other/ job.yaml | muster submit -n "$ns" - 2>refused.log && exit 1
        muster submit -n "$ns" job.yaml
        kubectl -n "$ns" wait mj/job --for=delete --timeout=4m >&2
        """;
    Command run = shell(cluster, namespace, spec, script);

    assertThat(run.succeeded().lines()).containsExactly("started", "unseen");
    assertThat(run.err()).contains("nobody has seen").doesNotContain("created");
    assertThat(directory.resolve("refused.log")).content().contains("nobody has seen");
  }

  @Test
  @Tag("long")
  void outputThatWasRotatedAwayOrWentWithItsPodIsReportedAsMissing(
      TestCluster cluster, Namespace namespace) throws IOException {
    Files.writeString(
        directory.resolve("rank"),
        """
        echo started
        until [ -e /tmp/go ]; do sleep 0.1; done
        yes $(printf %01000d 0) | head -n 11000
        until [ -e /tmp/end ]; do sleep 0.1; done
        echo last
        """);
    String script =
        """
        submit=(muster submit -n "$ns" job.yaml --upload rank)
        "${submit[@]}" >first.log 2>&1 &
        await grep -q started first.log
        kill $!; wait $! || true
        kubectl -n "$ns" exec job-worker-0 -- touch /tmp/go
        rotated() {
          kubectl -n "$ns" logs job-launcher --limit-bytes=200 >head.log && ! grep -q started head.log
        }
        await rotated
        kubectl -n "$ns" exec job-worker-0 -- touch /tmp/end
        kubectl -n "$ns" wait mj/job --for=condition=Succeeded --timeout=4m >&2
        "${submit[@]}" >tail.out 2>rotated.log || echo "code $?"
        tail -n 1 tail.out
        kubectl -n "$ns" delete pod job-launcher >&2
        "${submit[@]}" 2>gone.log || echo "code $?"
        kubectl -n "$ns" get mj/job -o 'jsonpath={.metadata.annotations.muster\\.dev/seen}'
        """;
    Command run = shell(cluster, namespace, "{command: [sh, rank], workers: 1}", script);

    assertThat(run.succeeded().lines()).containsExactly("code 1", "last", "code 1", "true");
    assertThat(directory.resolve("rotated.log"))
        .content()
        .contains("the start of the output is missing", "/var/log/pods/" + namespace.name());
    assertThat(directory.resolve("gone.log"))
        .content()
        .contains("nobody has seen", "its output has gone with its launcher's pod");
  }

  @Test
  void whatAVolumeHeldBeforeIsNoResultButWhatAnEarlierAttemptLeftThereIs(
      TestCluster cluster, Namespace namespace) throws IOException {
    String node = namespace.names("nodes").getFirst();
    String volume = Volumes.claim(cluster, namespace, node);
    cluster
        .onNode(node, "cd " + volume + "; mkdir -m 777 out; echo stale | tee out/old >out/result")
        .succeeded();
    Files.writeString(Files.createDirectory(directory.resolve("out")).resolve("result"), "newer");
    Files.writeString(
        directory.resolve("rank"),
        """
        if [ $MUSTER_ATTEMPT = 1 ]; then echo first >out/first; exit 3; fi
        echo "attempt 2 runs"
        until [ -e /tmp/go ]; do sleep 0.1; done
        echo second >out/second
        """);
    String spec =
        """
        command: [sh, rank]
        workers: 1
        workingDir: /data
        volumes: [{claimName: data, mountPath: /data}]
        runPolicy: {backoffLimit: 1}
        """;
    // The first attempt's copy is taken away, as if its pod had gone before it was fetched.
    String script =
        """
        muster submit -n "$ns" job.yaml --upload rank --download out >submit.log 2>&1 &
        await grep -q 'attempt 2 runs' submit.log
        rm -r out/.muster-kept/*/attempt-1
        kubectl -n "$ns" exec job-worker-0 -- touch /tmp/go
        wait $! || { cat submit.log; exit 1; }
        """;
    Command run = shell(cluster, namespace, spec, script);

    run.succeeded();
    assertThat(directory.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("result", "first", "second");
    assertThat(directory.resolve("out/result")).hasContent("newer");
    assertThat(directory.resolve("out/first")).hasContent("first");
  }
}
