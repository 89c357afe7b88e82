package dev.muster.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** Facts about this machine that need neither a native call nor DNS. */
public final class ThisHost {
  private static final String CPUS = "Cpus_allowed_list:";

  private ThisHost() {}

  public static String name() {
    File kernelName = new File("/proc/sys/kernel/hostname");
    try {
      return kernelName.exists() ? read(kernelName) : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(File file) throws IOException {
    try (InputStream in = new FileInputStream(file)) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }

  /** The CPUs that this process may run on, such as {@code 0-3,8}. */
  public static String allowedCpus() {
    try {
      return ProcStatus.field("self", CPUS);
    } catch (IOException noProc) {
      return "unknown";
    }
  }

  /**
   * How many CPUs the ranks of another MPI's launcher have between them. It may have pinned each to
   * one, so they are those of the launcher: the nearest ancestor that is not itself part of a rank.
   */
  public static int launcherCpus() {
    int own = Runtime.getRuntime().availableProcessors();
    try {
      if (own < count(ProcStatus.field("self", CPUS))) {
        return own; // A quota, or the user's option, is the tighter bound.
      }
      String process = "self";
      while (isPartOfARank(process)) {
        process = ProcStatus.field(process, "PPid:");
      }
      return Math.max(own, count(ProcStatus.field(process, CPUS)));
    } catch (IOException hidden) {
      return own;
    }
  }

  private static boolean isPartOfARank(String process) throws IOException {
    String variables = "\0" + Files.readString(Path.of("/proc", process, "environ"), ISO_8859_1);
    return variables.contains("\0PMI_RANK=") || variables.contains("\0PMI_ID=");
  }

  private static int count(String cpus) {
    int count = 0;
    for (String range : cpus.split(",", -1)) {
      String[] ends = range.split("-", -1);
      count += Integer.parseInt(ends[ends.length - 1]) - Integer.parseInt(ends[0]) + 1;
    }
    return count;
  }

  /** A network interface's speed in Mbit/s, or -1 if it does not say. */
  public static int linkSpeed(String iface) {
    try {
      return Integer.parseInt(read(new File("/sys/class/net/" + iface + "/speed")));
    } catch (IOException | NumberFormatException unknown) {
      return -1;
    }
  }
}
