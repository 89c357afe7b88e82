package dev.muster.launcher.agent.network;

import dev.muster.launcher.protocol.ControlMessage.AddressProbed;
import dev.muster.launcher.protocol.ControlMessage.ProbeAddresses;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Tries TCP connections to the addresses of rank 0's host, which listens for them on the port that
 * rank 0 will use. Each connection ends with a reset, so that it leaves that port free at once.
 */
final class AddressProbes implements AutoCloseable {
  /** This allows for one lost SYN. */
  private static final int CONNECT_MILLIS = 1_500;

  private static final int HANG_UP_MILLIS = 100;
  private static final int BACKLOG = 4_096;

  private final List<Closeable> sockets = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();

  void listen(int port) {
    try {
      ServerSocket server = new ServerSocket(port, BACKLOG);
      start(server, () -> acceptAll(server));
    } catch (IOException taken) {
      // All probes then fail, and mpiexec goes by the addresses alone.
    }
  }

  private static void acceptAll(ServerSocket server) {
    while (!server.isClosed()) {
      try (Socket client = server.accept()) {
        client.setSoLinger(true, 0);
        // A reset that came before the client has seen its connection would look like a failure.
        client.setSoTimeout(HANG_UP_MILLIS);
        var _ = client.getInputStream().read();
      } catch (IOException ended) {
        // The client has hung up, or the server was closed.
      }
    }
  }

  /** Tries all addresses at once. Other threads give the callback one result for each. */
  void connect(ProbeAddresses request, Consumer<AddressProbed> callback) {
    for (String address : request.addresses()) {
      Socket socket = new Socket(Proxy.NO_PROXY);
      start(
          socket,
          () ->
              callback.accept(new AddressProbed(address, source(socket, address, request.port()))));
    }
  }

  private static String source(Socket socket, String address, int port) {
    try (socket) {
      socket.setSoLinger(true, 0);
      socket.connect(new InetSocketAddress(InetAddress.ofLiteral(address), port), CONNECT_MILLIS);
      return OwnAddresses.literal(socket.getLocalAddress());
    } catch (IOException | IllegalArgumentException unreachable) {
      return "";
    }
  }

  private void start(Closeable socket, Runnable task) {
    sockets.add(socket);
    threads.add(Thread.ofPlatform().name("probe").daemon().start(task));
  }

  /** Returns once the port is free, which it is only when no thread waits on its socket. */
  @Override
  public void close() {
    for (Closeable socket : sockets) {
      try {
        socket.close();
      } catch (IOException closedAnyway) {
        // Linux releases a descriptor even if closing it fails.
      }
    }
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
