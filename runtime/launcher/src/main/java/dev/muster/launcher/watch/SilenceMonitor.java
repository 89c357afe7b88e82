package dev.muster.launcher.watch;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.output.JobTerminal;
import dev.muster.launcher.protocol.HostSilence;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.JobReporter;
import dev.muster.settings.HostTimeout;
import dev.muster.settings.Setting;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Tracks the silent hosts. It warns of them, and decides which host is at fault when a link is
 * lost.
 */
public final class SilenceMonitor {
  /** For this long after mpiexec was stopped, the loss of an agent is blamed on that stop. */
  private static final int AFTER_STOP_MILLIS = 10_000;

  /** Hosts that fall silent together are all noticed within this time. */
  private static final Duration SIMULTANEOUS = Duration.ofSeconds(2);

  private static final String RAISE_TIMEOUT_REMEDY =
      "To outlast longer outages, raise " + Setting.HOST_TIMEOUT.variable() + ".";

  private final HostTimeout timeout;
  private final AgentLinks agents;
  private final JobTerminal terminal;
  private final JobReporter reporter;
  private final LongSupplier clock;
  private final Map<Integer, HostSilence> silentHosts = new HashMap<>();
  private final BitSet warned = new BitSet();
  private long pausedMillis;
  private long pausedSince;
  private Duration ownStop = Duration.ZERO;
  private long continuedAt;

  public SilenceMonitor(
      HostTimeout timeout,
      AgentLinks agents,
      JobTerminal terminal,
      JobReporter reporter,
      LongSupplier clock) {
    this.timeout = timeout;
    this.agents = agents;
    this.terminal = terminal;
    this.reporter = reporter;
    this.clock = clock;
  }

  /** A clock for waits on agents and ranks, which stands still while any host is silent. */
  public long deadlineClock() {
    return (isAnyHostSilent() ? pausedSince : clock.getAsLong()) - pausedMillis;
  }

  public boolean isAnyHostSilent() {
    return !silentHosts.isEmpty();
  }

  public void silent(int hostIndex, HostSilence silence) {
    if (!isAnyHostSilent()) {
      pausedSince = clock.getAsLong();
    }
    silentHosts.put(hostIndex, silence);
    if (!timeout.warnsOf(silence.length())) {
      answersAgain(hostIndex);
    } else if (!warned.get(hostIndex)) {
      warn(hostIndex);
    }
  }

  public void silenceEnded(int hostIndex) {
    forget(hostIndex);
    answersAgain(hostIndex);
  }

  /** Forgets that a host was silent, because its link has recovered or ended. */
  public void forget(int hostIndex) {
    if (silentHosts.remove(hostIndex) != null && !isAnyHostSilent()) {
      pausedMillis += clock.getAsLong() - pausedSince;
    }
  }

  /**
   * Notes that mpiexec was stopped by a signal which it cannot catch, so that it sent no
   * heartbeats.
   */
  public void wasStopped(Duration length) {
    if (isNearTimeout(length)) {
      ownStop = length;
      continuedAt = clock.getAsLong();
    }
  }

  /**
   * The indices of the hosts whose agents may be ending their ranks by now, which other ranks would
   * notice.
   */
  public BitSet hostsNearTimeout() {
    BitSet hostIndices = new BitSet();
    silentHosts.forEach(
        (hostIndex, silence) -> hostIndices.set(hostIndex, isNearTimeout(silence.length())));
    return hostIndices;
  }

  /** Explains why a link has ended, given the cause that the link itself reports. */
  public JobFailure diagnoseLoss(int hostIndex, String cause) {
    String name = agents.name(hostIndex);
    HostSilence silence = silentHosts.get(hostIndex);
    if (ownStop.isPositive() && clock.getAsLong() - continuedAt < AFTER_STOP_MILLIS) {
      return lost(
          terminal.host(),
          "mpiexec on %s was stopped for %d s, so the agents have ended their ranks."
              .formatted(terminal.host(), ownStop.toSeconds()),
          "To suspend a job, use Ctrl-Z or SIGTSTP. " + RAISE_TIMEOUT_REMEDY);
    }
    if (silence == null || !isNearTimeout(silence.length())) {
      return lost(name, "Lost the agent on " + name + ": " + cause + ".", "");
    }
    String since = " for " + silence.length().toSeconds() + " s.";
    if (isOwnFault(hostIndex)) {
      return lost(
          terminal.host(),
          cutOff(hostIndex) + since,
          "Check the network of " + terminal.host() + ". " + RAISE_TIMEOUT_REMEDY);
    }
    return lost(
        name,
        "Lost the agent on " + name + ": nothing came from it" + since,
        "Check that %s is up, and that it can reach %s, where mpiexec runs. %s"
            .formatted(name, terminal.host(), RAISE_TIMEOUT_REMEDY));
  }

  private void warn(int hostIndex) {
    BitSet fresh = asSilentAs(hostIndex);
    fresh.andNot(warned);
    warned.or(fresh);
    String who =
        isOwnFault(hostIndex) ? cutOff(hostIndex) : "Nothing has come from " + agents.names(fresh);
    String evidence = who + " for " + HostTimeout.WARNING.toSeconds() + " s.";
    reporter.warnEachTime(new Diagnosis("HostSilent", evidence, timeout.notice()));
  }

  private void answersAgain(int hostIndex) {
    HostSilence silence = silentHosts.get(hostIndex);
    boolean back =
        silence == null || silence.length().compareTo(HostTimeout.WARNING.minus(SIMULTANEOUS)) < 0;
    if (warned.get(hostIndex) && back) {
      warned.clear(hostIndex);
      reporter.say(agents.name(hostIndex) + " answers again.", List.of());
    }
  }

  /**
   * Whether mpiexec's own host is at fault. Several hosts seldom fail at the same moment. Pods do,
   * because they share nodes, and there the operator finds out which node is at fault.
   */
  private boolean isOwnFault(int hostIndex) {
    int remote = agents.remoteCount();
    return isOwnNetworkDown(hostIndex)
        || (!timeout.inPod() && remote > 1 && asSilentAs(hostIndex).cardinality() >= remote);
  }

  private boolean isOwnNetworkDown(int hostIndex) {
    HostSilence silence = silentHosts.get(hostIndex);
    return silence != null && silence.ownNetworkDown();
  }

  private String cutOff(int hostIndex) {
    return "%s, where mpiexec runs, %s: nothing has come from %s"
        .formatted(
            terminal.host(),
            isOwnNetworkDown(hostIndex) ? "has its network interface down" : "hears no other host",
            agents.names(asSilentAs(hostIndex)));
  }

  private BitSet asSilentAs(int hostIndex) {
    Duration least = requireNonNull(silentHosts.get(hostIndex)).length().minus(SIMULTANEOUS);
    BitSet hostIndices = new BitSet();
    silentHosts.forEach(
        (other, silence) -> hostIndices.set(other, silence.length().compareTo(least) >= 0));
    return hostIndices;
  }

  /**
   * Allows some slack, because the two ends' last heartbeats may be an interval apart, and each end
   * checks only now and then.
   */
  private boolean isNearTimeout(Duration silence) {
    Duration slack = HostTimeout.heartbeat(timeout.limit()).multipliedBy(2);
    return silence.compareTo(HostTimeout.ofAgent(timeout.limit()).minus(slack)) >= 0;
  }

  private static JobFailure lost(String host, String evidence, String remedy) {
    return JobFailure.ofHost(host, new Diagnosis(JobFailure.AGENT_LOST, evidence, remedy));
  }
}
