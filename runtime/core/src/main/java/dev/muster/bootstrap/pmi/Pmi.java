package dev.muster.bootstrap.pmi;

import java.util.Optional;

/**
 * A rank's view of its job: who it is, and a key-value space shared with the others. Any method
 * throws {@link dev.muster.diagnosis.DiagnosedException} if the launcher has gone.
 */
public interface Pmi {
  /** A name that no other running job has. */
  String name();

  int rank();

  int size();

  /** A number for each rank's host, the same in all ranks. It is a hint, and proves nothing. */
  default int[] hosts() {
    return new int[size()];
  }

  /** The number of this rank's program among the job's. */
  default int application() {
    return 0;
  }

  /** Publishes a value, which others can get after the next barrier. */
  void put(String key, String value);

  String get(String key);

  /** Waits for every rank. */
  void barrier();

  NameService names();

  /**
   * Has Muster's mpiexec start a job, and waits until all its ranks are in MPI_Init.
   *
   * @param request an encoded {@link dev.muster.settings.SpawnRequest}
   * @return why it could not, if so
   */
  default Optional<String> spawn(String request) {
    throw new UnsupportedOperationException("the rank has no launcher");
  }

  /** Asks the launcher to end every rank. */
  void abort(int exitCode);

  /** Tells the launcher that this rank may now exit. */
  void leave();
}
