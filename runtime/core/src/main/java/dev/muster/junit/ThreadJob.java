package dev.muster.junit;

import static java.util.Objects.requireNonNull;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.launch.PlacementHints;
import dev.muster.bootstrap.pmi.InMemoryNameService;
import dev.muster.bootstrap.pmi.NameService;
import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.check.OpenRequests;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankObserver;
import dev.muster.diagnosis.RankReport;
import dev.muster.diagnosis.Reporter;
import dev.muster.rank.Rank;
import dev.muster.settings.Setting;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.opentest4j.TestAbortedException;

/** Runs ranks as threads, and stands in for their launcher. */
final class ThreadJob {
  private static final long UNEXPECTED_BYTES = 64 << 20;

  /** How long ranks get to end after a failure. A rank that goes on computing is left running. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  /** What a rank runs. It finalizes the rank. */
  interface Program {
    void run(Rank rank) throws Exception;
  }

  private final Ranks ranks;
  private final String name = UUID.randomUUID().toString();
  private final Map<String, String> published = new ConcurrentHashMap<>();
  private final Map<Integer, String> stalls = new ConcurrentSkipListMap<>();
  private final List<Rank> started = new CopyOnWriteArrayList<>();
  private final NameService names = new InMemoryNameService();
  private final Phaser barrier;
  private final CountDownLatch running;

  /** The first failure; or nothing, once all ranks have ended well. */
  private final CompletableFuture<Optional<Throwable>> outcome = new CompletableFuture<>();

  ThreadJob(Ranks ranks) {
    this.ranks = ranks;
    this.barrier = new Phaser(ranks.value());
    this.running = new CountDownLatch(ranks.value());
  }

  void run(Program program) throws Throwable {
    for (int rank = 0; rank < ranks.value(); rank++) {
      RankThread rankThread = new RankThread(rank);
      Thread.ofPlatform().daemon().name("rank " + rank).start(() -> rankThread.run(program));
    }
    try {
      Optional<Throwable> failure = outcome.get();
      if (failure.isPresent()) {
        throw failure.get();
      }
    } finally {
      barrier.forceTermination();
      started.forEach(
          rank -> rank.engine().interrupt(new Diagnosis("Ended", "The test has ended.", "")));
      if (!running.await(GRACE.toSeconds(), TimeUnit.SECONDS)) {
        System.err.println(
            "muster: warning: " + running.getCount() + " ranks of a failed test still run.");
      }
    }
  }

  private int hostOf(int rank) {
    return rank * ranks.hosts() / ranks.value();
  }

  private void end(Throwable failure) {
    outcome.complete(Optional.of(failure));
  }

  private final class RankThread implements Pmi, Reporter, RankObserver {
    private final int rank;

    RankThread(int rank) {
      this.rank = rank;
    }

    void run(Program program) {
      Rank self = null;
      try {
        self = Rank.start(launch(), UNEXPECTED_BYTES);
        started.add(self);
        if (!outcome.isDone()) {
          program.run(self);
        }
      } catch (TestAbortedException assumptionFailed) {
        end(assumptionFailed);
      } catch (Throwable failure) {
        end(new AssertionError("rank " + rank + ": " + failure, failure));
      }
      if (self != null && outcome.isDone()) {
        self.abandon();
      }
      running.countDown();
      if (running.getCount() == 0) {
        outcome.complete(Optional.empty());
      }
    }

    private LaunchContext launch() {
      int host = hostOf(rank);
      int local = (int) Arrays.stream(hosts()).filter(other -> other == host).count();
      Map<String, String> settings =
          Map.of(
              Setting.FABRICS.variable(),
              "auto:shm,tcp",
              Setting.IFACE.variable(),
              "lo",
              Setting.CHECK.variable(),
              ranks.check() ? "1" : "0",
              Setting.STALL_REPORT.variable(),
              Integer.toString(ranks.stallSeconds()));
      // With no CPUs of their own, ranks soon sleep, and leave the machine to other tests.
      return new LaunchContext(
          this, new PlacementHints("host" + host, local, 0, "" + host), this, this, settings);
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public int rank() {
      return rank;
    }

    @Override
    public int size() {
      return ranks.value();
    }

    @Override
    public int[] hosts() {
      return IntStream.range(0, size()).map(ThreadJob.this::hostOf).toArray();
    }

    @Override
    public void put(String key, String value) {
      published.put(key, value);
    }

    @Override
    public String get(String key) {
      return requireNonNull(published.get(key), key);
    }

    @Override
    public void barrier() {
      if (barrier.arriveAndAwaitAdvance() < 0) {
        throw new DiagnosedException("Ended", "The test has ended.", "");
      }
    }

    @Override
    public NameService names() {
      return names;
    }

    @Override
    public void abort(int exitCode) {
      AssertionError aborted =
          new AssertionError("rank " + rank + " called abort with code " + exitCode);
      end(aborted);
      throw aborted; // or the binding would go on to end the JVM
    }

    @Override
    public void leave() {
      // The end of the rank's thread shows that it has left.
    }

    @Override
    public void report(RankReport report) {
      String text = "rank " + rank + ": " + report.diagnosis().text();
      if (report.kind() == RankReport.Kind.FAILURE
          || report.diagnosis().reason().equals(OpenRequests.LEAKED)) {
        end(new AssertionError(text));
      } else {
        System.err.println("muster: warning: " + text);
      }
    }

    @Override
    public void send(RankEvent event) {
      if (event instanceof RankEvent.Resumed) {
        stalls.remove(rank);
      } else if (event instanceof RankEvent.Stalled stalled) {
        stalls.put(rank, "rank " + rank + " " + stalled.activity().text());
        if (stalls.size() == size()) {
          end(new AssertionError("all ranks wait:\n" + String.join("\n", stalls.values())));
        }
      }
    }

    @Override
    public boolean awaitActivityQuery() {
      return false;
    }

    @Override
    public void stopQueries() {
      // Nobody asks.
    }
  }
}
