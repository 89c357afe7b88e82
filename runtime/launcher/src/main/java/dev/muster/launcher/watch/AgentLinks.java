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

/** The agents that mpiexec can speak to, by the index of their site. */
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

  /** The same agents, as a spawned job speaks to them. The same agents */
  public AgentLinks forSpawnedJob(int job, RankPlacement its) {
    return new AgentLinks(its, links, job);
  }

  public void add(int site, ControlLink link) {
    links.put(site, link);
  }

  /** Closes the link. False if there was none. */
  public boolean remove(int site) {
    ControlLink link = links.remove(site);
    if (link != null) {
      link.close();
    }
    return link != null;
  }

  public int count() {
    return links.size();
  }

  /** How many are reached over the network. */
  int remoteCount() {
    return (int) links.values().stream().filter(link -> !link.isInProcess()).count();
  }

  public Map<Integer, ControlLink> links() {
    return Collections.unmodifiableMap(links);
  }

  public BitSet connectedHosts() {
    BitSet sites = new BitSet();
    links.keySet().forEach(sites::set);
    return sites;
  }

  public void send(int site, ControlMessage message) {
    ControlLink link = links.get(site);
    if (link != null && (spawnedJob == 0 || !ranksAt(site).isEmpty())) {
      link.send(spawnedJob == 0 ? message : new ControlMessage.ForSpawnedJob(spawnedJob, message));
    }
  }

  public void sendAll(ControlMessage message) {
    for (int site : links.keySet()) {
      send(site, message);
    }
  }

  public boolean runs(int site, int rank) {
    return Collections.binarySearch(ranksAt(site), rank) >= 0;
  }

  private List<Integer> ranksAt(int site) {
    return isAddedForSpawn(site) ? List.of() : placement.hosts().get(site).ranks();
  }

  /** Whether a site is one of the pool's that the job was not placed on. */
  public boolean isAddedForSpawn(int site) {
    return site >= placement.hosts().size();
  }

  /** Notes that a late site is being connected. False if it was already. */
  public boolean markConnecting(int site, HostEntry host) {
    return addedHosts.putIfAbsent(site, host) == null;
  }

  public void unmarkConnecting(int site) {
    addedHosts.remove(site);
  }

  public HostEntry host(int site) {
    return isAddedForSpawn(site)
        ? requireNonNull(addedHosts.get(site))
        : placement.hosts().get(site).entry();
  }

  public String name(int site) {
    return host(site).name();
  }

  public String names(BitSet sites) {
    int more = sites.cardinality() - NAMES_SHOWN;
    return sites.stream().limit(NAMES_SHOWN).mapToObj(this::name).collect(Collectors.joining(", "))
        + (more > 0 ? " and " + more + " more" : "");
  }
}
