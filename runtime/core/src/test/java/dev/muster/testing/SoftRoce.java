package dev.muster.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.os.Libc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The guest of e2e/testbed/rdma-vm.sh, as a test that runs in it sees it. */
public final class SoftRoce {
  private static final int NOBODY = 65534;

  /** Undoes a change to the guest. */
  public interface Change extends AutoCloseable {
    @Override
    void close();
  }

  private SoftRoce() {}

  public static boolean isHere() {
    return System.getenv("RDMA_VM_OUT") != null;
  }

  /** Puts the even ranks on the first device, and the odd ones on the second. */
  public static TestJob spread(TestJob job, int size) {
    for (int rank = 0; rank < size; rank++) {
      job.set(rank, "MUSTER_IFACE", "veth" + rank % 2);
    }
    return job;
  }

  /**
   * Makes a job of two ranks with a device each. Their tcp uses the loopback, so it survives a
   * device's failure.
   */
  public static TestJob pair(String fabrics) {
    return new TestJob(2, TestJob.Layout.TCP)
        .set("MUSTER_FABRICS", fabrics)
        .set(0, "MUSTER_VERBS_DEVICE", "rxe0")
        .set(1, "MUSTER_VERBS_DEVICE", "rxe1");
  }

  public static long packetsReceived(String device) throws IOException {
    return counter(device, "rcvd_pkts");
  }

  public static long counter(String device, String name) throws IOException {
    return number("/sys/class/infiniband/" + device + "/ports/1/hw_counters/" + name);
  }

  /** Returns the pinned memory of all the ranks in this process. */
  public static long pinnedKib() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmPin:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst()
        .orElseThrow();
  }

  public static long loopbackBytes() throws IOException {
    return number("/sys/class/net/lo/statistics/rx_bytes");
  }

  private static long number(String file) throws IOException {
    return Long.parseLong(Files.readString(Path.of(file)).strip());
  }

  public static Change change(String script, String undo) {
    shell(script);
    return () -> shell(undo);
  }

  /** Makes this whole process an ordinary user's, with a memlock limit. */
  public static Change asUser(int memlockKib) {
    String limit = "prlimit --pid " + ProcessHandle.current().pid() + " --memlock=";
    Change limited = change(limit + (memlockKib << 10), limit + "unlimited");
    setUser(NOBODY);
    return () -> {
      setUser(0);
      limited.close();
    };
  }

  /** The saved user stays root, which is the way back. */
  private static void setUser(int user) {
    assertThat(Libc.call("setresuid", user, user, 0)).isEqualTo(0);
  }

  public static void shell(String script) {
    if (!isHere()) {
      throw new IllegalStateException("only the test bed's guest may be changed");
    }
    try {
      Process shell = new ProcessBuilder("sh", "-ec", script).redirectErrorStream(true).start();
      String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
      assertThat(shell.onExit().join().exitValue()).as("%s: %s", script, output).isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
