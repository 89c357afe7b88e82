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

/** The hosts that mpiexec does not hear: it warns of them, and says who is at fault for a loss. */
public final class SilenceMonitor {
  /** An agent's end is put down to a stop of mpiexec for this long after it. */
  private static final int AFTER_STOP_MILLIS = 10_000;

  /** Hosts that fall silent together are found so within this time. */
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

  public void silent(int site, HostSilence silence) {
    if (!isAnyHostSilent()) {
      pausedSince = clock.getAsLong();
    }
    silentHosts.put(site, silence);
    if (!timeout.warnsOf(silence.length())) {
      answersAgain(site);
    } else if (!warned.get(site)) {
      warn(site);
    }
  }

  public void silenceEnded(int site) {
    forget(site);
    answersAgain(site);
  }

  /** The site's link has ended. */
  public void forget(int site) {
    if (silentHosts.remove(site) != null && !isAnyHostSilent()) {
      pausedMillis += clock.getAsLong() - pausedSince;
    }
  }

  /** mpiexec was stopped by a signal that it cannot catch, so that no agent heard it. */
  public void wasStopped(Duration length) {
    if (isNearTimeout(length)) {
      ownStop = length;
      continuedAt = clock.getAsLong();
    }
  }

  /** The sites whose agents may be ending their ranks by now, which other ranks would notice. */
  public BitSet hostsNearTimeout() {
    BitSet sites = new BitSet();
    silentHosts.forEach((site, silence) -> sites.set(site, isNearTimeout(silence.length())));
    return sites;
  }

  /** Why a link has ended, given what its own end says of it. */
  public JobFailure diagnoseLoss(int site, String cause) {
    String name = agents.name(site);
    HostSilence silence = silentHosts.get(site);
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
    if (isOwnFault(site)) {
      return lost(
          terminal.host(),
          cutOff(site) + since,
          "Check the network of " + terminal.host() + ". " + RAISE_TIMEOUT_REMEDY);
    }
    return lost(
        name,
        "Lost the agent on " + name + ": nothing came from it" + since,
        "Check that %s is up, and that it can reach %s, where mpiexec runs. %s"
            .formatted(name, terminal.host(), RAISE_TIMEOUT_REMEDY));
  }

  private void warn(int site) {
    BitSet fresh = asSilentAs(site);
    fresh.andNot(warned);
    warned.or(fresh);
    String who = isOwnFault(site) ? cutOff(site) : "Nothing has come from " + agents.names(fresh);
    String evidence = who + " for " + HostTimeout.WARNING.toSeconds() + " s.";
    reporter.warnEachTime(new Diagnosis("HostSilent", evidence, timeout.notice()));
  }

  private void answersAgain(int site) {
    HostSilence silence = silentHosts.get(site);
    boolean back =
        silence == null || silence.length().compareTo(HostTimeout.WARNING.minus(SIMULTANEOUS)) < 0;
    if (warned.get(site) && back) {
      warned.clear(site);
      reporter.say(agents.name(site) + " answers again.", List.of());
    }
  }

  /**
   * Several hosts seldom fail at one moment. Pods may well, as they share nodes, and the operator
   * finds out which node is at fault.
   */
  private boolean isOwnFault(int site) {
    int remote = agents.remoteCount();
    return isOwnNetworkDown(site)
        || (!timeout.inPod() && remote > 1 && asSilentAs(site).cardinality() >= remote);
  }

  private boolean isOwnNetworkDown(int site) {
    HostSilence silence = silentHosts.get(site);
    return silence != null && silence.ownNetworkDown();
  }

  private String cutOff(int site) {
    return "%s, where mpiexec runs, %s: nothing has come from %s"
        .formatted(
            terminal.host(),
            isOwnNetworkDown(site) ? "has its network interface down" : "hears no other host",
            agents.names(asSilentAs(site)));
  }

  private BitSet asSilentAs(int site) {
    Duration least = requireNonNull(silentHosts.get(site)).length().minus(SIMULTANEOUS);
    BitSet sites = new BitSet();
    silentHosts.forEach(
        (other, silence) -> sites.set(other, silence.length().compareTo(least) >= 0));
    return sites;
  }

  /** The two ends' last words may be a heartbeat apart, and each end looks only now and then. */
  private boolean isNearTimeout(Duration silence) {
    Duration slack = HostTimeout.heartbeat(timeout.limit()).multipliedBy(2);
    return silence.compareTo(HostTimeout.ofAgent(timeout.limit()).minus(slack)) >= 0;
  }

  private static JobFailure lost(String host, String evidence, String remedy) {
    return JobFailure.ofHost(host, new Diagnosis(JobFailure.AGENT_LOST, evidence, remedy));
  }
}
