package dev.muster.comm;

import dev.muster.bootstrap.Ports;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.fabric.RootConnection;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Joins groups that have no communicator in common, through ports. What matters only at the root of
 * a call is given as a supplier, and asked for only there.
 */
public final class Meetings {
  private static final String TIMEOUT_KEY = "timeout";
  private static final Duration CONNECT_PATIENCE = Duration.ofMinutes(10);
  private static final Duration FOR_EVER = ChronoUnit.CENTURIES.getDuration();

  /** A port's name, and the hints of the call. */
  public record Venue(String port, Map<String, String> hints) {}

  private final Engine engine;
  private final Ports ports;

  Meetings(Engine engine, Ports ports) {
    this.engine = engine;
    this.ports = ports;
  }

  public String openPort() {
    return ports.open();
  }

  public void closePort(String port) {
    ports.close(port);
  }

  /** The intercommunicator of this group and the next that connects. Collective. */
  public Communicator accept(Communicator local, int root, Supplier<Venue> atRoot) {
    return join(
        local,
        root,
        Constructors.Order.FIRST,
        () -> {
          Venue venue = atRoot.get();
          Duration patience = patience(venue, FOR_EVER);
          return Errand.run(
              engine,
              ErrorClass.PORT,
              "cannot accept on the port",
              () -> ports.accept(venue.port, patience));
        });
  }

  /** The intercommunicator of this group and the one that accepts it. Collective. */
  public Communicator connect(Communicator local, int root, Supplier<Venue> atRoot) {
    return join(
        local,
        root,
        Constructors.Order.SECOND,
        () -> {
          Venue venue = atRoot.get();
          Duration patience = patience(venue, CONNECT_PATIENCE);
          return Errand.run(
              engine,
              ErrorClass.PORT,
              "cannot connect to the port",
              () -> ports.connect(venue.port, patience));
        });
  }

  void close() {
    ports.closeAll();
  }

  private Communicator join(
      Communicator local, int root, Constructors.Order order, Supplier<RootConnection> meet) {
    Arguments.rank(ErrorClass.ROOT, "root", root, local.size());
    try (Swaps swaps = new Swaps(meet)) {
      return local.constructors().join(root, order, swaps);
    }
  }

  private static Duration patience(Venue venue, Duration otherwise) {
    String seconds = venue.hints.get(TIMEOUT_KEY);
    if (seconds == null) {
      return otherwise;
    }
    if (!seconds.strip().matches("0*[1-9]\\d{0,8}")) {
      throw new CallException(
          ErrorClass.INFO_VALUE,
          TIMEOUT_KEY + " is \"" + seconds + "\", and must be a whole number of seconds, from 1");
    }
    return Duration.ofSeconds(Long.parseLong(seconds.strip()));
  }

  /** The root's swaps, the first of which waits for the other root. */
  private final class Swaps implements UnaryOperator<byte[]>, AutoCloseable {
    private final Supplier<RootConnection> meet;
    private @Nullable RootConnection connection;

    Swaps(Supplier<RootConnection> meet) {
      this.meet = meet;
    }

    @Override
    public byte[] apply(byte[] ours) {
      RootConnection met = Objects.requireNonNullElseGet(connection, meet);
      connection = met;
      return Errand.run(
          engine, ErrorClass.PORT, "the other root was lost", () -> met.exchange(ours));
    }

    @Override
    public void close() {
      if (connection != null) {
        connection.close();
      }
    }
  }
}
