package dev.muster.settings;

/**
 * Every {@code MUSTER_*} variable that a user may set. A test checks that docs/settings.md has the
 * same names, defaults and descriptions.
 */
public enum Setting {
  FABRICS(
      "auto",
      "The fabrics that ranks may use: `auto`, or a list of `shm`, `verbs` and `tcp`, such"
          + " as `shm,verbs`. Two ranks use the fastest of them that can connect the two. If a"
          + " listed fabric is broken, the job fails. With `auto`, the pair falls back to a slower"
          + " fabric with a warning. `auto:shm,tcp` falls back too, but only among the fabrics"
          + " that it lists."),
  IFACE(
      "",
      "The network interface between ranks, such as `ib0`. The tcp fabric uses that"
          + " interface, and verbs uses its RDMA device. If you give a list, such as `net1,net2`,"
          + " a host's ranks take the entries in turn. If it is unset, tcp tries all interfaces,"
          + " and verbs takes the fastest. Gloo, NCCL and Open MPI are told of it too."),
  VERBS_DEVICE(
      "",
      "The RDMA device, such as `mlx5_0`, or a device and its port, such as `mlx5_0:1`. If"
          + " you give a list, a host's ranks take the entries in turn. If it is unset, a rank"
          + " uses the device of its interface."),
  VERBS_GID_INDEX(
      "",
      "The entry of the port's GID table from which a rank sends. If it is unset, RoCE uses"
          + " the v2 entry that has the interface's address, and InfiniBand uses entry 0."),
  VERBS_TRAFFIC_CLASS(
      "0",
      "The traffic class of verbs packets, from 0 to 255. On RoCE it is 4 times the DSCP,"
          + " plus the ECN bits."),
  VERBS_SERVICE_LEVEL("0", "The service level of verbs packets, from 0 to 15."),
  VERBS_MTU(
      "",
      "The largest size of a verbs packet, in bytes: 256, 512, 1024, 2048 or 4096. If it is"
          + " unset, a pair uses the largest that both ports allow."),
  PORT_RANGE(
      "",
      "The TCP ports on which ranks listen, as `low:high`. An agent that `mpiexec` starts"
          + " takes one of them too, and `MASTER_PORT` is the highest that is free. If it is unset,"
          + " they take any free port."),
  DEBUG("0", "With 1 or more, each rank prints its host, pid, CPUs and fabrics."),
  CHECK(
      "0",
      "With 1, ranks check that their collectives and datatypes match, and that no request"
          + " is leaked. This is slow. All ranks must have the same value."),
  PROFILE(
      "0",
      "With 1, a job ends by printing its time in each MPI call, its imbalance, and the"
          + " bytes that each pair of ranks sent. Only the value of rank 0 counts."),
  TUNING_FILE(
      "",
      "A file that `muster tune` wrote, which chooses the collective algorithms. Rank 0"
          + " reads it for all ranks."),
  WARM_UP(
      "1",
      "With 1, a rank that has a CPU of its own has the calls that its program names compiled before `Init` returns."
          + " With 0, a job starts up to a third of a second sooner, and its first calls are slow."),
  LIBMPI(
      "0",
      "With 1, a program that was built against MPICH or Intel MPI runs on Muster's"
          + " library, as with `-muster-libmpi`."),
  JVM_OPTIONS(
      "",
      "Options for the JVM inside a C or Fortran rank, separated by spaces, such as"
          + " `-Xmx4g`."),
  INITIAL_ERRHANDLER(
      "mpi_errors_are_fatal",
      "The error handler that a C or Fortran rank starts with, as with `-initial-errhandler`:"
          + " `mpi_errors_are_fatal`, `mpi_errors_abort` or `mpi_errors_return`."),
  MEMORY_ALLOC_KINDS(
      "",
      "The kinds of memory that the program asks MPI to support, separated by commas, as with"
          + " `-memory-alloc-kinds`. Muster supports `mpi` and `system`."),
  CHILD_RANK(
      "0",
      "With 1, a child process that starts MPI before its parent has done so is the rank. With 0,"
          + " the child of a fork or of an MPI program runs alone, as rank 0 of 1."),
  CONNECT_TIMEOUT(
      "20",
      "How many seconds to wait for an agent to start, or for a rank to accept a connection"
          + " when its host is up."),
  HOST_TIMEOUT(
      "120",
      "How many seconds a host may be silent before the job ends. In the operator's pods,"
          + " the default is 20."),
  STALL_REPORT(
      "60",
      "How many seconds a rank may wait in one call, with no message moving, before"
          + " `mpiexec` says who waits for whom. The job goes on. With 0, it never does so by"
          + " itself."),
  SHM_DIR(
      "/dev/shm", "The directory in which ranks create shared memory. It should be on a tmpfs."),
  SINGLE_COPY(
      "1",
      "With 1, the ranks of a host copy long messages straight between their buffers, where"
          + " the kernel allows `process_vm_readv` and `process_vm_writev`. With 0, they never"
          + " make those system calls."),
  INIT_TIMEOUT(
      "600", "How many seconds ranks wait in `MPI_Init` for the last rank, before the job fails."),
  GRACE_PERIOD(
      "3",
      "How many seconds ranks have to exit after SIGTERM, SIGINT or SIGHUP, before they get"
          + " SIGKILL."),
  HOSTFILE("", "The hostfile that `mpiexec` reads when it has neither `-f` nor `-hosts`."),
  PPN(
      "",
      "The number of slots of every host, if neither `-ppn` nor the list of hosts gives"
          + " one. `all` means the number of CPUs on the host of `mpiexec`."),
  BIND_TO(
      "auto",
      "How ranks are bound to CPUs when `mpiexec` has no `-bind-to`: `auto`, `core` or"
          + " `none`."),
  GPUS_PER_RANK(
      "0",
      "How many GPUs each rank gets for itself. It then sees only those, numbered from 0. With"
          + " 0, each rank sees all the GPUs of its host, as PyTorch programs expect."),
  TIMEOUT(
      "0",
      "How many seconds a job may run when `mpiexec` has no `-timeout`. With 0, there is no"
          + " limit."),
  BOOTSTRAP("", "How `mpiexec` reaches the hosts when it has no `-bootstrap`."),
  BOOTSTRAP_EXEC("", "The program that starts agents when `mpiexec` has no `-bootstrap-exec`."),
  UNSENT_VARIABLES(
      "",
      "Names, between commas, of variables that `mpiexec` sends to ranks only if an option names"
          + " them. The operator lists those that worker groups set."),
  SECRET_FILE(
      "",
      "A file that holds the job secret. If it is set, `mpiexec` connects to agents that"
          + " are already listening, and does not use SSH."),
  REPORT_FILE(
      "", "A file to which `mpiexec` appends reports while the job runs, as lines of JSON."),
  TERMINATION_LOG(
      "",
      "A file to which `mpiexec` writes the job's outcome, as JSON. If there is no report"
          + " file, this setting also makes `mpiexec` print its reports on stderr.");

  private final String defaultValue;
  private final String description;

  Setting(String defaultValue, String description) {
    this.defaultValue = defaultValue;
    this.description = description;
  }

  /** The name of the environment variable. */
  public String variable() {
    return "MUSTER_" + name();
  }

  /** The value in force when the variable is unset or blank. */
  public String defaultValue() {
    return defaultValue;
  }

  public String description() {
    return description;
  }
}
