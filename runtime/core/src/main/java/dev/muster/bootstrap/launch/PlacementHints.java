package dev.muster.bootstrap.launch;

/**
 * Where the launcher put a rank. These are hints, for sizes and warnings. The choice of a fabric
 * does not rely on them.
 *
 * @param host the name of the host in diagnoses
 * @param localRanks how many ranks the host's agent runs
 * @param cpus how many CPUs those ranks share
 * @param shmScope ranks with different scopes act as if they were on different hosts; usually empty
 */
public record PlacementHints(String host, int localRanks, int cpus, String shmScope) {}
