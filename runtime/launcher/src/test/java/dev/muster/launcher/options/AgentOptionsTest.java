package dev.muster.launcher.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentOptionsTest {
  @Test
  void agentForOneJobListensOnAnIpv6AddressInBrackets() {
    AgentOptions options = AgentOptions.parse(List.of("--listen", "[::1]:9", "--secret-file", "s"));
    assertThat(options.address().orElseThrow().getHostAddress()).isEqualTo("0:0:0:0:0:0:0:1");
    assertThat(options.port()).isEqualTo(9);
    assertThat(options.service()).isFalse();
  }

  @Test
  void serviceListensOnPort8680OfAllAddresses() {
    assertThat(AgentOptions.parse(List.of("--pwdfile", "k")))
        .isEqualTo(new AgentOptions(Optional.empty(), 8680, "k", true, Optional.empty()));
  }

  @ParameterizedTest
  @CsvSource({
    "--listen 1, -pwdfile or --secret-file is missing",
    "--secret-file s, --listen is missing",
    "-pwdfile, -pwdfile needs a value",
    "-pwdfile k --secret-file s, -pwdfile goes only with --listen",
    "--listen 65536 --secret-file s, The port cannot be",
    "--listen 1 --secret-file s --shm-scope x, --shm-scope needs a number",
    "--port 1, There is no option --port",
    "listen 1, There is no option listen"
  })
  void mistakeIsNamed(String line, String message) {
    assertThatThrownBy(() -> AgentOptions.parse(List.of(line.split(" "))))
        .hasMessageContaining(message);
  }
}
