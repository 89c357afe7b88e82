package dev.muster.bootstrap.remote;

import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.fabric.RootConnection;
import dev.muster.fabric.tcp.TcpEndpoint;
import dev.muster.fabric.tcp.address.TcpAddress;
import dev.muster.fabric.tcp.port.PortClient;
import dev.muster.fabric.tcp.port.PortServer;
import dev.muster.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The ports that a rank has open, and its connections to the ports of other ranks. A port's name
 * holds its address and its tokens, so no message repeats it. Names are trimmed, since they may
 * come with a buffer's padding or a line feed. Any thread may call.
 */
public final class OpenPorts {
  private static final String SCHEME = "muster";
  private static final String NAME = SCHEME + "-(\\d{1,9})-(\\d{1,5},\\S+)";

  private final Settings settings;
  private final Map<String, PortServer> open = new ConcurrentHashMap<>();

  public OpenPorts(Settings settings) {
    this.settings = settings;
  }

  /** Returns the new port's name. */
  public String open() {
    try {
      PortServer port = new TcpEndpoint(settings).openPort();
      String name = SCHEME + "-" + BusinessCard.VERSION + "-" + port.address().encode();
      open.put(name, port);
      return name;
    } catch (IOException | DiagnosedException e) {
      throw new CallException(ErrorClass.PORT, "no port can be opened: " + e.getMessage(), e);
    }
  }

  public void close(String name) {
    own(open.remove(name.trim())).close();
  }

  public void closeAll() {
    open.values().forEach(PortServer::close);
  }

  /** Blocks until a client connects. */
  public RootConnection accept(String name, Duration timeout)
      throws IOException, InterruptedException {
    return own(open.get(name.trim())).accept(timeout);
  }

  /** Blocks until the port's owner accepts. */
  public RootConnection connect(String name, Duration timeout)
      throws IOException, InterruptedException {
    return new PortClient(address(name.trim()), settings).connect(timeout);
  }

  private static PortServer own(@Nullable PortServer port) {
    if (port == null) {
      throw new CallException(ErrorClass.PORT, "the port is closed, or this rank did not open it");
    }
    return port;
  }

  private static TcpAddress address(String name) {
    Matcher parts = Pattern.compile(NAME).matcher(name);
    if (!parts.matches()) {
      throw malformed();
    }
    if (!parts.group(1).equals(BusinessCard.VERSION)) {
      throw new CallException(
          ErrorClass.PORT,
          "the port's owner speaks version %s of the ranks' protocol, and this rank version %s; use the same release of Muster for both jobs"
              .formatted(parts.group(1), BusinessCard.VERSION));
    }
    try {
      TcpAddress address = TcpAddress.decode(parts.group(2));
      Objects.checkIndex(address.port(), 1 << 16);
      return address;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw malformed();
    }
  }

  private static CallException malformed() {
    return new CallException(ErrorClass.PORT, "port is not a whole name that openPort gave");
  }
}
