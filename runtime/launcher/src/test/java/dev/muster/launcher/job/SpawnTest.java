package dev.muster.launcher.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.UnavailableReason;
import dev.muster.launcher.testing.JobFixture;
import dev.muster.settings.SpawnRequest;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Spawns as mpiexec sees them. Hosts a and b have a rank each. */
class SpawnTest {
  private final JobFixture fixture = new JobFixture("a,b", Map.of("MUSTER_INIT_TIMEOUT", "30"));

  @BeforeEach
  void start() {
    fixture.start();
  }

  private void spawn(int ranks) {
    var program = new SpawnRequest.Program(ranks, "", "", List.of("child"));
    String text = new SpawnRequest("port", List.of(program)).encode();
    fixture.from(0, new ControlMessage.PmiRequest(0, "cmd=muster_spawn text=" + text));
  }

  private void fromChild(int hostIndex, ControlMessage message) {
    fixture.from(hostIndex, new ControlMessage.ForSpawnedJob(1, message));
  }

  private void initialize() {
    spawn(2);
    for (int hostIndex = 0; hostIndex < 2; hostIndex++) {
      fromChild(hostIndex, new ControlMessage.Started());
      fromChild(hostIndex, new ControlMessage.BarrierEntered(hostIndex));
    }
    assertThat(answers()).containsExactly("cmd=muster_spawn_result rc=0");
  }

  private Stream<String> answers() {
    return fixture.toA.stream()
        .flatMap(
            message ->
                message instanceof ControlMessage.PmiReply a ? Stream.of(a.line()) : Stream.of())
        .map(line -> URLDecoder.decode(line, UTF_8));
  }

  @Test
  void newRanksAreSpreadAndShareTheirHostsWithThoseThatRun() {
    spawn(5);
    var launch =
        (ControlMessage.Launch) ((ControlMessage.ForSpawnedJob) fixture.toA.getFirst()).message();
    assertThat(launch.ranks()).containsExactly(0, 1, 2);
    assertThat(launch.machineRanks()).isEqualTo(4);
  }

  @Test
  void universeOfAJobThatOverfillsTheHostsCountsItsParentsToo() {
    spawn(50);
    fromChild(0, new ControlMessage.PmiGet(SpawnRequest.UNIVERSE_KEY));

    var value = new ControlMessage.PmiValue(SpawnRequest.UNIVERSE_KEY, Optional.of("52"));
    assertThat(fixture.toA).contains(new ControlMessage.ForSpawnedJob(1, value));
  }

  @Test
  void jobLastsUntilItsSpawnedRanksHaveExited() {
    initialize();
    fixture.from(0, new ControlMessage.Exited(0));
    fixture.from(1, new ControlMessage.Exited(1));
    fromChild(0, new ControlMessage.Exited(0));
    assertThat(fixture.toA).noneMatch(ControlMessage.Stop.class::isInstance);
    fromChild(1, new ControlMessage.Exited(1));
    assertThat(fixture.toA.getLast()).isInstanceOf(ControlMessage.Stop.class);
    assertThat(fixture.job.failure()).isEmpty();
  }

  @Test
  void programThatNeverCallsInitIsKilledAndOnlyTheSpawnFails() {
    spawn(1);
    fromChild(0, new ControlMessage.Started());
    fixture.pass(30_000);
    assertThat(answers()).singleElement().asString().contains("MUSTER_INIT_TIMEOUT");
    assertThat(fixture.toA)
        .contains(new ControlMessage.ForSpawnedJob(1, new ControlMessage.Stop(9, 0)));
    fromChild(
        0,
        new ControlMessage.Failed(
            JobFailure.ofJob(new Diagnosis("RankKilled", "", ""), 137), false));
    assertThat(fixture.job.failure()).isEmpty();
  }

  @Test
  void spawnPastTheLimitIsRefused() {
    spawn(65_535);
    assertThat(answers()).singleElement().asString().contains("65537 ranks", "limit is 65536");
  }

  @Test
  void stallOfASpawnedJobNamesItAndTheRankThatItAwaits() {
    initialize();
    var parent =
        new AwaitedMessage(false, AwaitedMessage.ANY, 7, "rank 0 of another job (pid 5 on a)");
    var at = new Activity(new CallSite("recv", "A.java:1"), 60, -1, List.of(parent));
    fromChild(0, new ControlMessage.RankUpdate(0, new RankEvent.Stalled(at)));
    fixture.pass(1_000);
    fromChild(0, new ControlMessage.RankUpdate(0, at));
    fromChild(1, new ControlMessage.RankUnavailable(1, UnavailableReason.FINALIZED));
    assertThat(fixture.said)
        .singleElement()
        .asString()
        .startsWith("spawned job 1: stall: rank 0 has waited")
        .contains("to receive from rank 0 of another job (pid 5 on a) with tag 7.");
  }

  @Test
  void namesAreSharedWithSpawnedJobsUpToTheirLimit() {
    initialize();
    fromChild(1, new ControlMessage.PmiRequest(1, "cmd=publish_name service=s port=p"));
    fixture.toA.clear();
    for (String request : List.of("lookup_name", "publish_name", "unpublish_name", "lookup_name")) {
      fixture.from(0, new ControlMessage.PmiRequest(0, "cmd=" + request + " service=s"));
    }
    assertThat(answers())
        .containsExactly(
            "cmd=lookup_result rc=0 msg=success port=p",
            "cmd=publish_result rc=-1 msg=service_already_published",
            "cmd=unpublish_result rc=0 msg=success",
            "cmd=lookup_result rc=-1 msg=service_not_found");
    for (int name = 0; name <= 4_096; name++) {
      fixture.from(0, new ControlMessage.PmiRequest(0, "cmd=publish_name port=p service=" + name));
    }
    assertThat(answers().filter(line -> line.contains("too_many_names"))).hasSize(1);
  }

  @Test
  void hostWithFreeSlotsGetsAnAgentAndIsTriedAgainAfterAFailure() {
    fixture.unusedHosts.addAll(Hostfile.parseList("c:2"));
    spawn(2);
    fixture.job.unreachable(
        2, JobFailure.ofHost("c", new Diagnosis("SshFailed", "No way to c.", "")));
    assertThat(answers()).singleElement().asString().endsWith("No way to c.");
    spawn(2);
    assertThat(fixture.requestedAgents).containsExactly("c", "c");
    List<ControlMessage> toC = new ArrayList<>();
    fixture.job.connected(2, new JobFixture.DirectLink(toC::add));
    assertThat(((ControlMessage.Launch) toC.getFirst()).ranks()).isEmpty();
    var launch = (ControlMessage.Launch) ((ControlMessage.ForSpawnedJob) toC.getLast()).message();
    assertThat(launch.ranks()).containsExactly(0, 1);
    assertThat(fixture.job.failure()).isEmpty();
    fixture.job.lost(2, "it crashed");
    assertThat(fixture.job.failure().orElseThrow().host()).isEqualTo("c");
  }
}
