package dev.muster.launcher.agent.network;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.os.PortReservation;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.SpawnedJobLink;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import dev.muster.settings.Settings.PortRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;

/** Answers what mpiexec asks about the network before it starts a world's ranks. */
public final class NetworkResponder implements AutoCloseable {
  /**
   * These lie below the ports of outgoing connections, of Kubernetes' NodePorts and of the agents
   * on a host network, and below PyTorch's defaults. None of those takes the port before rank 0.
   */
  private static final PortRange DEFAULT_PORTS = new PortRange(15_000, 19_999);

  private final Map<String, String> environment;
  private final Executor agentThread;

  // The keys are the numbers of worlds.
  private final Map<Integer, PortReservation> ports = new HashMap<>();
  private final Map<Integer, AddressProbes> probes = new HashMap<>();

  /** Takes the agent's own environment, and what runs a task on the agent's thread. */
  public NetworkResponder(Map<String, String> environment, Executor agentThread) {
    this.environment = environment;
    this.agentThread = agentThread;
  }

  /** Takes note of a message, and returns whether it needs nothing more. */
  public boolean handle(ControlMessage message, ControlLink mpiexec) {
    return message instanceof ControlMessage.ForSpawnedJob(int world, ControlMessage inner)
        ? handle(world, inner, new SpawnedJobLink(world, mpiexec))
        : handle(0, message, mpiexec);
  }

  private boolean handle(int world, ControlMessage message, ControlLink mpiexec) {
    if (message instanceof ControlMessage.ListAddresses request) {
      mpiexec.send(
          new ControlMessage.Addresses(
              request.severalMachines() ? OwnAddresses.list() : List.of(),
              Settings.value(environment, Setting.IFACE),
              request.master() ? reservePort(world, request) : 0));
      return true;
    }
    if (message instanceof ControlMessage.ProbeAddresses request) {
      AddressProbes started = new AddressProbes();
      probes.put(world, started);
      if (ports.containsKey(world)) {
        started.listen(request.port());
      }
      started.connect(request, result -> agentThread.execute(() -> mpiexec.send(result)));
      return true;
    }
    if (message instanceof ControlMessage.Launch || message instanceof ControlMessage.Stop) {
      AddressProbes over = probes.remove(world);
      if (over != null) {
        over.close();
      }
    }
    if (message instanceof ControlMessage.Stop && world > 0 && ports.containsKey(world)) {
      ports.remove(world).close();
    }
    return false;
  }

  private int reservePort(int world, ControlMessage.ListAddresses request) {
    PortRange allowed =
        request.lowPort() > 0 ? new PortRange(request.lowPort(), request.highPort()) : ownRange();
    PortRange range = allowed.low() > 0 ? allowed : DEFAULT_PORTS;
    int count = range.high() - range.low() + 1;
    // Agents and ranks take the user's range from its low end. Otherwise the start varies, so that
    // a process that an earlier job has left behind does not join this one.
    int skipped = allowed.low() > 0 ? 0 : Math.floorMod(System.nanoTime() / 1000, count);
    for (int i = 0; i < count; i++) {
      Optional<PortReservation> reserved = PortReservation.of(range.high() - (skipped + i) % count);
      if (reserved.isPresent()) {
        ports.put(world, reserved.get());
        return reserved.get().port();
      }
    }
    return 0;
  }

  private PortRange ownRange() {
    try {
      return Settings.ports(environment);
    } catch (DiagnosedException reportedAtLaunch) {
      return new PortRange(0, 0);
    }
  }

  @Override
  public void close() {
    probes.values().forEach(AddressProbes::close);
    probes.clear();
    ports.values().forEach(PortReservation::close);
    ports.clear();
  }
}
