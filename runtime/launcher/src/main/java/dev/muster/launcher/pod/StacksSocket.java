package dev.muster.launcher.pod;

import static java.net.StandardProtocolFamily.UNIX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.muster.launcher.os.KernelRandom;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The socket on which mpiexec tells {@code muster stacks} where each rank is. SIGUSR1 gives the
 * same report, but it also reaches the ranks, and its report is mixed with their output.
 */
public final class StacksSocket implements AutoCloseable {
  /** Gives the start of the socket's path, to which each mpiexec adds a name of its own. */
  public static final String VARIABLE = "MUSTER_STACKS_SOCKET";

  /** This is well over the time that ranks are given to answer. */
  private static final int ANSWER_SECONDS = 20;

  private final @Nullable Path path;
  private final List<String> arguments;
  private @Nullable ServerSocketChannel server;
  private boolean closed;

  /** Makes the socket of the mpiexec that has these arguments, if its environment names one. */
  public StacksSocket(Map<String, String> environment, List<String> arguments) {
    String start = environment.get(VARIABLE);
    path = start == null ? null : Path.of(start + "-" + KernelRandom.uniqueName());
    this.arguments = arguments;
  }

  /**
   * Returns how the paths of this container's sockets start. Every container can write to /dev/shm,
   * but that may be the node's, so the name includes the mount namespace.
   */
  public static Path ofThisContainer() throws IOException {
    String namespace = Files.readSymbolicLink(Path.of("/proc/self/ns/mnt")).toString();
    return Path.of("/dev/shm/muster-stacks-" + namespace.replaceAll("\\D", ""));
  }

  /** Answers until {@link #close}. */
  public void serve(Supplier<CompletableFuture<String>> report) {
    if (path != null) {
      Thread.ofPlatform().daemon().name("stacks").start(() -> listen(path, report));
    }
  }

  /**
   * Asks every mpiexec of a container. If several answer, each report follows its command line. The
   * result is empty if none runs any ranks.
   */
  static String ask(Path start) throws IOException {
    List<CompletableFuture<String>> asked = new ArrayList<>();
    try (DirectoryStream<Path> sockets =
        Files.newDirectoryStream(requireNonNull(start.getParent()), start.getFileName() + "-*")) {
      for (Path socket : sockets) {
        asked.add(CompletableFuture.supplyAsync(() -> read(socket), Thread::startVirtualThread));
      }
    }
    List<String> answers =
        asked.stream()
            .map(CompletableFuture::join)
            .filter(text -> !text.isEmpty())
            .sorted()
            .toList();
    return answers.size() == 1
        ? answers.getFirst().substring(answers.getFirst().indexOf('\n') + 1)
        : String.join("\n\n", answers);
  }

  private static String read(Path path) {
    try (SocketChannel socket = SocketChannel.open(UnixDomainSocketAddress.of(path))) {
      return new String(Channels.newInputStream(socket).readAllBytes(), UTF_8);
    } catch (IOException nobody) {
      return "";
    }
  }

  private void listen(Path own, Supplier<CompletableFuture<String>> report) {
    try {
      ServerSocketChannel bound = bind(own);
      while (bound != null) {
        reply(bound.accept(), report);
      }
    } catch (ClosedChannelException jobIsOver) {
      // There is nothing more to describe.
    } catch (IOException e) {
      System.err.println(
          "mpiexec: warning: muster stacks will not work: " + FileErrors.describe(e));
    }
  }

  private synchronized @Nullable ServerSocketChannel bind(Path own) throws IOException {
    if (!closed) {
      server = ServerSocketChannel.open(UNIX);
      server.bind(UnixDomainSocketAddress.of(own));
    }
    return server;
  }

  private void reply(SocketChannel client, Supplier<CompletableFuture<String>> report) {
    try (OutputStream out = Channels.newOutputStream(client)) {
      String text = report.get().completeOnTimeout("", ANSWER_SECONDS, TimeUnit.SECONDS).join();
      if (!text.isEmpty()) {
        String command = String.join(" ", arguments).replaceAll("\\p{Cntrl}", " ");
        out.write(("$ mpiexec " + command + "\n" + text).getBytes(UTF_8));
      }
    } catch (IOException clientLeft) {
      // The next one gets a report of its own.
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (server != null && path != null) {
      try {
        server.close();
        Files.deleteIfExists(path);
      } catch (IOException left) {
        // Nobody answers on a file that is left, and it goes with the container.
      }
    }
  }
}
