package dev.muster.bootstrap.launch;

/**
 * Where the launcher put a rank. These are hints, for sizes and warnings; they prove nothing.
 *
 * @param host what diagnoses call its host
 * @param localRanks how many ranks its agent runs
 * @param cpus how many CPUs those ranks have between them
 * @param shmScope ranks of different scopes act as if on different hosts; usually empty
 */
public record RankPlacement(String host, int localRanks, int cpus, String shmScope) {}
