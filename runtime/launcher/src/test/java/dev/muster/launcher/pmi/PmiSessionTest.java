package dev.muster.launcher.pmi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.pmi.PmiSession.Action;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PmiSessionTest {
  private final PmiSession session = new PmiSession("job", 4, 0);

  @ParameterizedTest
  @CsvSource({
    "cmd=init pmi_version=1 pmi_subversion=1, cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0",
    "cmd=get_maxes, cmd=maxes rc=0 kvsname_max=256 keylen_max=256 vallen_max=1024",
    "cmd=get_my_kvsname, cmd=my_kvsname rc=0 kvsname=job",
    "cmd=get_universe_size, cmd=universe_size rc=0 size=4",
    "cmd=finalize, cmd=finalize_ack"
  })
  void requestIsAnswered(String request, String reply) {
    assertThat(session.handle(request)).isEqualTo(new Action.Reply(reply));
  }

  @Test
  void valueMayHoldEqualsSignsUpToItsLimit() {
    String value = "=".repeat(1024);
    assertThat(
            ((Action.Publish) session.handle("cmd=put kvsname=job key=k value=" + value)).value())
        .isEqualTo(value);
    assertThat(session.handle("cmd=put kvsname=job key=k value=x" + value))
        .isEqualTo(new Action.Reply("cmd=put_result rc=-1 msg=value_too_long"));
  }

  @ParameterizedTest
  @CsvSource({"7, 7", "-1, 255", "0, 1", "256, 1", "1090575, 15", "junk, 1"})
  void abortNeverLooksLikeSuccess(String given, int exitCode) {
    assertThat(((Action.FailJob) session.handle("cmd=abort exitcode=" + given)).exitCode())
        .isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource({"mcmd=spawn, MPI_Comm_spawn", "cmd=init pmi_version=2, other than 1", "'', PMI_FD"})
  void whatIsNotSupportedEndsTheJob(String request, String evidence) {
    assertThat(((Action.FailJob) session.handle(request)).diagnosis().evidence())
        .contains(evidence);
  }
}
