package dev.muster.launcher.options;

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

  static {
    ignore(0, "allow-run-as-root oversubscribe nooversubscribe use-hwthread-cpus report-bindings");
    ignore(0, "display-allocation q quiet noprefix ordered-output print-all-exitcodes prot");
    ignore(0, "silent-abort cleanup disable-x disable-hostname-propagation pmi-port delegate");
    ignore(0, "noprompt");
    ignore(1, "prefix rmk demux topolib membind binding rank-by localhost branch-count");
    ignore(1, "pmi-connect usize");
    ignore(2, "mca gmca omca prtemca pmixmca");
    refuse(
        "outfile-pattern errfile-pattern output-filename",
        "Give -prepend-rank and redirect mpiexec's output.");
    refuse("s stdin", "Stdin goes to rank 0.");
    refuse("nolocal skip-launch-node", "Leave this host out of the hosts.");
    refuse("path gpath", "Give the program's path, or set PATH.");
    refuse("rankfile rankmap", "A hostfile with one line for each rank places them in any order.");
    refuse("gdb gtool gtoolfile aps mps trace check_mpi", "Put the tool before the program.");
    refuse("disable-auto-cleanup", "A rank that fails always ends the job.");
    refuse("register remove validate", "Muster keeps no passwords: use SSH keys, or -pwdfile.");
  }

  private OtherMpiFlags() {}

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
