package dev.muster.launcher.pmix;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The variables that lead Open MPI to its agent's server, and fit it to the host.
 *
 * <p>Every rank gets them, as nothing shows beforehand which MPI a script or Python will load.
 * Those that describe the rank are true on any MPI.
 *
 * @param port that of the server, on the loopback address
 * @param shmBytes the free space where the job's directory is
 * @param singleCopy whether a process may read the memory of another
 */
public record OpenMpiVariables(PmixJob job, int port, long shmBytes, boolean singleCopy) {
  private static final String MCA = "OMPI_MCA_";
  private static final long MIN_SEGMENT_BYTES = 2 << 20;

  /**
   * Returns a rank's whole environment. Open MPI's parameters keep the values that it has already.
   *
   * @param oversubscribed whether the host has more ranks than CPUs
   */
  public Map<String, String> addTo(
      Map<String, String> given, int localRank, boolean oversubscribed) {
    Map<String, String> all = new LinkedHashMap<>(given);
    String rank = job.launch().ranks().get(localRank).toString();
    // These are those of an outer launcher, such as srun. A client prefers the newest version's.
    all.keySet().removeIf(name -> name.startsWith("PMIX_SERVER_URI"));
    all.remove(PmixVariables.SEVERAL_MACHINES);
    all.put("PMIX_SERVER_URI3", "muster.0;tcp4://127.0.0.1:" + port);
    all.put("PMIX_VERSION", "3.2.0");
    all.put("PMIX_SECURITY_MODE", "native,none");
    all.put("PMIX_GDS_MODULE", "hash");
    all.put("PMIX_MCA_gds", "hash");
    all.put("PMIX_BFROP_BUFFER_TYPE", "PMIX_BFROP_BUFFER_NON_DESC");
    all.put(PmixVariables.NAMESPACE, job.namespace());
    all.put("PMIX_RANK", rank);
    // MPICH 5 aborts if it is left to choose between PMI-1 and PMIx.
    all.putIfAbsent("MPIR_CVAR_PMI_VERSION", "1");

    all.put("OMPI_COMM_WORLD_RANK", rank);
    all.put("OMPI_COMM_WORLD_SIZE", String.valueOf(job.launch().size()));
    all.put("OMPI_COMM_WORLD_LOCAL_RANK", String.valueOf(localRank));
    all.put("OMPI_COMM_WORLD_NODE_RANK", String.valueOf(localRank));
    all.put("OMPI_COMM_WORLD_LOCAL_SIZE", String.valueOf(job.launch().ranks().size()));

    // Open MPI 4 runs as a job of one rank if one of these finds no launcher that it knows.
    all.put(MCA + "schizo", "^orte,slurm,alps,jsm");
    all.putIfAbsent(MCA + "orte_externally_bound", "1");
    if (job.launch().size() > 1) {
      placeSegments(all);
    } else {
      // A single rank may run Open MPI's own mpirun, whose version 4 refuses if it sees this.
      all.remove(PmixVariables.UNIVERSE_SIZE);
    }
    limitSegment(all, "btl_sm", 16 << 20);
    limitSegment(all, "btl_vader", 4 << 20);
    if (!singleCopy) {
      all.putIfAbsent(MCA + "btl_vader_single_copy_mechanism", "none");
      all.putIfAbsent(MCA + "smsc", "^cma");
    }
    if (oversubscribed) {
      all.putIfAbsent(MCA + "mpi_yield_when_idle", "1");
    }
    return all;
  }

  /** Open MPI's own names for these files would be the same under two agents of one machine. */
  private void placeSegments(Map<String, String> all) {
    for (String component : List.of("btl_sm", "btl_vader", "osc_sm", "osc_rdma", "osc_ucx")) {
      String variable = MCA + component + "_backing_directory";
      String given = all.get(variable);
      // A rank that runs mpiexec passes on the directory of its own job.
      if (given == null || given.contains(PmixJob.DIRECTORY_INFIX)) {
        all.put(variable, job.directory());
      }
    }
  }

  /**
   * Keeps the ranks' segments within half the free space. They are sparse files, so a rank would
   * otherwise die of SIGBUS when the traffic first fills them.
   */
  private void limitSegment(Map<String, String> all, String component, long defaultBytes) {
    long share = shmBytes / 2 / job.launch().machineRanks() / (1 << 20) * (1 << 20);
    if (share < defaultBytes) {
      all.putIfAbsent(
          MCA + component + "_segment_size", String.valueOf(Math.max(MIN_SEGMENT_BYTES, share)));
    }
  }
}
