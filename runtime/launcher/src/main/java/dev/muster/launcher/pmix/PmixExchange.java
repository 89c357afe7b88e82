package dev.muster.launcher.pmix;

import static dev.muster.launcher.pmix.PmixCodes.status;

import dev.muster.launcher.pmix.PmixReader.Proc;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * mpiexec's answers to the PMIx requests that reach beyond a rank's own job, which agents pass on
 * as they are: spawns, published names, connections, and the data of another job's ranks.
 */
public final class PmixExchange {
  /** The first job or a spawned one. */
  public interface Job {
    String namespace();

    int size();

    /** Returns what a rank has committed for other hosts. */
    Optional<byte[]> dataOf(int rank);

    /** Returns the lowest of these ranks that has exited, or -1. */
    int firstExitedOf(BitSet ranks);
  }

  /** A rank that has exited, while others wait to connect to it or to disconnect from it. */
  public record Absent(Job job, int rank) {}

  /** The members are ranks, by their job. */
  private record Meeting(int command, Map<Job, BitSet> members) {}

  private final Map<String, Job> jobs = new HashMap<>();
  private final Map<Meeting, List<Consumer<byte[]>>> meetings = new HashMap<>();
  private final PmixNames names;

  /** Takes a clock of milliseconds. */
  public PmixExchange(LongSupplier clock) {
    names = new PmixNames(clock);
  }

  public void add(Job job) {
    jobs.put(job.namespace(), job);
  }

  /**
   * Handles a request, or throws {@link IllegalArgumentException} if it is malformed.
   *
   * @param spawn starts programs, and calls back once their ranks are in MPI_Init
   */
  public void handle(
      Job job,
      int rank,
      byte[] request,
      Consumer<byte[]> reply,
      BiConsumer<List<PmixProgram>, Consumer<Job>> spawn) {
    PmixReader in = new PmixReader(request);
    Proc asker = new Proc(job.namespace(), rank);
    int command = in.tag();
    switch (command) {
      case PmixCodes.PUBLISH -> names.publish(asker, in, reply);
      case PmixCodes.LOOKUP -> names.lookUp(asker, in, reply);
      case PmixCodes.UNPUBLISH -> names.unpublish(in, reply);
      case PmixCodes.GET -> reply.accept(get(in.string(), in.number()));
      case PmixCodes.CONNECT, PmixCodes.DISCONNECT, PmixCodes.FENCE ->
          meet(command, in.procs(), reply);
      case PmixCodes.SPAWN ->
          spawn.accept(PmixProgram.readAll(in), child -> reply.accept(spawned(child)));
      default -> reply.accept(status(PmixCodes.NOT_SUPPORTED).toBytes());
    }
  }

  /** Checks the deadlines of lookups. Returns a rank for which others would wait for ever. */
  public Optional<Absent> tick() {
    names.tick();
    for (Meeting meeting : meetings.keySet()) {
      for (Map.Entry<Job, BitSet> ranks : meeting.members.entrySet()) {
        int exited = ranks.getKey().firstExitedOf(ranks.getValue());
        if (exited >= 0) {
          return Optional.of(new Absent(ranks.getKey(), exited));
        }
      }
    }
    return Optional.empty();
  }

  private static byte[] spawned(Job child) {
    return status(PmixCodes.SUCCESS)
        .string(child.namespace())
        .putUint32("pmix.job.size", child.size())
        .toBytes();
  }

  /** Open MPI shares no memory between jobs, so a peer counts as remote even on the same host. */
  private byte[] get(String namespace, int rank) {
    return Optional.ofNullable(jobs.get(namespace))
        .flatMap(job -> job.dataOf(rank))
        .map(data -> PmixSession.dataOf(namespace, rank, data))
        .orElseGet(() -> status(PmixCodes.NOT_FOUND).toBytes());
  }

  /** Answers once all have come. They may list each other in any order, or as whole jobs. */
  private void meet(int command, List<Proc> procs, Consumer<byte[]> reply) {
    Map<Job, BitSet> members = new HashMap<>();
    for (Proc proc : procs) {
      Job job = jobs.get(proc.namespace());
      if (job == null) {
        reply.accept(status(PmixCodes.NOT_FOUND).toBytes());
        return;
      }
      BitSet ranks = members.computeIfAbsent(job, _ -> new BitSet());
      if (proc.rank() == PmixCodes.ALL_RANKS) {
        ranks.set(0, job.size());
      } else {
        PmixReader.require(proc.rank() >= 0 && proc.rank() < job.size());
        ranks.set(proc.rank());
      }
    }
    Meeting meeting = new Meeting(command, members);
    List<Consumer<byte[]>> waiting = meetings.computeIfAbsent(meeting, _ -> new ArrayList<>());
    waiting.add(reply);
    if (waiting.size() >= members.values().stream().mapToInt(BitSet::cardinality).sum()) {
      meetings.remove(meeting);
      waiting.forEach(member -> member.accept(status(PmixCodes.SUCCESS).toBytes()));
    }
  }
}
