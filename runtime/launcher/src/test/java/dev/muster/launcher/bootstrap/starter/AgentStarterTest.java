package dev.muster.launcher.bootstrap.starter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.distribution.Distribution;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.settings.Settings;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.FutureTask;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class AgentStarterTest {
  private static final HostEntry HOST = new HostEntry("h", 1, OptionalInt.empty(), "h");

  private final JobSecret secret = JobSecret.random();
  private final StartContext context =
      new StartContext(
          new Distribution("/muster", "/jdk"),
          Settings.from(Map.of("MUSTER_CONNECT_TIMEOUT", "600")),
          secret,
          new StarterProcesses(secret, false));

  @Example
  void loginsPastTheBoundWaitTheirTurn() {
    SshStarter starter =
        new SshStarter(context, List.of("sh", "-c", "cat >/dev/null"), StartMethod.SSH);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < SshStarter.MAX_CONCURRENT_LOGINS + 3; i++) {
      threads.add(Thread.ofPlatform().start(new FutureTask<>(() -> starter.start(HOST))));
    }
    try {
      // A login waits with a deadline. Waiting for a turn has none, so it does not eat into that.
      await()
          .atMost(Duration.ofSeconds(90))
          .until(
              () ->
                  count(threads, Thread.State.TIMED_WAITING) == SshStarter.MAX_CONCURRENT_LOGINS
                      && count(threads, Thread.State.WAITING) == 3);
    } finally {
      context.processes().closeInputs();
      context.processes().terminate();
    }
  }

  private static long count(List<Thread> threads, Thread.State state) {
    return threads.stream().filter(thread -> thread.getState() == state).count();
  }

  @Property(seed = "22", tries = 300)
  void noNoiseHidesTheAgentOrPassesForIt(@ForAll("noise") String before) throws Exception {
    AgentStartOutput output =
        outputOf(before + "muster agent starting\r\nx" + AgentScript.LISTENING + "[::1]:7\n");
    assertThat(output.awaitAgent(0))
        .isEqualTo(new InetSocketAddress(InetAddress.ofLiteral("::1"), 7));
  }

  @Property(seed = "23", tries = 300)
  void noiseWithNoAgentGivesAShortDiagnosis(@ForAll("noise") String noise) {
    AgentStartOutput output = outputOf(noise);
    assertThatThrownBy(() -> output.awaitAgent(0)).isInstanceOf(DiagnosedException.class);
    assertThat(SshErrors.of(HOST, StartMethod.SSH, output.lines()).getMessage())
        .startsWith("Cannot start an agent on h over SSH: ")
        .hasSizeLessThan(1200);
  }

  private AgentStartOutput outputOf(String text) {
    AgentStartOutput output = new AgentStartOutput(HOST, StartMethod.SSH, context);
    StarterProcesses.read(new StringReader(text), output::addLine);
    output.end();
    return output;
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "\n",
            "\r",
            "\0\33[2J%s",
            "x".repeat(StarterProcesses.LINE_CHARS - 9),
            "Permission denied (password",
            "muster agent lacks a JVM",
            AgentScript.LISTENING + "10.0.0.1:9")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }
}
