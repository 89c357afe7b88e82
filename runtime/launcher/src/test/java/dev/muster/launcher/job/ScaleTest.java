package dev.muster.launcher.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.channel.ControlServer;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import dev.muster.launcher.tls.JobSecret;
import dev.muster.settings.Settings.PortRange;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A real mpiexec, with a heap of 64 MiB, runs simulated ranks on simulated hosts over real TLS.
 * With {@code -Dranks=1024,2048} it is also the benchmark: it prints what mpiexec has used.
 */
@Execution(ExecutionMode.SAME_THREAD)
@Tag("slow")
class ScaleTest extends ProcessFixture {
  private static final int RANKS_PER_HOST = 32;

  private final List<ControlServer> servers = new ArrayList<>();
  private final List<ControlLink> stopped = new CopyOnWriteArrayList<>();
  private final AtomicInteger messages = new AtomicInteger();

  static Stream<Integer> sizes() {
    return Stream.of(System.getProperty("ranks", "4096").split(",")).map(Integer::valueOf);
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void everyRankGetsItsPeersAddressesWithFewMessages(int size) throws Exception {
    int hosts = size / RANKS_PER_HOST;
    listen(hosts);
    long start = System.nanoTime();
    StartedProcess run = mpiexec("-f", "hosts", "simulated");
    StartedProcess.await(() -> stopped.size() == hosts || !run.process().isAlive());
    assertThat(stopped).as(run.stderr()).hasSize(hosts);
    System.out.printf(
        "%d ranks on %d hosts: %.1f s, %.1f s of CPU, %d messages, %s%n",
        size,
        hosts,
        (System.nanoTime() - start) / 1e9,
        run.process().info().totalCpuDuration().orElseThrow().toMillis() / 1e3,
        messages.get(),
        Files.readString(Path.of("/proc/" + run.process().pid(), "status"))
            .replaceAll("(?s).*VmHWM:\\s*(\\d+ kB).*", "$1"));
    stopped.forEach(link -> link.send(new ControlMessage.Finished()));

    assertThat(run.output().stream().map(Integer::valueOf).sorted())
        .containsExactlyElementsOf(IntStream.range(0, size).boxed().toList());
    // A rank fetches log2(size) addresses. To broadcast them would take a message for each host.
    assertThat(messages).hasValueLessThan(size * (Integer.numberOfTrailingZeros(size) + 3));
  }

  private void listen(int hosts) throws Exception {
    JobSecret secret = JobSecret.random();
    environment.put("MUSTER_SECRET_FILE", write("secret", secret.reveal()).toString());
    StringBuilder hostfile = new StringBuilder();
    for (int host = 0; host < hosts; host++) {
      ControlServer server =
          new ControlServer(
              secret, Duration.ofMinutes(2), _ -> new SimulatedAgent(), System.err::println);
      servers.add(server);
      String port =
          server.listen(InetAddress.getLoopbackAddress(), new PortRange(0, 0)).split(":", -1)[1];
      hostfile.append("127.0.0.1:%d port=%s name=h%d\n".formatted(RANKS_PER_HOST, port, host));
    }
    write("hosts", hostfile.toString());
  }

  @AfterEach
  void closePorts() {
    servers.forEach(ControlServer::close);
  }

  /**
   * Its ranks do what Init does, fetch the addresses of their partners in recursive doubling, print
   * and exit.
   */
  private final class SimulatedAgent implements ControlReceiver {
    private ControlLink link;
    private ControlMessage.Launch launch;
    private int barriers;
    private int awaited;

    @Override
    public void connected(ControlLink link) {
      this.link = link;
    }

    @Override
    public void received(ControlMessage message) {
      messages.incrementAndGet();
      switch (message) {
        case ControlMessage.ListAddresses _ ->
            link.send(new ControlMessage.Addresses(List.of(), "", 15_000));
        case ControlMessage.Launch given -> start(given);
        case ControlMessage.BarrierDone _ -> leaveBarrier();
        case ControlMessage.PmiValue value -> take(value);
        case ControlMessage.Stop _ -> stopped.add(link);
        default -> {}
      }
    }

    private void start(ControlMessage.Launch given) {
      launch = given;
      link.send(new ControlMessage.Started());
      launch
          .ranks()
          .forEach(rank -> link.send(new ControlMessage.PmiPut("c" + rank, addressOf("c" + rank))));
      enterBarrier();
    }

    private void enterBarrier() {
      launch.ranks().forEach(rank -> link.send(new ControlMessage.BarrierEntered(rank)));
    }

    private void leaveBarrier() {
      if (++barriers == 1) {
        enterBarrier();
      } else {
        fetch();
      }
    }

    private void take(ControlMessage.PmiValue answer) {
      assertThat(answer.value()).contains(addressOf(answer.key()));
      if (--awaited == 0) {
        exit();
      }
    }

    private void fetch() {
      for (int rank : launch.ranks()) {
        for (int bit = RANKS_PER_HOST; bit < launch.size(); bit *= 2) {
          link.send(new ControlMessage.PmiGet("c" + (rank ^ bit)));
          awaited++;
        }
      }
    }

    private void exit() {
      for (int rank : launch.ranks()) {
        link.send(new ControlMessage.Output(rank, false, (rank + "\n").getBytes(UTF_8)));
        link.send(new ControlMessage.Exited(rank));
      }
    }

    private static String addressOf(String key) {
      return key + "x".repeat(200);
    }

    @Override
    public void lost(String cause) {}
  }
}
