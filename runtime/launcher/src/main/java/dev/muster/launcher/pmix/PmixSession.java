package dev.muster.launcher.pmix;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.pmi.PmiSession;
import dev.muster.launcher.pmi.PmiSession.Action.FailJob;
import dev.muster.launcher.protocol.Limits;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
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

  // The commands.
  private static final int DESCRIBE_JOB = 0;
  private static final int ABORT = 1;
  private static final int COMMIT = 2;
  private static final int FENCE = 3;
  private static final int GET = 4;
  private static final int FINALIZE = 5;
  private static final int PUBLISH = 6;
  private static final int LOOKUP = 7;
  private static final int UNPUBLISH = 8;
  private static final int SPAWN = 9;
  private static final int CONNECT = 10;
  private static final int NOTIFY = 12;
  private static final int REGISTER_EVENTS = 13;
  private static final int DEREGISTER_EVENTS = 14;
  private static final int LOG = 16;
  private static final int JOB_CONTROL = 18;
  private static final int GROUP_CONSTRUCT = 24;
  private static final int GROUP_DESTRUCT = 28;

  private static final int SUCCESS = 0;
  private static final int NOT_FOUND = -46;
  private static final int NOT_SUPPORTED = -47;
  private static final int LOCAL_SCOPE = 1;
  private static final int ALL_RANKS = -2;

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
      handle(new PmixReader(request), reply);
    } catch (IllegalArgumentException malformed) {
      agent.failJob(violation("sent a request that is not one of PMIx 3."));
    }
  }

  /** What to do about a request of more than {@link Limits#PMIX_REQUEST_BYTES}. */
  public static FailJob requestTooLong() {
    return violation("sent a PMIx request of more than " + Limits.PMIX_REQUEST_BYTES + " bytes.");
  }

  private void handle(PmixReader in, Consumer<byte[]> reply) {
    switch (in.tag()) {
      case DESCRIBE_JOB -> {
        agent.initialized();
        reply.accept(job.describeTo(rank));
      }
      case COMMIT -> {
        commit(in);
        reply.accept(status(SUCCESS).toBytes());
      }
      case FENCE -> fence(members(in), reply);
      case GET -> get(in, reply);
      case GROUP_CONSTRUCT -> constructGroup(in.string(), members(in), reply);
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
      case SPAWN -> refuse("called MPI_Comm_spawn");
      case PUBLISH, LOOKUP, UNPUBLISH, CONNECT ->
          refuse("used a port or a published name, as MPI_Comm_connect and MPI_Publish_name do");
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
  private void get(PmixReader in, Consumer<byte[]> reply) {
    boolean ofThisJob = in.string().equals(job.namespace());
    int peer = in.number();
    if (in.endsWith("pmix.grp.lclid")) {
      refuse("made a communicator from a group, on a PML other than ob1");
    } else if (!ofThisJob || peer < 0 || peer >= job.launch().size() || peer == rank) {
      reply.accept(status(NOT_FOUND).toBytes());
    } else {
      cache.get(
          peer,
          data -> {
            byte[] named = new PmixWriter().procs(job.namespace(), peer).packed(data).toBytes();
            reply.accept(status(SUCCESS).byteObject(named).toBytes());
          });
    }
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

  /** Reads a list of processes, which must include this rank, as ranks in ascending order. */
  private int[] members(PmixReader in) {
    int size = job.launch().size();
    BitSet members = new BitSet();
    for (PmixReader.Proc proc : in.procs()) {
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

  private static PmixWriter status(int status) {
    return new PmixWriter().number(status);
  }
}
