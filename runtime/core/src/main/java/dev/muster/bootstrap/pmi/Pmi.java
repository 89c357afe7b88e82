package dev.muster.bootstrap.pmi;

import java.util.BitSet;
import java.util.Optional;

/**
 * The Process Management Interface: what a launcher does for a rank. It gives the rank its number,
 * and a key-value space and a barrier that it shares with the others. Any method throws {@link
 * dev.muster.diagnosis.DiagnosedException} if the launcher has gone.
 */
public interface Pmi {
  /** The job's name, which no other running job of this launcher has. */
  String name();

  int rank();

  int size();

  /**
   * A number for the host of each rank, the same in all ranks. It is only a hint, and does not
   * prove that they share memory.
   */
  default int[] hosts() {
    return new int[size()];
  }

  /** {@code MPI_APPNUM}: the number of this rank's program among those of the job. */
  default int application() {
    return 0;
  }

  /** Publishes a value, which others can get after the next barrier. */
  void put(String key, String value);

  String get(String key);

  /** Waits for every rank. */
  void barrier();

  /** Has {@link #absent} ask Muster's mpiexec. The rank must have told it that it uses sessions. */
  default void allowAbsentRanks() {}

  /**
   * The ranks that exited without starting MPI, and that no barrier waits for. It may be called
   * after the first barrier. Only a job that starts with sessions has any.
   */
  default BitSet absent() {
    return new BitSet();
  }

  NameService names();

  /**
   * Has Muster's mpiexec start a job, and waits until all its ranks are in MPI_Init.
   *
   * @param request an encoded {@link dev.muster.settings.SpawnRequest}
   * @return the reason if the job could not be started, and otherwise nothing
   */
  default Optional<String> spawn(String request) {
    throw new UnsupportedOperationException("the rank has no launcher");
  }

  /** Asks the launcher to end every rank. */
  void abort(int exitCode);

  /** Tells the launcher that this rank may now exit. */
  void leave();

  /** Undoes {@link #leave}. Of the launchers, only Muster's mpiexec allows that. */
  default void rejoin() {}
}
