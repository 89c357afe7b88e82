package dev.muster.launcher.watch;

import static java.util.Objects.requireNonNull;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** mpiexec's links to its agents, by host index. */
public final class AgentLinks {
  private static final int NAMES_SHOWN = 8;

  private final RankPlacement placement;
  private final Map<Integer, ControlLink> links;
  private final Map<Integer, HostEntry> addedHosts = new HashMap<>();
  private final int spawnedJob;

  public AgentLinks(RankPlacement placement) {
    this(placement, new HashMap<>(), 0);
  }

  private AgentLinks(RankPlacement placement, Map<Integer, ControlLink> links, int spawnedJob) {
    this.placement = placement;
    this.links = links;
    this.spawnedJob = spawnedJob;
  }

  /**
   * Returns a view of the same links for a spawned job, which wraps each message with the job's
   * number.
   */
  public AgentLinks forSpawnedJob(int job, RankPlacement spawnedPlacement) {
    return new AgentLinks(spawnedPlacement, links, job);
  }

  public void add(int hostIndex, ControlLink link) {
    links.put(hostIndex, link);
  }

  /** Closes a host's link. Returns false if there was none. */
  public boolean remove(int hostIndex) {
    ControlLink link = links.remove(hostIndex);
    if (link != null) {
      link.close();
    }
    return link != null;
  }

  public int count() {
    return links.size();
  }

  /** The number of agents that are reached over the network. */
  int remoteCount() {
    return (int) links.values().stream().filter(link -> !link.isInProcess()).count();
  }

  public Map<Integer, ControlLink> links() {
    return Collections.unmodifiableMap(links);
  }

  public BitSet connectedHosts() {
    BitSet hostIndices = new BitSet();
    links.keySet().forEach(hostIndices::set);
    return hostIndices;
  }

  public void send(int hostIndex, ControlMessage message) {
    ControlLink link = links.get(hostIndex);
    if (link != null && (spawnedJob == 0 || !ranksAt(hostIndex).isEmpty())) {
      link.send(spawnedJob == 0 ? message : new ControlMessage.ForSpawnedJob(spawnedJob, message));
    }
  }

  public void sendAll(ControlMessage message) {
    for (int hostIndex : links.keySet()) {
      send(hostIndex, message);
    }
  }

  public boolean runs(int hostIndex, int rank) {
    return Collections.binarySearch(ranksAt(hostIndex), rank) >= 0;
  }

  private List<Integer> ranksAt(int hostIndex) {
    return isAddedForSpawn(hostIndex) ? List.of() : placement.hosts().get(hostIndex).ranks();
  }

  /** Whether a host has none of the job's own ranks, and so is used only by spawns. */
  public boolean isAddedForSpawn(int hostIndex) {
    return hostIndex >= placement.hosts().size();
  }

  /** Notes that a host is being connected for a spawn. Returns false if that was noted already. */
  public boolean markConnecting(int hostIndex, HostEntry host) {
    return addedHosts.putIfAbsent(hostIndex, host) == null;
  }

  public void unmarkConnecting(int hostIndex) {
    addedHosts.remove(hostIndex);
  }

  public HostEntry host(int hostIndex) {
    return isAddedForSpawn(hostIndex)
        ? requireNonNull(addedHosts.get(hostIndex))
        : placement.hosts().get(hostIndex).entry();
  }

  public String name(int hostIndex) {
    return host(hostIndex).name();
  }

  public String names(BitSet hostIndices) {
    int more = hostIndices.cardinality() - NAMES_SHOWN;
    return hostIndices.stream()
            .limit(NAMES_SHOWN)
            .mapToObj(this::name)
            .collect(Collectors.joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }
}
