package dev.muster.launcher.protocol;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The messages between mpiexec and an agent. A job begins with {@link Launch} and {@link Started}.
 * Then comes an {@link Exited} for each rank, or a {@link Failed}. It ends with {@link Stop} and
 * {@link Finished}.
 */
@SuppressWarnings("ArrayRecordComponent") // Bytes are handed over, and never compared.
public sealed interface ControlMessage {
  // Between a launcher and a worker's agent, on a link that has no job.

  /**
   * Begins an attempt, and is the first message of such a link. The agent answers with {@link
   * AttemptBegun}, and then serves the attempt's calls.
   *
   * @param variables what to set on top of the agent's own environment
   * @param hostfile the text of the attempt's hostfile
   */
  record BeginAttempt(Map<String, String> variables, String hostfile) implements ControlMessage {}

  record AttemptBegun() implements ControlMessage {}

  /** Ends the calls that are left. The agent answers with {@link AttemptEnded}. */
  record EndAttempt() implements ControlMessage {}

  /** No process of the attempt is left on the agent's host. */
  record AttemptEnded() implements ControlMessage {}

  /** The launcher has finished with the agent, which closes the link. */
  record Release() implements ControlMessage {}

  /**
   * An agent sends this ahead of a call's own messages, to whatever serves the call.
   *
   * @param environment what the call's processes inherit
   * @param directory the agent's own
   */
  record ServeCall(Map<String, String> environment, String directory) implements ControlMessage {}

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
   * @param machineOffset how many of the machine's ranks come before the agent's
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
      boolean interactive,
      int machineOffset,
      Rendezvous rendezvous)
      implements ControlMessage {
    public App appOf(int rank) {
      return App.of(rank, apps);
    }

    /**
     * Returns a copy for a machine that other jobs use too.
     *
     * @param before how many more of the machine's ranks count as coming before the agent's
     */
    public Launch beside(int otherRanks, int before) {
      return new Launch(
          job,
          host,
          size,
          ranks,
          machineRanks + otherRanks,
          apps,
          environment,
          iface,
          bindTo,
          interactive,
          machineOffset + before,
          rendezvous);
    }

    /** Returns a copy in which these variables are set too. */
    public Launch withVariables(Map<String, String> variables) {
      Map<String, String> all = new LinkedHashMap<>(environment);
      all.putAll(variables);
      return new Launch(
          job,
          host,
          size,
          ranks,
          machineRanks,
          apps,
          all,
          iface,
          bindTo,
          interactive,
          machineOffset,
          rendezvous);
    }
  }

  /**
   * The first message, which says how long either end may be silent.
   *
   * @param id names the link, so that the lease can be renewed over another connection
   */
  record Lease(String id, int seconds) implements ControlMessage {}

  /**
   * Stops the ranks, and announces that mpiexec will be silent. The agent answers with {@link
   * Suspended}.
   */
  record Suspend() implements ControlMessage {}

  /** Ends a suspension. */
  record Resume() implements ControlMessage {}

  /** Every rank has entered the PMI barrier. */
  record BarrierDone() implements ControlMessage {}

  /**
   * Bytes for rank 0's stdin, or none for its end. mpiexec sends the next only after {@link
   * InputTaken}.
   */
  record Input(byte[] bytes) implements ControlMessage {}

  /** Lets the agent send this much more {@link Output}. */
  record OutputCredit(int bytes) implements ControlMessage {}

  /** Passes a signal on to those of the ranks' processes that handle it. */
  record ForwardSignal(int signal) implements ControlMessage {}

  /** Ends the job: sends the signal, unless it is 0, and kills what is left after the grace. */
  record Stop(int signal, int graceMillis) implements ControlMessage {}

  /** The answer to a {@link PmiGet}. */
  record PmiValue(String key, Optional<String> value) implements ControlMessage {}

  /**
   * Asks what each rank is doing. The agent answers for each with a {@link RankUpdate} or a {@link
   * RankUnavailable}.
   */
  record QueryRanks() implements ControlMessage {}

  /** The PMI line that answers a {@link PmiRequest}. */
  record PmiReply(int rank, String line) implements ControlMessage {}

  /** The answer to a {@link PmixGet}: the data of that rank, and perhaps of others. */
  record PmixData(List<PmixCommit> commits) implements ControlMessage {}

  /** The answer to the {@link PmixRequest} with this id. */
  record PmixReply(int id, byte[] bytes) implements ControlMessage {}

  /**
   * Every member has entered a PMIx group.
   *
   * @param context a number that no other group of the job gets
   */
  record GroupDone(String group, int context) implements ControlMessage {}

  /**
   * Asks for an agent's {@link Addresses}, before a {@link Launch}.
   *
   * @param severalMachines whether the addresses are needed, and not only the port
   * @param master whether the agent will run rank 0, and so is to reserve a port
   * @param lowPort the start of the range of that port; 0 leaves the range to the agent
   */
  record ListAddresses(boolean severalMachines, boolean master, int lowPort, int highPort)
      implements ControlMessage {}

  /**
   * Has an agent connect to addresses of rank 0's host, and answer with an {@link AddressProbed}
   * for each. The agent of that host gets this first, and listens on the port.
   */
  record ProbeAddresses(List<String> addresses, int port) implements ControlMessage {}

  /**
   * The first message of {@code muster rsh}. The command's streams and signals then go as those of
   * rank 0 do, but its output is not cut into lines. The call ends with {@link CommandExited}.
   *
   * @param command a shell's; empty for a shell that reads stdin
   * @param openMpi whether it starts a daemon of Open MPI
   * @param network the interfaces for that daemon's ranks, or an address on one; or empty
   */
  record RunCommand(String host, String command, boolean openMpi, String network)
      implements ControlMessage {}

  // From either.

  /**
   * A message about a job that a rank has spawned, which has its own ranks from 0. Such a job
   * begins with a {@link Launch} and ends with a {@link Stop}, at once, and has no {@link
   * Finished}.
   *
   * @param job its number, from 1
   */
  record ForSpawnedJob(int job, ControlMessage message) implements ControlMessage {}

  /**
   * Says that an agent's host lacks this library of a program. mpiexec forwards it to other agents,
   * which answer with {@link LibraryLocation}.
   */
  record FindLibrary(String program, String library) implements ControlMessage {}

  // From an agent.

  record PmiPut(String key, String value) implements ControlMessage {}

  /** A rank wants a PMI value that its agent has not cached. */
  record PmiGet(String key) implements ControlMessage {}

  /** A PMI line that only mpiexec can answer: a spawn, or one for the name service. */
  record PmiRequest(int rank, String line) implements ControlMessage, RankMessage {}

  /**
   * The answer to {@link ListAddresses}.
   *
   * @param iface the interfaces that the agent's own environment names, or empty
   * @param port the one that it has reserved, or 0
   */
  record Addresses(List<HostAddress> addresses, String iface, int port) implements ControlMessage {}

  /** The source is the agent's end of the connection, or empty if none was made. */
  record AddressProbed(String address, String source) implements ControlMessage {}

  /** All of the agent's ranks have been started. */
  record Started() implements ControlMessage {}

  record BarrierEntered(int rank) implements ControlMessage, RankMessage {}

  /** The shell of a {@link RunCommand} has exited, and its output has ended. */
  record CommandExited(int code) implements ControlMessage {}

  record InputTaken() implements ControlMessage {}

  record Suspended() implements ControlMessage {}

  /**
   * A rank's output. It consists of whole lines, except for a stream's last line and one past the
   * length limit.
   */
  record Output(int rank, boolean stderr, byte[] bytes) implements ControlMessage, RankMessage {}

  /** The job goes on. The evidence already names the rank and the host. */
  record Warning(Diagnosis diagnosis) implements ControlMessage {}

  /** A rank has ended, well or not. Its {@link Failed}, if any, came first. */
  record Exited(int rank) implements ControlMessage, RankMessage {}

  /**
   * The job cannot succeed.
   *
   * @param finalized whether the rank at fault was past MPI_Finalize, so that no other needs it
   */
  record Failed(JobFailure failure, boolean finalized) implements ControlMessage {}

  record RankUpdate(int rank, RankEvent event) implements ControlMessage, RankMessage {}

  record RankUnavailable(int rank, UnavailableReason reason)
      implements ControlMessage, RankMessage {}

  /** A rank uses PMI, but does not run on Muster's library. */
  record OtherMpiSeen() implements ControlMessage {}

  /** All that a rank has put through PMIx for the ranks of other hosts, in PMIx's own encoding. */
  record PmixCommit(int rank, byte[] data)
      implements ControlMessage, RankMessage, OtherMpiMessage {}

  /** Asks for the PMIx data of a rank on another host. */
  record PmixGet(int peer) implements ControlMessage, OtherMpiMessage {}

  /** A PMIx request that reaches beyond the rank's own job, as the rank sent it. */
  record PmixRequest(int rank, int id, byte[] bytes) implements ControlMessage, RankMessage {}

  /** A rank waits for the other members of a PMIx group, of which there are {@code size} in all. */
  record GroupEntered(int rank, String group, int size)
      implements ControlMessage, RankMessage, OtherMpiMessage {}

  /** A rank on another MPI has finalized. */
  record Finalized(int rank) implements ControlMessage, RankMessage, OtherMpiMessage {}

  /** The directory of the library in a {@link FindLibrary}, or empty. */
  record LibraryLocation(String directory) implements ControlMessage {}

  /** The agent itself has been told to end, and has passed the signal on to its ranks. */
  record AgentSignalled(int signal) implements ControlMessage {}

  /** No process, output or shared memory of the job is left on the agent's host. */
  record Finished() implements ControlMessage {}
}
