package dev.muster.launcher.os;

import static dev.muster.launcher.os.NativeBuffers.address;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.muster.os.Libc;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;

/**
 * System calls about this process and its children: reaping, signals, process groups, the working
 * directory and CPU affinity.
 */
public final class Processes {
  private static final int WNOHANG = 1;
  private static final int WEXITED = 4;
  private static final int WNOWAIT = 0x1000000;
  private static final int P_ALL = 0;
  private static final int ECHILD = 10;
  private static final int SIGINFO_BYTES = 128;
  private static final int PATH_MAX = 4096;
  private static final int PR_SET_CHILD_SUBREAPER = 36;

  /** This has room for the 8,192 CPUs that Linux can be built for. */
  private static final int CPU_MASK_BYTES = 1024;

  /** How a child ended: by a signal, if that is not 0, or else with a code. */
  public record Exit(int pid, int signal, int code) {
    /** The exit code that a shell would report. */
    public int shellCode() {
      return signal == 0 ? code : 128 + signal;
    }
  }

  private Processes() {}

  /** Collects one child that has ended, if any has. */
  public static Optional<Exit> reap() {
    try (NativeBuffers memory = new NativeBuffers()) {
      ByteBuffer result = memory.allocate(4);
      int pid = Libc.call("waitpid", -1, address(result), WNOHANG);
      int status = result.getInt(0);
      return pid > 0
          ? Optional.of(new Exit(pid, status & 0x7f, (status >> 8) & 0xff))
          : Optional.empty();
    }
  }

  /** Whether this process has a child, even one that has ended. */
  public static boolean hasChildren() {
    return waitForAny(WNOHANG) != -ECHILD;
  }

  /**
   * Waits until a child has ended, and leaves it to be collected. Returns false if there is none,
   * or on a signal.
   */
  static boolean awaitChildExit() {
    return waitForAny(0) == 0;
  }

  private static int waitForAny(int options) {
    try (NativeBuffers memory = new NativeBuffers()) {
      long info = address(memory.allocate(SIGINFO_BYTES));
      return Libc.call("waitid", P_ALL, 0, info, WEXITED | WNOWAIT | options);
    }
  }

  /** Kills a child, and waits to collect it. */
  public static void killAndReap(int pid) {
    signal(pid, Signal.KILL.number());
    Libc.call("waitpid", pid, 0, 0);
  }

  /**
   * Exits with no clean-up. The JVM's own exit first looks for a logger in every jar, and then
   * waits up to 0.3 s for threads that are reading or compiling.
   */
  public static void exitAtOnce(int code) {
    System.out.flush();
    Libc.call("_exit", code);
  }

  /** Makes this process the parent of its descendants when their own parents end. */
  public static void adoptOrphans() {
    Libc.call("prctl", PR_SET_CHILD_SUBREAPER, 1);
  }

  /** Makes the OOM killer prefer a child, and the children that it starts from now on. */
  public static void raiseOomScore(int pid, int by) {
    Path file = Path.of("/proc/" + pid + "/oom_score_adj");
    try {
      int score = Integer.parseInt(Files.readString(file).strip());
      Files.writeString(file, String.valueOf(Math.min(1000, score + by)));
    } catch (IOException refused) {
      // It has ended already, or is set-user-ID.
    }
  }

  /**
   * Whether one child may read another's memory. A container's seccomp profile may forbid the call,
   * and Yama does from its mode 2.
   */
  public static boolean mayReadOthersMemory() {
    if (Libc.call("process_vm_readv", 0, 0, 0, 0, 0, 0) < 0) {
      return false;
    }
    try {
      return Files.readString(Path.of("/proc/sys/kernel/yama/ptrace_scope")).charAt(0) < '2';
    } catch (IOException noYama) {
      return true;
    }
  }

  public static void signal(int pid, int signal) {
    Libc.call("kill", pid, signal);
  }

  public static void signalGroup(int group, int signal) {
    Libc.call("killpg", group, signal);
  }

  /**
   * Sends SIGCONT to the descendants that share this process's group, and so were stopped by its
   * terminal too.
   */
  public static void continueOwnGroup() {
    int own = groupOf(0);
    ProcessHandle.current()
        .descendants()
        .map(process -> (int) process.pid())
        .filter(pid -> groupOf(pid) == own)
        .forEach(pid -> signal(pid, Signal.CONT.number()));
  }

  /**
   * Whether this process's group may be orphaned, in which case the kernel discards SIGTSTP. It is
   * not if the nearest ancestor outside the group is in the same session, as a shell is.
   */
  static boolean mayBeInOrphanedGroup() {
    Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
    while (ancestor.isPresent() && groupOf((int) ancestor.get().pid()) == groupOf(0)) {
      ancestor = ancestor.get().parent();
    }
    int session = Libc.call("getsid", 0); // 0 if it was made outside this PID namespace
    return session == 0
        || ancestor.isEmpty()
        || Libc.call("getsid", ancestor.get().pid()) != session;
  }

  /** The process group that may read stdin. Negative unless that is this process's terminal. */
  public static int foregroundGroup() {
    return Libc.call("tcgetpgrp", 0);
  }

  /** Lets a process group read the terminal that is this process's stdin. */
  public static void setForegroundGroup(int group) {
    SignalHandlers.ignore(Signal.TTOU); // This process may be in the background by now.
    Libc.call("tcsetpgrp", 0, group);
    signalGroup(group, Signal.CONT.number());
  }

  /** Whether a process exists, and is more than an exit status that waits to be collected. */
  public static boolean isRunning(int pid) {
    try {
      String stat = Files.readString(Path.of("/proc/" + pid, "stat"), ISO_8859_1);
      return "ZX".indexOf(stat.charAt(stat.lastIndexOf(')') + 2)) < 0;
    } catch (IOException gone) {
      return false;
    }
  }

  public static boolean groupExists(int group) {
    return Libc.call("killpg", group, 0) == 0;
  }

  /**
   * Whether a killed process has a thread that still sleeps in the kernel, and so may never end.
   */
  public static boolean isStuck(int pid) {
    try (DirectoryStream<Path> threads =
        Files.newDirectoryStream(Path.of("/proc/" + pid, "task"))) {
      for (Path thread : threads) {
        String stat = Files.readString(thread.resolve("stat"), ISO_8859_1);
        if ("RZX".indexOf(stat.charAt(stat.lastIndexOf(')') + 2)) < 0) {
          return true;
        }
      }
      return false;
    } catch (IOException | DirectoryIteratorException ending) {
      return false;
    }
  }

  /** The process group of a process, or of this one for 0. Negative if it has ended. */
  public static int groupOf(int pid) {
    return Libc.call("getpgid", pid);
  }

  /** Changes the whole process's directory: glibc 2.17 cannot spawn a child into another. */
  public static void changeDirectory(String directory) {
    try (NativeBuffers memory = new NativeBuffers()) {
      Libc.check("chdir", memory.string(directory));
    }
  }

  /** The working directory, as {@link NativeText}. */
  public static String directory() {
    try (NativeBuffers memory = new NativeBuffers()) {
      ByteBuffer path = memory.allocate(PATH_MAX);
      int length = Libc.check("readlink", memory.string("/proc/self/cwd"), address(path), PATH_MAX);
      byte[] bytes = new byte[length];
      path.get(bytes);
      return NativeText.decode(bytes);
    }
  }

  /** The CPUs that the calling thread may run on. */
  public static BitSet affinity() {
    try (NativeBuffers memory = new NativeBuffers()) {
      ByteBuffer mask = memory.allocate(CPU_MASK_BYTES);
      Libc.check("sched_getaffinity", 0, CPU_MASK_BYTES, address(mask));
      return BitSet.valueOf(mask.asLongBuffer());
    }
  }

  /** Binds the calling thread, and so the children that it starts. */
  public static void setAffinity(BitSet cpus) {
    try (NativeBuffers memory = new NativeBuffers()) {
      ByteBuffer mask = memory.allocate(CPU_MASK_BYTES);
      mask.asLongBuffer().put(cpus.toLongArray());
      Libc.check("sched_setaffinity", 0, mask.capacity(), address(mask));
    }
  }
}
