package dev.muster.launcher.protocol;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The control protocol. A job goes: {@link Launch}, {@link Started}, an {@link Exited} for each
 * rank or a {@link Failed}, {@link Stop}, {@link Finished}.
 */
@SuppressWarnings("ArrayRecordComponent") // Bytes are handed over, and never compared.
public sealed interface Message {
  // From mpiexec.

  /**
   * Starts an agent's ranks.
   *
   * @param job the job's unique name, which is also that of its PMI key-value space
   * @param host what diagnoses call the agent's host
   * @param size the number of ranks in the job
   * @param ranks the agent's ranks, in ascending order
   * @param machineRanks the ranks of all the agents that share the agent's CPUs and memory
   * @param apps the programs that the agent's ranks run, in the order of their ranks
   * @param environment what to set on top of the agent's own environment
   * @param iface the interfaces of the host's entry, for ranks that are given no others; or empty
   * @param interactive whether a person types to rank 0, and so must see its prompts
   */
  record Launch(
      String job,
      String host,
      int size,
      List<Integer> ranks,
      int machineRanks,
      List<App> apps,
      Map<String, String> environment,
      String iface,
      BindTo bindTo,
      boolean interactive)
      implements Message {
    public App appOf(int rank) {
      return App.of(rank, apps);
    }
  }

  /**
   * Comes first: how long either end may be silent.
   *
   * @param id names the link, so that the lease can be renewed over another connection
   */
  record Lease(String id, int seconds) implements Message {}

  /** Stops the ranks, and mpiexec will fall silent. The agent answers {@link Suspended}. */
  record Suspend() implements Message {}

  /** Ends a suspension. */
  record Resume() implements Message {}

  /** Every rank has entered the PMI barrier. */
  record BarrierDone() implements Message {}

  /** Bytes for rank 0's stdin; none for its end. The next waits for {@link InputTaken}. */
  record Input(byte[] bytes) implements Message {}

  /** Lets the agent send this much more {@link Output}. */
  record OutputCredit(int bytes) implements Message {}

  /** Passes a signal on to those of the ranks' processes that have a use for it. */
  record Kill(int signal) implements Message {}

  /** Ends the job: sends the signal, unless it is 0, and kills what is left after the grace. */
  record Stop(int signal, int graceMillis) implements Message {}

  /** The answer to a {@link Get}. */
  record Value(String key, Optional<String> value) implements Message {}

  /** Asks for a {@link News} of whereabouts, or an {@link Absent}, for each rank. */
  record Where() implements Message {}

  /** The PMI line that answers a {@link Request}. */
  record Answer(int rank, String line) implements Message {}

  // From either.

  /**
   * A message about a job that a rank has spawned, which has its own ranks from 0. Such a job
   * begins with a {@link Launch} and ends with a {@link Stop}, at once, and has no {@link
   * Finished}.
   *
   * @param job its number, from 1
   */
  record OfSpawn(int job, Message message) implements Message {}

  /** An agent's host lacks this library of a program. mpiexec asks others, which answer Located. */
  record Locate(String program, String library) implements Message {}

  // From an agent.

  record Put(String key, String value) implements Message {}

  /** A rank wants a PMI value that its agent has not cached. */
  record Get(String key) implements Message {}

  /** A PMI line that only mpiexec can answer: a spawn, or one for the name service. */
  record Request(int rank, String line) implements Message, OfRank {}

  /** All of the agent's ranks have been started. */
  record Started() implements Message {}

  record BarrierEntered(int rank) implements Message, OfRank {}

  record InputTaken() implements Message {}

  record Suspended() implements Message {}

  /** Whole lines, but for a stream's last and one past the length limit. */
  record Output(int rank, boolean stderr, byte[] bytes) implements Message, OfRank {}

  /** The job goes on. The evidence already names the rank and the host. */
  record Warning(Diagnosis diagnosis) implements Message {}

  /** A rank has ended, well or not. Its {@link Failed}, if any, came first. */
  record Exited(int rank) implements Message, OfRank {}

  /**
   * The job cannot succeed.
   *
   * @param finalized whether the rank at fault was past MPI_Finalize, so that no other needs it
   */
  record Failed(Failure failure, boolean finalized) implements Message {}

  record News(int rank, RankEvent news) implements Message, OfRank {}

  record Absent(int rank, Absence why) implements Message, OfRank {}

  /** A rank speaks PMI, and is not one of Muster's. */
  record OtherMpi() implements Message {}

  /** The directory of the library in a {@link Locate}, or empty. */
  record Located(String directory) implements Message {}

  /** The agent itself has been told to end, and has passed the signal on to its ranks. */
  record Signalled(int signal) implements Message {}

  /** No process, output or shared memory of the job is left on the agent's host. */
  record Finished() implements Message {}
}
