package dev.muster.launcher.pmix;

import static dev.muster.launcher.pmix.PmixCodes.ABORT;
import static dev.muster.launcher.pmix.PmixCodes.ALL_RANKS;
import static dev.muster.launcher.pmix.PmixCodes.COMMIT;
import static dev.muster.launcher.pmix.PmixCodes.CONNECT;
import static dev.muster.launcher.pmix.PmixCodes.DEREGISTER_EVENTS;
import static dev.muster.launcher.pmix.PmixCodes.DESCRIBE_JOB;
import static dev.muster.launcher.pmix.PmixCodes.DISCONNECT;
import static dev.muster.launcher.pmix.PmixCodes.FENCE;
import static dev.muster.launcher.pmix.PmixCodes.FINALIZE;
import static dev.muster.launcher.pmix.PmixCodes.GET;
import static dev.muster.launcher.pmix.PmixCodes.GROUP_CONSTRUCT;
import static dev.muster.launcher.pmix.PmixCodes.GROUP_DESTRUCT;
import static dev.muster.launcher.pmix.PmixCodes.JOB_CONTROL;
import static dev.muster.launcher.pmix.PmixCodes.LOG;
import static dev.muster.launcher.pmix.PmixCodes.LOOKUP;
import static dev.muster.launcher.pmix.PmixCodes.NOTIFY;
import static dev.muster.launcher.pmix.PmixCodes.NOT_FOUND;
import static dev.muster.launcher.pmix.PmixCodes.NOT_SUPPORTED;
import static dev.muster.launcher.pmix.PmixCodes.PUBLISH;
import static dev.muster.launcher.pmix.PmixCodes.REGISTER_EVENTS;
import static dev.muster.launcher.pmix.PmixCodes.SPAWN;
import static dev.muster.launcher.pmix.PmixCodes.SUCCESS;
import static dev.muster.launcher.pmix.PmixCodes.UNPUBLISH;
import static dev.muster.launcher.pmix.PmixCodes.status;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.pmi.PmiSession;
import dev.muster.launcher.pmi.PmiSession.Action.FailJob;
import dev.muster.launcher.protocol.Limits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** One connection of a rank to the PMIx server. A script's programs each make their own. */
public final class PmixSession {
  /** What the agent does for the rank. */
  public interface Rank {
    void initialized();

    /** Enters the job's barrier. The agent calls {@link PmixSession#leaveBarrier} at its end. */
    void enterBarrier();

    /** Prints a message of the rank's library, as if the rank had written it to stderr. */
    void log(String text);

    void failJob(FailJob failure);

    void finalized();
  }

  private static final int LOCAL_SCOPE = 1;

  private final PmixJob job;
  private final PmixCache cache;
  private final int rank;
  private final int version;
  private final Rank agent;
  private final Deque<Consumer<byte[]>> fences = new ArrayDeque<>();
  private boolean committed;

  public PmixSession(PmixJob job, PmixCache cache, PmixHandshake client, Rank agent) {
    this.job = job;
    this.cache = cache;
    this.agent = agent;
    rank = client.rank();
    version = client.version();
  }

  /** Handles a request. The reply may come later, and some requests have none. */
  public void handle(byte[] request, Consumer<byte[]> reply) {
    try {
      dispatch(request, reply);
    } catch (IllegalArgumentException malformed) {
      agent.failJob(malformed());
    }
  }

  /** What to do about a request that cannot be unpacked. */
  public static FailJob malformed() {
    return violation("sent a request that is not one of PMIx 3.");
  }

  /** What to do about a request of more than {@link Limits#PMIX_REQUEST_BYTES}. */
  public static FailJob requestTooLong() {
    return violation("sent a PMIx request of more than " + Limits.PMIX_REQUEST_BYTES + " bytes.");
  }

  private void dispatch(byte[] request, Consumer<byte[]> reply) {
    PmixReader in = new PmixReader(request);
    switch (in.tag()) {
      case DESCRIBE_JOB -> {
        agent.initialized();
        reply.accept(job.describeTo(rank));
      }
      case COMMIT -> {
        commit(in);
        reply.accept(status(SUCCESS).toBytes());
      }
      case FENCE -> {
        List<PmixReader.Proc> procs = in.procs();
        if (procs.stream().allMatch(proc -> proc.namespace().equals(job.namespace()))) {
          fence(members(procs), reply);
        } else {
          cache.relay(rank, request, reply);
        }
      }
      case GET -> get(in, request, reply);
      case GROUP_CONSTRUCT -> constructGroup(in.string(), members(in.procs()), reply);
      case LOG -> {
        in.skipTime();
        in.firstStringOfInfos().ifPresent(agent::log);
        reply.accept(status(SUCCESS).toBytes());
      }
      case ABORT -> {
        agent.failJob(PmiSession.abort(in.number()));
        reply.accept(status(SUCCESS).toBytes());
      }
      case FINALIZE -> {
        agent.finalized();
        reply.accept(status(SUCCESS).toBytes());
      }
      // A failure ends the whole job, so there is never an event to deliver.
      case NOTIFY, REGISTER_EVENTS, GROUP_DESTRUCT -> reply.accept(status(SUCCESS).toBytes());
      case DEREGISTER_EVENTS -> {}
      // Open MPI asks for the removal of its files, which are all in the job's directory.
      case JOB_CONTROL -> reply.accept(status(SUCCESS).size(0).toBytes());
      case SPAWN, PUBLISH, LOOKUP, UNPUBLISH, CONNECT, DISCONNECT ->
          cache.relay(rank, request, reply);
      default -> reply.accept(status(NOT_SUPPORTED).toBytes());
    }
  }

  /** A commit holds all that the rank has ever put, or nothing if that has not changed. */
  private void commit(PmixReader in) {
    if (committed && !in.hasMore()) {
      return;
    }
    byte[] forThisHost = new byte[0];
    byte[] forOtherHosts = new byte[0];
    while (in.hasMore()) {
      if (in.tag() == LOCAL_SCOPE) {
        forThisHost = in.buffer();
      } else {
        forOtherHosts = in.buffer();
      }
    }
    committed = true;
    cache.commit(rank, forThisHost, forOtherHosts);
  }

  /** The reply has all of the peer's data, in which the client looks for the key itself. */
  private void get(PmixReader in, byte[] request, Consumer<byte[]> reply) {
    boolean ofThisJob = in.string().equals(job.namespace());
    int peer = in.number();
    if (in.endsWith("pmix.grp.lclid")) {
      refuse("made a communicator from a group, on a PML other than ob1");
    } else if (!ofThisJob && peer >= 0) {
      cache.relay(rank, request, reply);
    } else if (peer < 0 || peer >= job.launch().size() || peer == rank) {
      reply.accept(status(NOT_FOUND).toBytes());
    } else {
      cache.get(peer, data -> reply.accept(dataOf(job.namespace(), peer, data)));
    }
  }

  /** Returns the reply that holds a peer's data. */
  static byte[] dataOf(String namespace, int peer, byte[] data) {
    byte[] named = new PmixWriter().procs(namespace, peer).packed(data).toBytes();
    return status(SUCCESS).byteObject(named).toBytes();
  }

  private void fence(int[] members, Consumer<byte[]> reply) {
    if (members.length < job.launch().size()) {
      cache.enterGroup(
          rank, key("", members), members.length, _ -> reply.accept(status(SUCCESS).toBytes()));
      return;
    }
    fences.add(reply);
    if (fences.size() == 1) {
      agent.enterBarrier();
    }
  }

  /** Ends the oldest fence of the whole job, if the rank is in one. */
  public void leaveBarrier() {
    Consumer<byte[]> reply = fences.poll();
    if (reply != null) {
      reply.accept(status(SUCCESS).toBytes());
      if (!fences.isEmpty()) {
        agent.enterBarrier();
      }
    }
  }

  /** Groups came with version 4, and each client expects the reply of its own version. */
  private void constructGroup(String name, int[] members, Consumer<byte[]> reply) {
    cache.enterGroup(
        rank,
        key(name, members),
        members.length,
        context -> {
          PmixWriter out = status(SUCCESS);
          if (version >= 40204) {
            out.size(members.length).procs(job.namespace(), members);
          }
          if (version >= 60000) {
            out.flag(true);
          }
          reply.accept(out.size(context).toBytes());
        });
  }

  /** Disjoint groups may have the same name at the same time. */
  private static String key(String name, int[] members) {
    return name + "/" + members[0] + "/" + Arrays.hashCode(members);
  }

  /** Returns a list of processes, which must include this rank, as ranks in ascending order. */
  private int[] members(List<PmixReader.Proc> procs) {
    int size = job.launch().size();
    BitSet members = new BitSet();
    for (PmixReader.Proc proc : procs) {
      if (proc.rank() == ALL_RANKS) {
        members.set(0, size);
      } else if (proc.rank() >= 0 && proc.rank() < size) {
        members.set(proc.rank());
      }
    }
    if (!members.get(rank)) {
      throw new IllegalArgumentException("a rank is no member of its own group");
    }
    return members.stream().toArray();
  }

  /** An error code would reach only the root of the call, and leave the other ranks waiting. */
  private void refuse(String what) {
    agent.failJob(
        new FailJob(
            1,
            new Diagnosis(
                "OpenMpiUnsupported",
                what + ", which this mpiexec does not support for Open MPI.",
                "Start the program with Open MPI's own mpirun.")));
  }

  private static FailJob violation(String evidence) {
    return new FailJob(1, new Diagnosis("BadPmiRequest", evidence, ""));
  }
}
