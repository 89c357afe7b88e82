package dev.muster.launcher.testing;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.job.JobStateMachine;
import dev.muster.launcher.output.JobTerminal;
import dev.muster.launcher.plan.HostPool;
import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A job with no process, socket or real time, and a terminal whose reader is slow. */
public class JobFixture implements JobTerminal, HostPool {
  public final List<ControlMessage> toA = new ArrayList<>();
  public final List<String> said = new ArrayList<>();
  public final List<String> reported = new ArrayList<>();
  public final List<Runnable> unwritten = new ArrayList<>();
  public final List<HostEntry> unusedHosts = new ArrayList<>();
  public final List<String> requestedAgents = new ArrayList<>();
  final RankPlacement placement;
  public final JobStateMachine job;
  public long now;

  /** Rank 0 is on host a, and rank 1 on host b. */
  public JobFixture() {
    this("a,b", Map.of());
  }

  public JobFixture(String hosts, Map<String, String> environment) {
    this(hosts, environment, Optional.empty());
  }

  public JobFixture(String hosts, Map<String, String> environment, Optional<Duration> timeout) {
    List<HostEntry> entries = Hostfile.parseList(hosts);
    placement =
        RankPlacement.of(
            List.of(new RankPlacement.ProgramHosts(entries, RankPlacement.slots(entries))),
            HostEntry::endpoint);
    job =
        new JobStateMachine(
            new JobSpec(
                "job",
                placement,
                Set.of(),
                List.of(new App(0, 0, List.of("app"), Map.of(), "")),
                environment,
                BindTo.AUTO,
                false,
                Settings.from(environment),
                "",
                timeout,
                this),
            this,
            () -> now,
            (host, hostIndex) -> requestedAgents.add(host.name()),
            (_, _, _, found) -> found.accept(_ -> Rendezvous.NONE));
  }

  public record DirectLink(Consumer<ControlMessage> agent) implements ControlLink {
    @Override
    public void send(ControlMessage message) {
      agent.accept(message);
    }

    @Override
    public void close() {}
  }

  public void connect() {
    job.connected(0, new DirectLink(toA::add));
    job.connected(1, new DirectLink(_ -> {}));
  }

  public void start() {
    connect();
    from(0, new ControlMessage.Started());
    from(1, new ControlMessage.Started());
    toA.clear();
  }

  public void from(int hostIndex, ControlMessage message) {
    job.received(hostIndex, message);
    job.tick();
  }

  public void pass(long millis) {
    for (long end = now + millis; now < end; ) {
      now += 100;
      job.tick();
    }
  }

  @Override
  public void write(ControlMessage.Output output, Runnable written) {
    unwritten.add(written);
  }

  @Override
  public void say(String text) {
    said.add(text);
  }

  @Override
  public void report(Supplier<String> json) {
    reported.add(json.get());
  }

  @Override
  public String host() {
    return "head";
  }

  @Override
  public boolean hasPendingOutput() {
    return !unwritten.isEmpty();
  }

  @Override
  public void readInput() {}

  @Override
  public List<Member> members() {
    return Stream.concat(
            placement.hosts().stream().map(RankPlacement.PlacedHost::entry), unusedHosts.stream())
        .map(host -> new Member(host, host.slots()))
        .toList();
  }

  @Override
  public int slots() {
    return placement.size();
  }

  @Override
  public String baseDirectory() {
    return "";
  }
}
