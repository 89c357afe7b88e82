package dev.muster.launcher.network;

import static java.util.Objects.requireNonNull;

import dev.muster.launcher.hosts.RankPlacement.PlacedHost;
import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.AddressProbed;
import dev.muster.launcher.protocol.ControlMessage.Addresses;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds one world's network. Each agent lists its host's addresses. If those leave a choice, each
 * tries to connect to the addresses of the master, which is the host of rank 0, and the best one
 * that all have reached wins.
 */
final class NetworkSurvey {
  /** How long a better address may take to answer after a worse one has. */
  private static final int PATIENCE_MILLIS = 250;

  private static final long NEVER = Long.MAX_VALUE;

  private final JobSpec spec;
  private final BiConsumer<Integer, ControlMessage> send;
  private final Consumer<IntFunction<Rendezvous>> found;

  /** The group rank of each host that has ranks, by host index, in the order of group ranks. */
  private final Map<Integer, Integer> groupRanks = new LinkedHashMap<>();

  private final int master;
  private final boolean severalMachines;
  private final Map<Integer, Addresses> answers = new HashMap<>();

  /** For each address of the master, the address from which each host has reached it. */
  private final Map<String, Map<Integer, String>> sources = new LinkedHashMap<>();

  private final Set<String> unreachable = new HashSet<>();
  private @Nullable Networks networks;
  private int port;
  private boolean masterListens;
  private long settleAt = NEVER;

  NetworkSurvey(
      JobSpec spec,
      BiConsumer<Integer, ControlMessage> send,
      Consumer<IntFunction<Rendezvous>> found) {
    this.spec = spec;
    this.send = send;
    this.found = found;
    for (int hostIndex : spec.placement().hostCycle()) {
      groupRanks.putIfAbsent(hostIndex, groupRanks.size());
    }
    master = spec.placement().hostCycle().getFirst();
    severalMachines =
        groupRanks.size() > 1 && !spec.colocatedHosts().containsAll(groupRanks.keySet());
  }

  void start() {
    Settings.PortRange ports = spec.settings().ports();
    for (int hostIndex : severalMachines ? groupRanks.keySet() : Set.of(master)) {
      send.accept(
          hostIndex,
          new ControlMessage.ListAddresses(
              severalMachines, hostIndex == master, ports.low(), ports.high()));
    }
  }

  void received(int hostIndex, ControlMessage message) {
    if (!groupRanks.containsKey(hostIndex)) {
      return;
    }
    if (message instanceof Addresses addresses && networks == null) {
      answers.put(hostIndex, addresses);
      port = hostIndex == master ? addresses.port() : port;
      if (!severalMachines) {
        finishOnOneMachine();
      } else if (answers.size() == groupRanks.size()) {
        choose();
      }
    } else if (message instanceof AddressProbed result && sources.containsKey(result.address())) {
      probed(hostIndex, result);
    }
  }

  private void choose() {
    List<Networks.Host> hosts = new ArrayList<>();
    for (int hostIndex : groupRanks.keySet()) {
      hosts.add(describe(hostIndex));
    }
    networks = new Networks(hosts);
    if (networks.isOneMachine()) {
      finishOnOneMachine();
    } else if (port == 0 || !networks.leaveAChoice()) {
      finish(networks.likeliestAddress());
    } else {
      networks.candidates().forEach(address -> sources.put(address, new HashMap<>()));
      probeFrom(master);
    }
  }

  /** The interfaces that are named for a host have the precedence that its ranks give them. */
  private Networks.Host describe(int hostIndex) {
    PlacedHost placed = spec.placement().hosts().get(hostIndex);
    Addresses answer = requireNonNull(answers.get(hostIndex));
    String named =
        Settings.value(App.of(placed.ranks().getFirst(), spec.apps()).environment(), Setting.IFACE);
    named = named.isEmpty() ? Settings.value(spec.environment(), Setting.IFACE) : named;
    named = named.isEmpty() ? answer.iface() : named;
    named = named.isEmpty() ? placed.entry().iface() : named;
    return new Networks.Host(
        placed.entry().addressWithoutUser(), named.split(",", -1)[0].strip(), answer.addresses());
  }

  private void probeFrom(int hostIndex) {
    send.accept(hostIndex, new ControlMessage.ProbeAddresses(List.copyOf(sources.keySet()), port));
  }

  private void probed(int hostIndex, AddressProbed result) {
    if (result.source().isEmpty()) {
      unreachable.add(result.address());
    } else {
      requireNonNull(sources.get(result.address())).put(hostIndex, result.source());
    }
    if (!masterListens) {
      masterListens = true;
      for (int other : groupRanks.keySet()) {
        if (other != master) {
          probeFrom(other);
        }
      }
    }
  }

  void tick(long now) {
    if (networks == null || sources.isEmpty()) {
      return;
    }
    boolean betterMayCome = false;
    for (Map.Entry<String, Map<Integer, String>> candidate : sources.entrySet()) {
      if (candidate.getValue().size() == groupRanks.size()) {
        settleAt = Math.min(settleAt, now + PATIENCE_MILLIS);
        if (!betterMayCome || now >= settleAt) {
          finish(candidate.getKey());
        }
        return;
      }
      betterMayCome |= !unreachable.contains(candidate.getKey());
    }
    if (!betterMayCome) {
      finish(networks.likeliestAddress());
    }
  }

  private void finish(String masterAddress) {
    Networks known = requireNonNull(networks);
    Map<Integer, String> reachedFrom = sources.getOrDefault(masterAddress, Map.of());
    found.accept(
        hostIndex -> {
          String source = reachedFrom.getOrDefault(hostIndex, "");
          String iface = known.interfaceOf(groupRank(hostIndex), masterAddress, source);
          return rendezvous(hostIndex, iface, masterAddress);
        });
  }

  private void finishOnOneMachine() {
    found.accept(hostIndex -> rendezvous(hostIndex, Rendezvous.LOOPBACK, "127.0.0.1"));
  }

  private Rendezvous rendezvous(int hostIndex, String iface, String masterAddress) {
    return new Rendezvous(groupRank(hostIndex), groupRanks.size(), iface, masterAddress, port);
  }

  private int groupRank(int hostIndex) {
    return requireNonNull(groupRanks.get(hostIndex));
  }
}
