package dev.muster.launcher.tls;

import static org.assertj.core.api.Assertions.assertThat;

import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.Test;

class JobTlsTest {
  @Test
  void agentAcceptsOnlyTls13AndDemandsTheClientsCertificate() {
    SSLEngine agent = new JobTls(JobSecret.random()).engine(/* agent= */ true);

    assertThat(agent.getUseClientMode()).isFalse();
    assertThat(agent.getEnabledProtocols()).containsExactly("TLSv1.3");
    assertThat(agent.getNeedClientAuth()).isTrue();
  }
}
