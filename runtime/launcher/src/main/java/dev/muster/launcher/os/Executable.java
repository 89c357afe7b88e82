package dev.muster.launcher.os;

import static dev.muster.launcher.os.NativeBuffers.address;

import dev.muster.os.Libc;
import dev.muster.os.OsException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An executable file, with its arguments (its name first) and its whole environment. */
public record Executable(String file, List<String> arguments, Map<String, String> environment) {
  /** The search path of a process that has none. */
  public static final String DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

  private static final int SETPGROUP = 0x02;
  private static final int SETSIGDEF = 0x04;
  private static final int SETSIGMASK = 0x08;
  private static final int USEVFORK = 0x40;
  private static final int SIG_SETMASK = 2;
  private static final int X_OK = 1;
  private static final int O_RDONLY = 0;

  /** This is more than any of glibc's opaque spawn and signal types needs. */
  private static final int OPAQUE_BYTES = 512;

  private static final Object STARTING = new Object();

  /**
   * Finds a program as a shell does, then in the working directory as other launchers do. A file
   * that cannot be run is returned only if there is no other, so that the error can say why.
   */
  public static Optional<String> find(String name, Map<String, String> environment) {
    List<String> candidates = new ArrayList<>();
    if (name.contains("/")) {
      candidates.add(name);
    } else {
      for (String directory :
          (environment.getOrDefault("PATH", DEFAULT_PATH) + ":").split(":", -1)) {
        candidates.add((directory.isEmpty() ? "." : directory) + "/" + name);
      }
    }
    String unusable = null;
    for (String file : candidates) {
      if (accessible(file, 0) && !accessible(file + "/", 0)) {
        if (accessible(file, X_OK)) {
          return Optional.of(file);
        }
        unusable = file;
      }
    }
    return Optional.ofNullable(unusable);
  }

  /**
   * Returns a shell that runs a command, or reads its stdin if that is empty. It is bash where
   * there is one, since that is what a command for ssh usually meets.
   */
  public static Executable shell(String command, Map<String, String> environment) {
    String file = accessible("/bin/bash", X_OK) ? "/bin/bash" : "/bin/sh";
    return new Executable(
        file, command.isEmpty() ? List.of(file) : List.of(file, "-c", "--", command), environment);
  }

  private static boolean accessible(String file, int mode) {
    try (NativeBuffers memory = new NativeBuffers()) {
      return Libc.call("access", memory.string(file), mode) == 0;
    }
  }

  /**
   * Starts the program as the leader of a new process group, with every signal at its default. It
   * inherits the calling thread's CPU affinity.
   *
   * @return its pid
   */
  public int spawn(Descriptor stdin, Descriptor stdout, Descriptor stderr) {
    return spawn(stdin, stdout, stderr, Map.of());
  }

  /** Starts the program in the same way, with some files open for reading under these numbers. */
  public int spawn(
      Descriptor stdin, Descriptor stdout, Descriptor stderr, Map<Integer, String> files) {
    try (NativeBuffers memory = new NativeBuffers()) {
      // Before glibc 2.24, a failed exec shows only as exit code 127.
      Libc.check("access", memory.string(file), X_OK);
      long attributes = attributes(memory);
      long actions = opaque(memory);
      Libc.checkReturned("posix_spawn_file_actions_init", actions);
      try {
        Libc.checkReturned("posix_spawn_file_actions_adddup2", actions, stdin.number(), 0);
        Libc.checkReturned("posix_spawn_file_actions_adddup2", actions, stdout.number(), 1);
        Libc.checkReturned("posix_spawn_file_actions_adddup2", actions, stderr.number(), 2);
        for (Map.Entry<Integer, String> open : files.entrySet()) {
          long path = memory.string(open.getValue());
          Libc.checkReturned(
              "posix_spawn_file_actions_addopen", actions, open.getKey(), path, O_RDONLY, 0);
        }
        ByteBuffer pid = memory.allocate(4);
        synchronized (STARTING) {
          Libc.checkReturned(
              "posix_spawn",
              address(pid),
              memory.string(file),
              actions,
              attributes,
              memory.strings(arguments),
              variables(memory));
        }
        return pid.getInt(0);
      } finally {
        Libc.call("posix_spawn_file_actions_destroy", actions);
      }
    }
  }

  /**
   * Starts a process while no other thread is in {@link #spawn}. The JDK does not mark its pipes to
   * be closed on exec, and a program that inherited one would keep its reader from seeing the end.
   */
  public static Process start(ProcessBuilder builder) throws IOException {
    synchronized (STARTING) {
      Process process = builder.start();
      Descriptor.closeAllOnExec();
      return process;
    }
  }

  /** Replaces this process with the program. It returns only if that fails, with the cause. */
  public OsException exec() {
    Descriptor.closeAllOnExec();
    try (NativeBuffers memory = new NativeBuffers()) {
      Libc.check("sigprocmask", SIG_SETMASK, opaque(memory), 0);
      long path = memory.string(file);
      return new OsException(
          -Libc.call("execve", path, memory.strings(arguments), variables(memory)));
    }
  }

  private static long attributes(NativeBuffers memory) {
    long attributes = opaque(memory);
    long allSignals = opaque(memory);
    Libc.check("sigfillset", allSignals);
    Libc.checkReturned("posix_spawnattr_init", attributes);
    Libc.checkReturned("posix_spawnattr_setsigdefault", attributes, allSignals);
    Libc.checkReturned(
        "posix_spawnattr_setflags", attributes, SETPGROUP | SETSIGDEF | SETSIGMASK | USEVFORK);
    return attributes;
  }

  private long variables(NativeBuffers memory) {
    List<String> variables = new ArrayList<>();
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      variables.add(variable.getKey() + "=" + variable.getValue());
    }
    return memory.strings(variables);
  }

  private static long opaque(NativeBuffers memory) {
    return address(memory.allocate(OPAQUE_BYTES));
  }
}
