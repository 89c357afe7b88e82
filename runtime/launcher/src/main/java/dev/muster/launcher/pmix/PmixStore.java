package dev.muster.launcher.pmix;

import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.GroupDone;
import dev.muster.launcher.protocol.ControlMessage.GroupEntered;
import dev.muster.launcher.protocol.ControlMessage.PmixCommit;
import dev.muster.launcher.protocol.ControlMessage.PmixData;
import dev.muster.launcher.protocol.Limits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

/**
 * mpiexec's part of PMIx: the data that ranks have committed, and the groups that they are forming.
 *
 * <p>A host gets a rank's data only when it asks, together with that of the neighbouring ranks. So
 * a job in which all talk to all sends each rank's data to each host once, and others send less.
 */
public final class PmixStore {
  private static final int BLOCK_RANKS = 64;
  private static final int BLOCK_BYTES = 1 << 20;

  private static final class Group {
    final BitSet hosts = new BitSet();
    int entered;
  }

  private final ObjIntConsumer<ControlMessage> sendToHost;
  private final Map<Integer, PmixCommit> commits = new HashMap<>();
  private final Map<Integer, BitSet> waitingHosts = new HashMap<>();
  private final Map<String, Group> groups = new HashMap<>();
  private long bytes;
  private int contexts;

  public PmixStore(ObjIntConsumer<ControlMessage> sendToHost) {
    this.sendToHost = sendToHost;
  }

  /** Replaces a rank's data. Returns false if the store is full. */
  public boolean commit(PmixCommit commit) {
    PmixCommit old = commits.get(commit.rank());
    int growth = commit.data().length - (old == null ? 0 : old.data().length);
    if (bytes + growth > Limits.PMI_STORE_BYTES) {
      return false;
    }
    bytes += growth;
    commits.put(commit.rank(), commit);
    BitSet hosts = waitingHosts.remove(commit.rank());
    if (hosts != null) {
      hosts.stream().forEach(host -> sendToHost.accept(new PmixData(List.of(commit)), host));
    }
    return true;
  }

  public Optional<byte[]> dataOf(int rank) {
    return Optional.ofNullable(commits.get(rank)).map(PmixCommit::data);
  }

  /** Sends a host a rank's data, as soon as that has been committed. */
  public void get(int hostIndex, int rank) {
    PmixCommit wanted = commits.get(rank);
    if (wanted == null) {
      waitingHosts.computeIfAbsent(rank, _ -> new BitSet()).set(hostIndex);
      return;
    }
    List<PmixCommit> block = new ArrayList<>(List.of(wanted));
    int room = BLOCK_BYTES;
    int first = rank - rank % BLOCK_RANKS;
    for (int other = first; other < first + BLOCK_RANKS; other++) {
      PmixCommit neighbour = commits.get(other);
      if (other != rank && neighbour != null && neighbour.data().length <= room) {
        room -= neighbour.data().length;
        block.add(neighbour);
      }
    }
    sendToHost.accept(new PmixData(block), hostIndex);
  }

  /** Counts a group's member, and answers the members' hosts once all have entered. */
  public void enter(int hostIndex, GroupEntered member) {
    Group group = groups.computeIfAbsent(member.group(), _ -> new Group());
    group.hosts.set(hostIndex);
    group.entered++;
    if (group.entered >= member.size()) {
      groups.remove(member.group());
      contexts++;
      GroupDone done = new GroupDone(member.group(), contexts);
      group.hosts.stream().forEach(host -> sendToHost.accept(done, host));
    }
  }
}
