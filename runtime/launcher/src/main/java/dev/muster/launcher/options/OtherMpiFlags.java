package dev.muster.launcher.options;

import dev.muster.diagnosis.DiagnosedException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Options of Intel MPI's, MPICH's and Open MPI's launchers that this one does not act on. */
final class OtherMpiFlags {
  /**
   * The options that do not change a job's results, each with the number of values that it takes.
   */
  static final Map<String, Integer> IGNORED = new LinkedHashMap<>();

  /** The options that a job would depend on, each with what to do instead. */
  static final Map<String, String> REFUSED = new LinkedHashMap<>();

  /** The remedy for whatever only another launcher can do. */
  static final String OWN_LAUNCHER =
      "For the exact effect, run Open MPI's own mpirun by its full path: in an MPIJob it reaches"
          + " the workers through muster rsh.";

  static {
    ignore(0, "allow-run-as-root q quiet noprefix ordered-output print-all-exitcodes prot");
    ignore(0, "debug-daemons leave-session-attached get-stack-traces report-state-on-timeout");
    ignore(0, "do-not-resolve hetero-nodes show-progress timestamp-output");
    ignore(0, "silent-abort cleanup disable-x disable-hostname-propagation pmi-port delegate");
    ignore(0, "noprompt");
    ignore(1, "rmk demux topolib membind binding localhost branch-count");
    ignore(1, "pmi-connect tmpdir");
    refuse(
        "outfile-pattern errfile-pattern output-filename",
        "Give -prepend-rank and redirect mpiexec's output.");
    refuse("merge-stderr-to-stdout", "Add 2>&1 to the command.");
    refuse("npersocket", "Multiply the number out, and give -N. " + OWN_LAUNCHER);
    refuse("cpu-set cpu-list bind-to-socket bysocket xml xterm preload-binary", OWN_LAUNCHER);
    refuse("preload-files set-cwd-to-session-dir enable-recovery continuous with-ft", OWN_LAUNCHER);
    refuse("runtime-options do-not-launch ompi-server launch-agent", OWN_LAUNCHER);
    refuse("skip-launch-node", "Leave this host out of the hosts.");
    refuse("path gpath", "Give the program's path, or set PATH.");
    refuse(
        "rankfile rf rankmap", "A hostfile with one line for each rank places them in any order.");
    refuse("gdb gtool gtoolfile aps mps trace check_mpi", "Put the tool before the program.");
    refuse("disable-auto-cleanup", "A rank that fails always ends the job.");
    refuse("register remove validate", "Muster keeps no passwords: use SSH keys, or -pwdfile.");
  }

  private OtherMpiFlags() {}

  /** Returns the refusal of something that only Open MPI's own launcher does. */
  static DiagnosedException unsupported(String what, ArgumentReader reader) {
    return reader.usageError("This mpiexec does not support " + what + ".", OWN_LAUNCHER);
  }

  private static void ignore(int values, String names) {
    for (String name : names.split(" ", -1)) {
      IGNORED.put(name, values);
    }
  }

  private static void refuse(String names, String remedy) {
    for (String name : names.split(" ", -1)) {
      REFUSED.put(name, remedy);
    }
  }
}
