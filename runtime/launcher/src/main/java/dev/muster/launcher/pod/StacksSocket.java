package dev.muster.launcher.pod;

import static java.net.StandardProtocolFamily.UNIX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.muster.launcher.os.KernelRandom;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The socket on which mpiexec tells {@code muster stacks} where each rank is. SIGUSR1 gives the
 * same report, but it also reaches the ranks, and its report is mixed with their output.
 */
public final class StacksSocket {
  /** Names the socket that an mpiexec opens. */
  public static final String VARIABLE = "MUSTER_STACKS_SOCKET";

  /** This is well over the time that ranks are given to answer. */
  private static final int ANSWER_SECONDS = 20;

  private StacksSocket() {}

  /**
   * Returns the path of this container's socket. Every container can write to /dev/shm, but that
   * may be the node's, so the name includes the mount namespace.
   */
  public static Path ofThisContainer() throws IOException {
    String namespace = Files.readSymbolicLink(Path.of("/proc/self/ns/mnt")).toString();
    return Path.of("/dev/shm/muster-stacks-" + namespace.replaceAll("\\D", ""));
  }

  /**
   * Answers until the process ends, if the environment names a socket. Of several mpiexecs in a
   * container, the latest answers.
   */
  public static void serve(
      Map<String, String> environment, Supplier<CompletableFuture<String>> report) {
    String path = environment.get(VARIABLE);
    if (path != null) {
      Thread.ofPlatform().daemon().name("stacks").start(() -> listen(Path.of(path), report));
    }
  }

  /** Returns nothing if no mpiexec listens, or if it exits before it answers. */
  static String ask(Path path) {
    try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(path))) {
      return new String(Channels.newInputStream(socket).readAllBytes(), UTF_8);
    } catch (IOException nobody) {
      return "";
    }
  }

  private static void listen(Path path, Supplier<CompletableFuture<String>> report) {
    try (ServerSocketChannel server = ServerSocketChannel.open(UNIX)) {
      Path own = Path.of(path + "-" + KernelRandom.uniqueName());
      server.bind(UnixDomainSocketAddress.of(own));
      Files.move(own, path, ATOMIC_MOVE);
      path.toFile().deleteOnExit();
      while (true) {
        reply(server.accept(), report);
      }
    } catch (IOException e) {
      System.err.println(
          "mpiexec: warning: muster stacks will not work: " + FileErrors.describe(e));
    }
  }

  private static void reply(SocketChannel client, Supplier<CompletableFuture<String>> report) {
    try (OutputStream out = Channels.newOutputStream(client)) {
      out.write(
          report
              .get()
              .completeOnTimeout("", ANSWER_SECONDS, TimeUnit.SECONDS)
              .join()
              .getBytes(UTF_8));
    } catch (IOException clientLeft) {
      // The next one gets a report of its own.
    }
  }
}
