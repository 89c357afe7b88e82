package dev.muster.dynamic;

import dev.muster.bootstrap.remote.OpenPorts;
import dev.muster.check.Arguments;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.IntercommConstructors;
import dev.muster.communicator.IntercommConstructors.GroupOrder;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.fabric.RootConnection;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens ports, and joins two groups through one, as {@code MPI_Comm_accept} and {@code
 * MPI_Comm_connect} do. Arguments that matter only at the root come from a supplier, which is
 * called only there.
 */
public final class PortConnector {
  private static final String TIMEOUT_KEY = "timeout";
  private static final Duration CONNECT_TIMEOUT = Duration.ofMinutes(10);
  private static final String SECONDS = "0*[1-9]\\d{0,8}";
  private static final Duration FOR_EVER = ChronoUnit.CENTURIES.getDuration();

  /** The root's arguments: the name of a port, and the call's info. */
  public record PortRequest(String port, Map<String, String> hints) {}

  private interface PortCall {
    RootConnection open(String port, Duration timeout) throws IOException, InterruptedException;
  }

  private final Engine engine;
  private final OpenPorts ports;
  private final Map<String, String> environment;

  public PortConnector(Engine engine, OpenPorts ports, Map<String, String> environment) {
    this.engine = engine;
    this.ports = ports;
    this.environment = environment;
  }

  public String openPort() {
    return ports.open();
  }

  public void closePort(String port) {
    ports.close(port);
  }

  /**
   * Returns the intercommunicator of the local group and the next group that connects. It is
   * collective.
   */
  public Communicator accept(Communicator local, int root, Supplier<PortRequest> atRoot) {
    return join(
        local,
        root,
        GroupOrder.FIRST,
        () -> open(atRoot.get(), FOR_EVER, "cannot accept on the port", ports::accept));
  }

  /**
   * Returns the intercommunicator of the local group and the group that accepts it. It is
   * collective.
   */
  public Communicator connect(Communicator local, int root, Supplier<PortRequest> atRoot) {
    return join(
        local,
        root,
        GroupOrder.SECOND,
        () -> open(atRoot.get(), connectTimeout(), "cannot connect to the port", ports::connect));
  }

  public void close() {
    ports.closeAll();
  }

  private Communicator join(
      Communicator local, int root, GroupOrder order, Supplier<RootConnection> opener) {
    Arguments.rank(ErrorClass.ROOT, "root", root, local.size());
    try (RootExchange exchange = new RootExchange(opener)) {
      return IntercommConstructors.join(local, root, order, exchange);
    }
  }

  private RootConnection open(
      PortRequest request, Duration defaultTimeout, String failure, PortCall call) {
    Duration timeout = timeout(request, defaultTimeout);
    return BlockingCall.run(
        engine, ErrorClass.PORT, failure, () -> call.open(request.port, timeout));
  }

  /** MPICH has a variable for the default in each of its two devices. */
  private Duration connectTimeout() {
    return Stream.of("MPIR_CVAR_CH4_COMM_CONNECT_TIMEOUT", "MPIR_CVAR_CH3_COMM_CONNECT_TIMEOUT")
        .map(name -> environment.getOrDefault(name, "").strip())
        .filter(seconds -> seconds.matches(SECONDS))
        .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
        .findFirst()
        .orElse(CONNECT_TIMEOUT);
  }

  private static Duration timeout(PortRequest request, Duration otherwise) {
    String seconds = request.hints.get(TIMEOUT_KEY);
    if (seconds == null) {
      return otherwise;
    }
    if (!seconds.strip().matches(SECONDS)) {
      throw new CallException(
          ErrorClass.INFO_VALUE,
          TIMEOUT_KEY + " is \"" + seconds + "\", and must be a whole number of seconds, from 1");
    }
    return Duration.ofSeconds(Long.parseLong(seconds.strip()));
  }

  /** Exchanges bytes with the other group's root. The first exchange opens the connection to it. */
  private final class RootExchange implements UnaryOperator<byte[]>, AutoCloseable {
    private final Supplier<RootConnection> opener;
    private @Nullable RootConnection connection;

    RootExchange(Supplier<RootConnection> opener) {
      this.opener = opener;
    }

    @Override
    public byte[] apply(byte[] ours) {
      RootConnection opened = Objects.requireNonNullElseGet(connection, opener);
      connection = opened;
      return BlockingCall.run(
          engine, ErrorClass.PORT, "the other root was lost", () -> opened.exchange(ours));
    }

    @Override
    public void close() {
      if (connection != null) {
        connection.close();
      }
    }
  }
}
