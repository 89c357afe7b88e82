package dev.muster.bootstrap.pmi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.diagnosis.DiagnosedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PmiClientTest {
  private static final String GREETING =
      """
      cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0
      cmd=my_kvsname kvsname=kvs_7
      """;

  private final ByteArrayOutputStream requests = new ByteArrayOutputStream();

  private PmiClient answeredWith(String replies) {
    return new PmiClient(
        new ByteArrayInputStream((GREETING + replies).getBytes(UTF_8)), requests, 1, 2);
  }

  @Test
  void conversationIsPlainPmi1() {
    PmiClient client =
        answeredWith(
            """
            cmd=put_result rc=0 msg=success
            cmd=barrier_out
            cmd=get_result rc=0 msg=success value=1;a,b
            cmd=finalize_ack
            """);
    client.put("k", "v");
    client.barrier();
    assertThat(client.get("other")).isEqualTo("1;a,b");
    client.leave();
    assertThat(requests.toString(UTF_8))
        .isEqualTo(
            """
            cmd=init pmi_version=1 pmi_subversion=1
            cmd=get_my_kvsname
            cmd=put kvsname=kvs_7 key=k value=v
            cmd=barrier_in
            cmd=get kvsname=kvs_7 key=other
            cmd=finalize
            """);
  }

  @Test
  void refusalIsQuoted() {
    PmiClient client = answeredWith("cmd=get_result rc=-1 msg=key_not_found value=unknown\n");
    assertThatExceptionOfType(DiagnosedException.class)
        .isThrownBy(() -> client.get("k"))
        .withMessageContaining("key_not_found");
  }

  @Test
  void launcherThatHangsUpIsNamed() {
    assertThatExceptionOfType(DiagnosedException.class)
        .isThrownBy(answeredWith("")::barrier)
        .withMessageContaining("connection to the launcher is gone");
  }

  @Test
  void rankUnderALauncherWithoutPmiNeverRunsAsAJobOfOne() {
    assertThatExceptionOfType(DiagnosedException.class)
        .isThrownBy(() -> LaunchContext.ofProcess(Map.of("OMPI_COMM_WORLD_SIZE", "4")))
        .withMessageContainingAll("one of 4", "Muster's mpiexec");
  }
}
