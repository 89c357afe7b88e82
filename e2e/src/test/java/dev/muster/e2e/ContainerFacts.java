package dev.muster.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A rank that says what kind of container it finds itself in. */
public final class ContainerFacts {
  private ContainerFacts() {}

  public static void main(String[] arguments) throws IOException {
    // With no locale in the image, the JVM would take its arguments and its output for ASCII.
    List<String> words = List.of(Files.readString(Path.of("/proc/self/cmdline")).split("\0"));
    // This throws unless both names resolve.
    var _ =
        List.of(InetAddress.getAllByName("job-worker-0"), InetAddress.getAllByName("job-worker-1"));
    new PrintStream(System.out, true, UTF_8)
        .printf(
            "rank=%s uid=%s user=%s home=%b shell=%b root=%s token=%b verbs=%b argument=%s%n",
            System.getenv("PMI_RANK"),
            Files.getAttribute(Path.of("/proc/self"), "unix:uid"),
            System.getProperty("user.name"),
            Files.isWritable(Path.of(System.getenv("HOME"))),
            Files.exists(Path.of("/bin/sh")),
            Files.getFileStore(Path.of("/")).isReadOnly() ? "read-only" : "writable",
            Files.exists(Path.of("/var/run/secrets/kubernetes.io")),
            loadsVerbs(),
            words.getLast());
  }

  /** Whether the runtime's libibverbs and its provider for NVIDIA's adapters load here. */
  private static boolean loadsVerbs() {
    Path bundle = Path.of(System.getenv("MUSTER_HOME"), "lib/muster/verbs/rdma-core");
    try {
      System.load(bundle.resolve("libibverbs.so.1").toString());
      System.load(bundle.resolve("libmlx5-rdmav65.so").toString());
      return true;
    } catch (UnsatisfiedLinkError _) {
      return false;
    }
  }
}
