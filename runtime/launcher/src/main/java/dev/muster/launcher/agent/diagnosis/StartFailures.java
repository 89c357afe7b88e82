package dev.muster.launcher.agent.diagnosis;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.os.Libc;
import dev.muster.os.OsException;

/** Explains why a rank did not start. The exit codes follow the shell's conventions. */
public record StartFailures(int rank, String host) {
  public JobFailure noDirectory(String directory, OsException cause) {
    return notStarted(
        1,
        "BadDirectory",
        "cannot enter the directory " + directory + ": " + cause.getMessage() + ".",
        (cause.errno() == Libc.ENOENT ? "Create it on " + host + ", or give" : "Give")
            + " -wdir a directory that you can enter on every host.");
  }

  public JobFailure noProgram(String name, String directory) {
    String where =
        name.startsWith("/") ? "" : (name.contains("/") ? " in " : " on PATH or in ") + directory;
    return notStarted(
        127,
        "ProgramNotFound",
        "there is no program " + name + where + ".",
        "Correct its path, or install it on " + host + ".");
  }

  /** The failure for an agent that has run out of file descriptors. */
  public JobFailure noChannels(OsException cause) {
    return notStarted(
        1,
        "StartFailed",
        "its pipes cannot be made: " + cause.getMessage() + ".",
        "Raise ulimit -Hn, or run fewer ranks on " + host + ".");
  }

  public JobFailure notSpawned(String file, OsException cause) {
    String evidence = "cannot run " + file + ": ";
    return switch (cause.errno()) {
      case Libc.ENOENT ->
          notStarted(
              127,
              "ProgramNotFound",
              evidence + "its interpreter or its loader is missing.",
              "Check its #! line, which must not end in CRLF, or the system it was built for.");
      case Libc.ENOEXEC ->
          notStarted(
              126,
              "StartFailed",
              evidence + "it is neither a script with a #! line nor a program for this CPU.",
              "");
      case Libc.EACCES ->
          notStarted(126, "StartFailed", evidence + "permission denied.", "Make it executable.");
      case Libc.EAGAIN ->
          notStarted(
              126, "StartFailed", evidence + "there are too many processes.", processLimitRemedy());
      default -> notStarted(126, "StartFailed", evidence + cause.getMessage() + ".", "");
    };
  }

  String processLimitRemedy() {
    return "Raise ulimit -u or the cgroup's pids.max, or run fewer ranks on " + host + ".";
  }

  public JobFailure notStarted(int code, String reason, String evidence, String remedy) {
    return JobFailure.ofRank(
        rank, host, code, new Diagnosis(reason, "could not start: " + evidence, remedy));
  }
}
