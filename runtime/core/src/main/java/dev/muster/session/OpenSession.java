package dev.muster.session;

import dev.muster.communicator.GroupCommunicators;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.ProcessGroup;
import dev.muster.pointtopoint.BufferedSends;
import dev.muster.rank.Rank;
import dev.muster.settings.MemoryKinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An {@code MPI_Session}. Opening it, asking it about process sets and closing it involve no other
 * process. Any thread may use it.
 */
public final class OpenSession {
  public static final String WORLD = "mpi://WORLD";
  public static final String SELF = "mpi://SELF";

  /** The names of the levels of thread support, by their numbers in {@link WorldModel}. */
  public static final List<String> THREAD_LEVELS =
      List.of(
          "MPI_THREAD_SINGLE",
          "MPI_THREAD_FUNNELED",
          "MPI_THREAD_SERIALIZED",
          "MPI_THREAD_MULTIPLE");

  public static final String THREAD_LEVEL_KEY = "thread_level";

  private static final List<String> PROCESS_SETS = List.of(WORLD, SELF);

  private final WorldModel process;
  private final int threadLevel;
  private final String memoryKinds;
  private volatile boolean closed;
  private @Nullable BufferedSends bufferedSends;

  /** {@code MPI_Session_init}. */
  public OpenSession(WorldModel process, Map<String, String> hints) {
    this.process = process;
    this.threadLevel =
        process
            .lifetime()
            .addSession(
                Optional.ofNullable(hints.get(THREAD_LEVEL_KEY)).map(OpenSession::threadLevel));
    String requested = hints.get(MemoryKinds.KEY);
    this.memoryKinds = requested == null ? process.memoryKinds() : MemoryKinds.granted(requested);
  }

  /** Makes communicators from the groups of a session, or of the World Model if that is null. */
  public static GroupCommunicators communicators(
      WorldModel process, @Nullable OpenSession session) {
    Rank rank = process.rank();
    return rank.groupCommunicators(
        session == null ? rank.bufferedSends() : session.bufferedSends());
  }

  private static int threadLevel(String name) {
    int level = THREAD_LEVELS.indexOf(name.strip());
    if (level < 0) {
      throw new CallException(
          ErrorClass.OTHER,
          THREAD_LEVEL_KEY
              + " is \""
              + name
              + "\", and must be one of "
              + String.join(", ", THREAD_LEVELS));
    }
    return level;
  }

  /** {@code MPI_Session_finalize}. It waits for the messages in the session's own buffer. */
  public synchronized void close() {
    checkOpen();
    if (bufferedSends != null) {
      bufferedSends.detach();
    }
    closed = true;
    process.lifetime().removeUser();
  }

  /** {@code MPI_Session_get_info}. */
  public Map<String, String> info() {
    checkOpen();
    Map<String, String> info = new LinkedHashMap<>();
    info.put(THREAD_LEVEL_KEY, THREAD_LEVELS.get(threadLevel));
    info.put(MemoryKinds.KEY, memoryKinds);
    return info;
  }

  public String memoryKinds() {
    return memoryKinds;
  }

  /** The names of the process sets. */
  public List<String> processSets() {
    checkOpen();
    return PROCESS_SETS;
  }

  /** {@code MPI_Session_get_nth_pset}. */
  public String processSet(int index) {
    if (index < 0 || index >= processSets().size()) {
      throw new CallException(
          ErrorClass.ARG,
          "process set " + index + " is out of range: there are " + PROCESS_SETS.size());
    }
    return PROCESS_SETS.get(index);
  }

  /** {@code MPI_Session_get_pset_info}. */
  public Map<String, String> processSetInfo(String name) {
    return Map.of("mpi_size", Integer.toString(group(name).size()));
  }

  /** {@code MPI_Group_from_session_pset}. As in MPICH, the case of the name does not matter. */
  public ProcessGroup group(String name) {
    checkOpen();
    if (name.equalsIgnoreCase(WORLD)) {
      return ProcessGroup.world(process.lifetime().launch().pmi().size());
    }
    if (name.equalsIgnoreCase(SELF)) {
      return ProcessGroup.of(process.lifetime().launch().pmi().rank());
    }
    throw new CallException(
        ErrorClass.ARG,
        "no process set is called \"" + name + "\"; there are " + WORLD + " and " + SELF);
  }

  /** The buffered sends of the communicators that stem from this session. */
  public synchronized BufferedSends bufferedSends() {
    checkOpen();
    if (bufferedSends == null) {
      bufferedSends = process.rank().bufferedSends().nested();
    }
    return bufferedSends;
  }

  public boolean isClosed() {
    return closed;
  }

  private void checkOpen() {
    if (closed) {
      throw new CallException(ErrorClass.SESSION, "the session has been finalized");
    }
  }
}
