package dev.muster.launcher.job;

import dev.muster.launcher.hosts.Host;
import dev.muster.launcher.hosts.Hostfile;
import dev.muster.launcher.hosts.Placement;
import dev.muster.launcher.protocol.App;
import dev.muster.launcher.protocol.BindTo;
import dev.muster.launcher.protocol.Link;
import dev.muster.launcher.protocol.Message;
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
class Stage implements Terminal, Pool {
  final List<Message> toA = new ArrayList<>();
  final List<String> said = new ArrayList<>();
  final List<String> reported = new ArrayList<>();
  final List<Runnable> unwritten = new ArrayList<>();
  final List<Host> spares = new ArrayList<>();
  final List<String> summoned = new ArrayList<>();
  final Placement placement;
  final Job job;
  long now;

  /** Rank 0 is on host a, and rank 1 on host b. */
  Stage() {
    this("a,b", Map.of());
  }

  Stage(String hosts, Map<String, String> environment) {
    this(hosts, environment, Optional.empty());
  }

  Stage(String hosts, Map<String, String> environment, Optional<Duration> timeout) {
    List<Host> entries = Hostfile.parseList(hosts);
    placement =
        Placement.of(
            List.of(new Placement.Part(entries, Placement.slots(entries))), Host::endpoint);
    job =
        new Job(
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
            (host, site) -> summoned.add(host.name()));
  }

  record Wired(Consumer<Message> agent) implements Link {
    @Override
    public void send(Message message) {
      agent.accept(message);
    }

    @Override
    public void close() {}
  }

  void connect() {
    job.connected(0, new Wired(toA::add));
    job.connected(1, new Wired(_ -> {}));
  }

  void start() {
    connect();
    from(0, new Message.Started());
    from(1, new Message.Started());
    toA.clear();
  }

  void from(int site, Message message) {
    job.received(site, message);
    job.tick();
  }

  void pass(long millis) {
    for (long end = now + millis; now < end; ) {
      now += 100;
      job.tick();
    }
  }

  @Override
  public void write(Message.Output output, Runnable written) {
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
  public boolean isBehind() {
    return !unwritten.isEmpty();
  }

  @Override
  public void readInput() {}

  @Override
  public List<Member> members() {
    return Stream.concat(placement.sites().stream().map(Placement.Site::host), spares.stream())
        .map(host -> new Member(host, host.slots()))
        .toList();
  }

  @Override
  public int slots() {
    return placement.size();
  }

  @Override
  public String origin() {
    return "";
  }
}
