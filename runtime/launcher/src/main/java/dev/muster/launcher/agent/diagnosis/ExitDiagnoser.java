package dev.muster.launcher.agent.diagnosis;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.Setting;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;

/** Explains why a rank ended. The exit codes follow the shell's conventions. */
public record ExitDiagnoser(int rank, String host) {
  /** Diagnoses a rank that did not exit cleanly. */
  public JobFailure diagnose(RankExit rankExit) {
    return new LoaderErrors(new StartFailures(rank, host))
        .find(rankExit)
        .or(() -> crashedJvm(rankExit))
        .or(() -> jvmOutOfMemory(rankExit))
        .or(() -> printedException(rankExit))
        .or(() -> endedByOpenMpi(rankExit))
        .orElseGet(
            () ->
                failure(rankExit.exitCode(), describeExit(rankExit)).withStderr(rankExit.stderr()));
  }

  /** Diagnoses an abort. Other MPIs send one for their own errors too. */
  public JobFailure aborted(int exitCode, Diagnosis abort, String stderr) {
    Diagnosis cause = abort;
    if (abort.reason().equals("RankAborted")) {
      cause =
          stderr.contains("Fatal error in ")
              ? new Diagnosis(
                  JobFailure.MPI_ERROR, "was aborted by its MPI library, for an error.", "")
              : OpenMpiErrors.fatalError(stderr).orElse(abort);
    }
    return failure(exitCode, cause).withStderr(stderr);
  }

  /** Open MPI exits without an abort if it fails before MPI_Init has completed. */
  private Optional<JobFailure> endedByOpenMpi(RankExit rankExit) {
    return OpenMpiErrors.fatalError(rankExit.stderr())
        .map(error -> failure(rankExit.exitCode(), error).withStderr(rankExit.stderr()));
  }

  /** Diagnoses a rank in which a second program calls MPI_Init before the first has finalized. */
  public JobFailure secondProgram(boolean firstStillRuns) {
    return failure(
        1,
        firstStillRuns
            ? new Diagnosis(
                "BadPmiRequest",
                "started a second Open MPI program while its first one runs.",
                "Run them in turn, or remove the PMIX_ and OMPI_ variables for the second.")
            : new Diagnosis(
                "FinalizeMissing",
                "ran a program that ended without calling MPI_Finalize, and then started another.",
                "Make its script stop at a failure."));
  }

  /** Diagnoses a rank that has used sessions, and exited with 0 before it had left its job. */
  public JobFailure sessionLeftOpen() {
    return failure(
        1,
        new Diagnosis(
            "FinalizeMissing",
            "used sessions, and exited without finalizing MPI.",
            "Finalize every session, call MPI_Finalize after MPI_Init, and do not end by _exit."));
  }

  /** Diagnoses a rank that never joined the job, although a child of it started MPI. */
  public JobFailure onlyChildStartedMpi() {
    return failure(
        1,
        new Diagnosis(
            "ChildRanAlone",
            "exited without calling MPI_Init, and a child of it that did so ran alone, as rank 0 of 1.",
            "To make that child the rank, set "
                + Setting.CHILD_RANK.variable()
                + "=1 and leave the descriptors open for it, as with close_fds=False in Python."));
  }

  /** Diagnoses an uncaught exception from its stack trace, as Java prints it. */
  public JobFailure threw(String thread, String trace) {
    List<String> lines = trace.lines().map(line -> line.replace("\t", "  ")).toList();
    String exception = lines.isEmpty() ? "" : lines.getFirst();
    String evidence = "threw an uncaught exception in thread \"" + thread + "\": " + exception;
    List<String> notes = lines.stream().skip(1).toList();
    JobFailure failure =
        failure(1, new Diagnosis(JobFailure.UNCAUGHT_EXCEPTION, evidence, "")).withNotes(notes);
    return exception.startsWith("java.lang.OutOfMemoryError: Java heap")
        ? failure.withNotes(List.of("Raise -Xmx, or run fewer ranks on " + host + "."))
        : failure;
  }

  /** Before MPI.Init a rank cannot report an exception, and the JVM has printed the trace. */
  private Optional<JobFailure> printedException(RankExit rankExit) {
    Matcher thrown = WholeLines.matching("Exception in thread \"main\" (.+)", rankExit.stderr());
    return rankExit.exit().code() == 1 && thrown.find()
        ? Optional.of(threw("main", thrown.group(1)))
        : Optional.empty();
  }

  /** A JVM that cannot allocate for itself says so on stdout, and exits. */
  private Optional<JobFailure> jvmOutOfMemory(RankExit rankExit) {
    Matcher error =
        WholeLines.matching("# (Native memory allocation .+? failed .+?)\\.?", rankExit.stdout());
    return error.find()
        ? Optional.of(
            failure(
                rankExit.exitCode(),
                new Diagnosis("JvmCrashed", "crashed: its JVM said: " + error.group(1) + ".", "")))
        : Optional.empty();
  }

  /** A JVM catches the signal of a crash, describes it, and then dies of SIGABRT. */
  private Optional<JobFailure> crashedJvm(RankExit rankExit) {
    Matcher crash =
        WholeLines.matching(
            "#  (SIG[A-Z]+) \\(0x(\\p{XDigit}{1,2})\\) at pc=.*", rankExit.stdout());
    if (!crash.find()) {
      return Optional.empty();
    }
    Matcher frame = WholeLines.matching("# Problematic frame:\n# \\w +(.+)", rankExit.stdout());
    Matcher log = WholeLines.matching("# (.*hs_err_pid\\d+\\.log)", rankExit.stdout());
    String cause =
        crash.group().contains("(sent by kill)")
            ? ". A process sent it."
            : (frame.find() ? ", in " + frame.group(1).strip().replace("  ", " ") : "")
                + "."
                + meaning(Integer.parseInt(crash.group(2), 16));
    return Optional.of(
        failure(
            rankExit.exitCode(),
            new Diagnosis(
                "JvmCrashed",
                "crashed: its JVM got " + crash.group(1) + cause,
                log.find() ? "See " + log.group(1) + " on " + host + "." : "")));
  }

  private Diagnosis describeExit(RankExit rankExit) {
    int signal = rankExit.signal();
    String name = Signal.describe(signal);
    if (signal == Signal.KILL.number() && rankExit.outOfMemory()) {
      return new Diagnosis(
          "OOMKilled",
          "was killed by SIGKILL: the kernel ran out of memory for it.",
          "Raise the memory limit, or run fewer ranks on " + host + ".");
    }
    if (rankExit.exit().signal() != 0) {
      return new Diagnosis(
          "RankKilled", "was killed by " + name + "." + meaning(signal), remedy(signal));
    }
    if (rankExit.exit().code() == 0) {
      return new Diagnosis(
          "FinalizeMissing",
          "exited without calling MPI_Finalize.",
          "Call it in every rank that called MPI_Init.");
    }
    String wrapped =
        meaning(signal).isEmpty() ? "" : " That is how a shell or a JVM reports " + name + ".";
    return new Diagnosis(
        "RankFailed", "exited with code " + rankExit.exit().code() + "." + wrapped, "");
  }

  /** Returns a space and a sentence that explains the signal, or an empty string. */
  private String meaning(int signal) {
    return switch (Signal.describe(signal)) {
      case "SIGILL" -> " It ran an instruction that the CPU of " + host + " does not have.";
      case "SIGSEGV" -> " It used an invalid memory address (a segmentation fault).";
      case "SIGBUS" -> " It used mapped memory that its file or file system could not supply.";
      case "SIGFPE" -> " It made an arithmetic error, such as an integer division by zero.";
      case "SIGABRT" -> " It called abort(), as a failed assertion does.";
      case "SIGPIPE" -> " It wrote to a pipe or a socket that nobody reads.";
      case "SIGXCPU" -> " It used up its CPU time.";
      case "SIGXFSZ" -> " It wrote a file past the size limit.";
      case "SIGKILL" -> " Muster did not send it, and sees no kill for want of memory.";
      case "SIGTERM", "SIGINT", "SIGHUP" -> " Muster did not send it.";
      default -> "";
    };
  }

  private String remedy(int signal) {
    return switch (Signal.describe(signal)) {
      case "SIGILL" -> "Rebuild it for the oldest CPU of the job, without -march=native or -xHost.";
      case "SIGSEGV", "SIGFPE" -> "A debugger, or its core file, shows where.";
      case "SIGXCPU" -> "Raise ulimit -t on " + host + ".";
      case "SIGXFSZ" -> "Raise ulimit -f on " + host + ".";
      case "SIGKILL" -> "Look in the system log of " + host + " for what did.";
      default -> "";
    };
  }

  private JobFailure failure(int exitCode, Diagnosis what) {
    return JobFailure.ofRank(rank, host, exitCode, what);
  }
}
