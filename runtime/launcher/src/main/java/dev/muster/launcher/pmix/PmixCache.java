package dev.muster.launcher.pmix;

import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.os.ThisHost;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * A host's side of the {@link PmixStore}. It has the data of the host's own ranks, and what they
 * have got of others since the last fence. The data stays as the ranks packed it.
 */
public final class PmixCache {
  private final PmixJob job;
  private final ControlLink link;
  private final Map<Integer, byte[]> local = new HashMap<>();
  private final Map<Integer, byte[]> remote = new HashMap<>();
  private final Map<Integer, List<Consumer<byte[]>>> waiting = new HashMap<>();
  private final Map<String, List<IntConsumer>> groups = new HashMap<>();
  private final Map<Integer, Consumer<byte[]>> relayed = new HashMap<>();
  private int requests;

  public PmixCache(PmixJob job, ControlLink link) {
    this.job = job;
    this.link = link;
  }

  /** Stores what a rank offers to its own host, and what it offers to the others. */
  void commit(int rank, byte[] forThisHost, byte[] forOtherHosts) {
    local.put(rank, withHostname(ThisHost.name(), forThisHost));
    link.send(
        new ControlMessage.PmixCommit(rank, withHostname(job.hostnameForPeers(), forOtherHosts)));
    answer(rank, Objects.requireNonNull(local.get(rank)));
  }

  /** Open MPI's errors name a peer's host only if they find it among that peer's data. */
  private static byte[] withHostname(String name, byte[] data) {
    return new PmixWriter().putString(PmixJob.HOSTNAME, name).packed(data).toBytes();
  }

  /** Answers with a rank's data, as soon as that has been committed. */
  void get(int rank, Consumer<byte[]> answer) {
    boolean isLocal = job.localRank(rank) >= 0;
    byte[] data = (isLocal ? local : remote).get(rank);
    if (data != null) {
      answer.accept(data);
      return;
    }
    if (!isLocal && !waiting.containsKey(rank)) {
      link.send(new ControlMessage.PmixGet(rank));
    }
    waiting.computeIfAbsent(rank, _ -> new ArrayList<>()).add(answer);
  }

  public void arrived(ControlMessage.PmixData data) {
    for (ControlMessage.PmixCommit commit : data.commits()) {
      if (job.localRank(commit.rank()) < 0) {
        remote.put(commit.rank(), commit.data());
        answer(commit.rank(), commit.data());
      }
    }
  }

  private void answer(int rank, byte[] data) {
    List<Consumer<byte[]>> answers = waiting.remove(rank);
    if (answers != null) {
      answers.forEach(answer -> answer.accept(data));
    }
  }

  /** Answers with the group's context number, once all its members have entered it. */
  void enterGroup(int rank, String group, int size, IntConsumer answer) {
    groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(answer);
    link.send(new ControlMessage.GroupEntered(rank, group, size));
  }

  public void groupDone(ControlMessage.GroupDone done) {
    forgetOtherHosts();
    Objects.requireNonNull(groups.remove(done.group()))
        .forEach(answer -> answer.accept(done.context()));
  }

  /** Passes on a request that only mpiexec's {@link PmixExchange} can answer. */
  void relay(int rank, byte[] request, Consumer<byte[]> reply) {
    relayed.put(++requests, reply);
    link.send(new ControlMessage.PmixRequest(rank, requests, request));
  }

  public void replied(ControlMessage.PmixReply reply) {
    Objects.requireNonNull(relayed.remove(reply.id())).accept(reply.bytes());
  }

  /** Drops the data of other hosts' ranks, which may have committed more before a fence. */
  public void forgetOtherHosts() {
    remote.clear();
  }
}
