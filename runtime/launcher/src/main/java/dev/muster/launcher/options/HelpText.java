package dev.muster.launcher.options;

/** What {@code -help} prints. */
final class HelpText {
  static final String TEXT =
      """
      Usage: mpiexec [OPTION...] [--] PROGRAM [ARGUMENT...] [: OPTION... PROGRAM...]...

      Runs PROGRAM as the ranks of one MPI job. The program "java" is Muster's JVM,
      with mpi.jar added to the class path. A lone ":" adds another program.

      For the job:
        -hosts HOST[:N],...  run on these hosts, each with N slots (default: this host)
        -f FILE              read the hosts from FILE, one HOST[:N] a line
        -localonly           run on this host, whatever hosts are named
        -ppn N               give every host N slots
        -rr                  give each host one rank before any gets its next
        -genv NAME VALUE     set a variable for every rank; also -genv NAME=VALUE
        -genvlist NAME,...   pass on only these of mpiexec's variables
        -genvnone            pass on none of them (default: -genvall)
        -bind-to core|none   bind each rank to one core, or to nothing
                             (default: to an equal share of the cores)
        -mca NAME VALUE      set a parameter of Open MPI's library
        -iface NAME          use this network interface between ranks
        -muster-libmpi       run a program built against MPICH or Intel MPI on Muster's library
        -prepend-rank        begin each line of output with its rank
        -timeout SECONDS     end the job if it runs for longer
        -configfile FILE     read the programs from FILE, one a line
        -bootstrap NAME      how to reach the hosts
        -pwdfile FILE        the key of the hosts' standing agents
        -v                   say where the ranks go, and what is ignored
        -help, -version

      For one program:
        -n N, -np N          run N ranks (default: one in every slot)
        -host HOST[:N],...   run them on these hosts
        -wdir DIRECTORY      run them in DIRECTORY
        -env NAME VALUE      set a variable for them; also -envlist and -envnone

      An option may begin with one dash or two. The names that Intel MPI, MPICH and
      Open MPI use for these options work too.""";

  private HelpText() {}
}
