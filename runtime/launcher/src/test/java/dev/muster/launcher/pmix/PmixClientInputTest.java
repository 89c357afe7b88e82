package dev.muster.launcher.pmix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.pmi.PmiSession.Action.FailJob;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.testing.JobFixture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the server makes of its clients' bytes, and what it tells them. */
class PmixClientInputTest implements PmixSession.Rank {
  private final Set<String> calls = new HashSet<>();
  private final PmixJob job = jobOn("a:8,b");

  private static PmixJob jobOn(String hosts) {
    JobFixture fixture = new JobFixture(hosts, Map.of());
    fixture.connect();
    return new PmixJob(
        fixture.toA.stream()
            .filter(Launch.class::isInstance)
            .map(Launch.class::cast)
            .findFirst()
            .orElseThrow(),
        "/shm/" + PmixJob.DIRECTORY_INFIX + "own");
  }

  private static byte[] handshake(String namespace) {
    return ("native\0\0\0\0\2id\0" + namespace + "\0\0\0\0\3" + "5.0.8rc1\0v3\0\1hash\0")
        .getBytes(ISO_8859_1);
  }

  @Test
  void onlyAClientThatKnowsTheJobsOwnNamespaceIsAdmitted() {
    String namespace = job.namespace();
    assertThat(namespace).hasSize(32).isNotEqualTo(jobOn("a:8,b").namespace());
    byte[] right = handshake(namespace);

    assertThat(PmixHandshake.read(right, namespace)).contains(new PmixHandshake(3, 50008));
    for (String wrong : List.of("", job.launch().job(), namespace.substring(1), namespace + "0")) {
      assertThat(PmixHandshake.read(handshake(wrong), namespace)).isEmpty();
    }
    for (int length = 0; length < 55; length++) {
      assertThat(PmixHandshake.read(Arrays.copyOf(right, length), namespace)).isEmpty();
    }
  }

  @Test
  void damagedRequestFailsTheJobButNeverTheAgent() {
    Random random = new Random(7);
    PmixCache cache = new PmixCache(job, new JobFixture.DirectLink(_ -> {}));
    List<byte[]> requests = new ArrayList<>();
    for (int command = 0; command < 30; command++) {
      byte[] head = {0, 0, 0, 1, (byte) command};
      requests.add(new PmixWriter().packed(head).size(1).procs(job.namespace(), -2).toBytes());
      requests.add(new PmixWriter().packed(head).string(job.namespace()).number(1).toBytes());
    }
    for (int round = 0; round < 5_000; round++) {
      byte[] request = requests.get(random.nextInt(requests.size())).clone();
      request[random.nextInt(request.length)] = (byte) random.nextInt(-2, 3);
      new PmixSession(job, cache, new PmixHandshake(0, 50008), this).handle(request, _ -> {});
    }
    assertThat(calls).contains("BadPmiRequest", "barrier", "finalized");
  }

  @Test
  void whatARankIsToldDoesNotGrowWithTheJob() {
    assertThat(jobOn("a:8,b:4000").describeTo(0)).hasSameSizeAs(job.describeTo(0));
  }

  @Test
  void variablesFitTheHostAndKeepTheUsersButNotAnOuterJobs() {
    Map<String, String> given = new HashMap<>();
    given.put("PMIX_SERVER_URI41", "outer");
    given.put("OMPI_COMM_WORLD_RANK", "9");
    given.put("OMPI_MCA_btl_sm_backing_directory", "/shm/" + PmixJob.DIRECTORY_INFIX + "outer");
    given.put("OMPI_MCA_osc_sm_backing_directory", "/mine");

    assertThat(new OpenMpiVariables(job, 1, 64 << 20, false).addTo(given, 2, true))
        .doesNotContainKey("PMIX_SERVER_URI41")
        .containsEntry("OMPI_COMM_WORLD_RANK", "2")
        .containsEntry("OMPI_COMM_WORLD_SIZE", "9")
        .containsEntry("OMPI_COMM_WORLD_LOCAL_SIZE", "8")
        .containsEntry("OMPI_MCA_btl_sm_backing_directory", job.directory())
        .containsEntry("OMPI_MCA_osc_sm_backing_directory", "/mine")
        .containsEntry("OMPI_MCA_btl_sm_segment_size", "" + (4 << 20))
        .containsEntry("OMPI_MCA_smsc", "^cma")
        .containsEntry("OMPI_MCA_mpi_yield_when_idle", "1");
    assertThat(new OpenMpiVariables(job, 1, 1 << 30, true).addTo(given, 2, false))
        .doesNotContainKeys(
            "OMPI_MCA_btl_sm_segment_size", "OMPI_MCA_smsc", "OMPI_MCA_mpi_yield_when_idle");
  }

  @Override
  public void initialized() {
    calls.add("initialized");
  }

  @Override
  public void enterBarrier() {
    calls.add("barrier");
  }

  @Override
  public void log(String text) {
    calls.add("log");
  }

  @Override
  public void failJob(FailJob failure) {
    calls.add(failure.diagnosis().reason());
  }

  @Override
  public void finalized() {
    calls.add("finalized");
  }
}
