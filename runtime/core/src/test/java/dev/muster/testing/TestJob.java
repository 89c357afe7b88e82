package dev.muster.testing;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.launch.PlacementHints;
import dev.muster.bootstrap.pmi.BusinessCard;
import dev.muster.bootstrap.pmi.InMemoryNameService;
import dev.muster.bootstrap.pmi.NameService;
import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.collective.selection.TuningTable;
import dev.muster.diagnosis.RankReport;
import dev.muster.rank.Rank;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A job whose ranks are threads of this JVM, over real shared memory and real sockets. */
public final class TestJob {
  private static final long DEADLINE_SECONDS = Long.getLong("muster.test.deadline", 180);

  /** How ranks are spread over hosts, and so which fabrics they use. */
  public enum Layout {
    SHM(_ -> "0"),
    TCP(Integer::toString),
    MIXED(rank -> Integer.toString(rank / 2));

    @SuppressWarnings("ImmutableEnumChecker")
    private final IntFunction<String> host;

    Layout(IntFunction<String> host) {
      this.host = host;
    }
  }

  /** What each rank runs between Init and Finalize. */
  public interface Program {
    void run(Rank rank) throws Exception;
  }

  public final String name = UUID.randomUUID().toString();
  public final List<RankReport> reports = new CopyOnWriteArrayList<>();
  public final Map<String, String> published = new ConcurrentHashMap<>();

  public final List<TestAgent> agents = new ArrayList<>();

  private final int size;
  private final Layout layout;
  private final NameService names = new InMemoryNameService();
  private final Phaser barrier;
  private final List<Map<String, String>> environments = new ArrayList<>();
  private long unexpectedBytes = 64 << 20;
  private int cpus = 0;
  private TuningTable table = TuningTable.DEFAULT;
  private UnaryOperator<String> tampering = UnaryOperator.identity();

  public TestJob(int size, Layout layout) {
    this.size = size;
    this.layout = layout;
    this.barrier = new Phaser(size);
    for (int rank = 0; rank < size; rank++) {
      agents.add(new TestAgent());
      environments.add(new HashMap<>(Map.of("MUSTER_IFACE", "lo")));
    }
  }

  public TestJob set(String variable, String value) {
    environments.forEach(environment -> environment.put(variable, value));
    return this;
  }

  public TestJob set(int rank, String variable, String value) {
    environments.get(rank).put(variable, value);
    return this;
  }

  public TestJob unexpectedBytes(long bytes) {
    unexpectedBytes = bytes;
    return this;
  }

  /** Tells ranks that they have CPUs to spin on. By default they share, and soon sleep. */
  public TestJob spinning() {
    cpus = size;
    return this;
  }

  public TestJob cpus(int count) {
    cpus = count;
    return this;
  }

  public TestJob table(TuningTable algorithms) {
    table = algorithms;
    return this;
  }

  /** Changes each card as a rank fetches it. */
  public TestJob tamperWithCards(UnaryOperator<String> change) {
    tampering = change;
    return this;
  }

  /** Runs the program on every rank, and throws the first failure as soon as there is one. */
  public void run(Program program) {
    runLaunches(
        launch -> {
          Rank rank = Rank.start(launch, unexpectedBytes, table);
          program.run(rank);
          rank.finish();
        });
  }

  /** What each thread runs, for a test that starts its ranks by hand. */
  public interface Start {
    void run(LaunchContext launch) throws Exception;
  }

  public void runLaunches(Start start) {
    BlockingQueue<Object> outcomes = new LinkedBlockingQueue<>();
    List<Thread> threads = new ArrayList<>();
    for (int rank = 0; rank < size; rank++) {
      LaunchContext launch = launch(rank);
      Runnable body =
          () -> {
            try {
              start.run(launch);
              outcomes.add("done");
            } catch (Throwable failure) {
              outcomes.add(failure);
            }
          };
      threads.add(Thread.ofPlatform().daemon().name("rank " + rank).start(body));
    }
    for (int rank = 0; rank < size; rank++) {
      switch (next(outcomes)) {
        case null -> throw hang(threads);
        case RuntimeException failure -> throw failure;
        case Throwable failure -> throw new AssertionError(failure.getMessage(), failure);
        default -> {}
      }
    }
  }

  private static Object next(BlockingQueue<Object> outcomes) {
    try {
      return outcomes.poll(DEADLINE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static AssertionError hang(List<Thread> threads) {
    AssertionError hang = new AssertionError("the job hangs");
    for (Thread thread : threads) {
      Throwable where = new Throwable(thread.getName());
      where.setStackTrace(thread.getStackTrace());
      hang.addSuppressed(where);
    }
    return hang;
  }

  public LaunchContext launch(int rank) {
    String host = layout.host.apply(rank);
    int local = (int) IntStream.range(0, size).mapToObj(layout.host).filter(host::equals).count();
    return new LaunchContext(
        new TestPmi(rank),
        new PlacementHints("host" + host, local, cpus, host),
        reports::add,
        agents.get(rank),
        environments.get(rank));
  }

  private final class TestPmi implements Pmi {
    private final int rank;

    TestPmi(int rank) {
      this.rank = rank;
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
      return size;
    }

    @Override
    public int[] hosts() {
      return IntStream.range(0, size).mapToObj(layout.host).mapToInt(String::hashCode).toArray();
    }

    @Override
    public void put(String key, String value) {
      published.put(key, value);
    }

    @Override
    public String get(String key) {
      boolean isCard = IntStream.range(0, size).mapToObj(BusinessCard::key).anyMatch(key::equals);
      return isCard ? tampering.apply(published.get(key)) : published.get(key);
    }

    @Override
    public void barrier() {
      barrier.arriveAndAwaitAdvance();
    }

    @Override
    public NameService names() {
      return names;
    }

    @Override
    public void abort(int exitCode) {
      throw new AssertionError("abort " + exitCode);
    }

    @Override
    public void leave() {}
  }
}
