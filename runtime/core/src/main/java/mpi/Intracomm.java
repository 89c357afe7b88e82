package mpi;

import static dev.muster.context.CollectiveMode.BLOCKING;
import static dev.muster.context.CollectiveMode.NONBLOCKING;
import static mpi.CollectiveArguments.inPlaceIfSame;
import static mpi.SpawnArguments.command;
import static mpi.SpawnArguments.requireLength;

import dev.muster.check.Arguments;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.communicator.DistributedGraphs;
import dev.muster.communicator.TopologyConstructors;
import dev.muster.dynamic.PortConnector;
import dev.muster.dynamic.Spawner.Command;
import dev.muster.group.ProcessGroup;
import dev.muster.rank.Rank;
import dev.muster.topology.CartesianTopology;
import dev.muster.topology.DistributedGraphTopology;
import dev.muster.topology.GraphTopology;
import java.nio.Buffer;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A communicator within one group of ranks. Most of its calls are those of {@link Comm}.
 *
 * <p>The calls that create another communicator are collective. A rank that is not a member of the
 * new communicator gets one that {@linkplain #isNull is null}. Ranks are never reordered.
 */
public class Intracomm extends Comm {
  Intracomm(String name, @Nullable Function<Rank, Communicator> predefined) {
    super(name, predefined);
  }

  Intracomm() {
    this("", null);
  }

  // ---- Constructors -----------------------------------------------------------------------------

  @Override
  public Intracomm clone() {
    return dup();
  }

  @Override
  public Intracomm dup() {
    return duplicate(new Intracomm());
  }

  @Override
  public Intracomm iDup() {
    return startDuplicate(new Intracomm());
  }

  @Override
  public Intracomm dupWithInfo(Info info) {
    return duplicate(new Intracomm(), info);
  }

  /**
   * Creates a communicator of the ranks that pass the same color, ordered by key and then by rank.
   * The color {@link MPI#UNDEFINED} gives a null communicator.
   */
  public final Intracomm split(int color, int key) {
    return derive(new Intracomm(), parent -> CommunicatorConstructors.split(parent, color, key));
  }

  /**
   * Creates a communicator of the ranks that share memory, if the type is {@link #TYPE_SHARED}, or
   * that share other hardware. The type {@link MPI#UNDEFINED} gives a null communicator. With
   * {@link #TYPE_HW_UNGUIDED}, the hint {@code mpi_hw_resource_type} of the result names the
   * hardware.
   */
  public final Intracomm splitType(int splitType, int key, @Nullable Info info) {
    return SplitTypes.split(this, new Intracomm(), splitType, key, info);
  }

  /**
   * Creates a communicator of a group's ranks, which all call it, without a parent communicator.
   * The string tag tells such calls apart. The error handler is {@link MPI#ERRORS_RETURN}.
   */
  public static Intracomm createFromGroup(Group group, String stringTag) {
    Intracomm comm = new Intracomm();
    comm.run(
        () -> {
          ProcessGroup members = Group.core("group", group);
          comm.session = group.session;
          comm.setCore(
              group.communicators().create(members, Arguments.given("stringTag", stringTag)));
        });
    return comm;
  }

  /** Creates a communicator of the ranks of a group. */
  public final Intracomm create(Group group) {
    return derive(
        new Intracomm(),
        parent -> CommunicatorConstructors.create(parent, Group.core("group", group)));
  }

  /**
   * Works like {@link #create}, but only the group's members call it. The tag tells such calls
   * apart.
   */
  public final Intracomm createGroup(Group group, int tag) {
    return derive(
        new Intracomm(),
        parent -> CommunicatorConstructors.createGroup(parent, Group.core("group", group), tag));
  }

  // ---- Topologies -------------------------------------------------------------------------------

  /** Creates a grid of the first ranks, in row-major order. */
  public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder) {
    return derive(
        new CartComm(),
        parent ->
            TopologyConstructors.create(
                parent,
                CartesianTopology.size(dims, periods, getSize()),
                rank -> CartesianTopology.of(dims, periods, rank)));
  }

  /**
   * Creates a graph of the first ranks. Node {@code i}'s neighbours are the {@code edges} from
   * {@code index[i - 1]} up to {@code index[i]}.
   */
  public final GraphComm createGraph(int[] index, int[] edges, boolean reorder) {
    GraphTopology graph = get(() -> GraphTopology.of(index, edges, core().rank()));
    return derive(
        new GraphComm(), parent -> TopologyConstructors.create(parent, graph.size(), _ -> graph));
  }

  /**
   * Creates a directed graph, in which any rank may list any edge. The next {@code degrees[i]}
   * destinations belong to {@code sources[i]}.
   */
  public final GraphComm createDistGraph(
      int[] sources,
      int[] degrees,
      int[] destinations,
      int[] weights,
      @Nullable Info info,
      boolean reorder) {
    return distributed(
        () -> DistributedGraphs.gather(core(), sources, degrees, destinations, weights, true));
  }

  /** Works like the other {@code createDistGraph}, with no weights. */
  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, @Nullable Info info, boolean reorder) {
    return distributed(
        () -> DistributedGraphs.gather(core(), sources, degrees, destinations, null, false));
  }

  /** Creates a directed graph, in which each rank lists its own incoming and outgoing edges. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources,
      int[] sourceWeights,
      int[] destinations,
      int[] destWeights,
      @Nullable Info info,
      boolean reorder) {
    return distributed(
        () ->
            DistributedGraphs.adjacent(
                core(), sources, sourceWeights, destinations, destWeights, true));
  }

  /** Works like the other {@code createDistGraphAdjacent}, with no weights. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, @Nullable Info info, boolean reorder) {
    return distributed(
        () -> DistributedGraphs.adjacent(core(), sources, null, destinations, null, false));
  }

  // ---- Prefix reductions ------------------------------------------------------------------------

  /** Gives each rank the combination of its own vector and those of all ranks before it. */
  public void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    run(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    core()
                        .collectives(BLOCKING)
                        .scan(send, recv, count, Datatype.core(type), Op.core(op), false)));
  }

  /** Starts {@link #scan(Object, Object, int, Datatype, Op)}. */
  public Request iScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    return start(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    core()
                        .collectives(NONBLOCKING)
                        .scan(send, recv, count, Datatype.core(type), Op.core(op), false)));
  }

  /** Works like {@code scan}, in place. */
  public void scan(@Nullable Object buf, int count, Datatype type, Op op) {
    scan(buf, buf, count, type, op);
  }

  /** Starts {@link #scan(Object, int, Datatype, Op)}. */
  public Request iScan(@Nullable Object buf, int count, Datatype type, Op op) {
    return iScan(buf, buf, count, type, op);
  }

  /**
   * Gives each rank the combination of the vectors of all ranks before it. Rank 0's receive buffer
   * is left alone.
   */
  public void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    run(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    core()
                        .collectives(BLOCKING)
                        .scan(send, recv, count, Datatype.core(type), Op.core(op), true)));
  }

  /** Starts {@link #exScan(Object, Object, int, Datatype, Op)}. */
  public Request iExScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
    return start(
        () ->
            inPlaceIfSame(
                sendbuf,
                recvbuf,
                (send, recv) ->
                    core()
                        .collectives(NONBLOCKING)
                        .scan(send, recv, count, Datatype.core(type), Op.core(op), true)));
  }

  /** Works like {@code exScan}, in place. */
  public void exScan(@Nullable Object buf, int count, Datatype type, Op op) {
    exScan(buf, buf, count, type, op);
  }

  /** Starts {@link #exScan(Object, int, Datatype, Op)}. */
  public Request iExScan(@Nullable Object buf, int count, Datatype type, Op op) {
    return iExScan(buf, buf, count, type, op);
  }

  /** Works like {@link #iScan(Object, Object, int, Datatype, Op)}. */
  public Request iScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op) {
    return iScan((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  /** Works like {@link #iScan(Object, int, Datatype, Op)}. */
  public Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op) {
    return iScan((Object) buf, count, type, op);
  }

  /** Works like {@link #iExScan(Object, Object, int, Datatype, Op)}. */
  public Request iExScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op) {
    return iExScan((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  /** Works like {@link #iExScan(Object, int, Datatype, Op)}. */
  public Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op) {
    return iExScan((Object) buf, count, type, op);
  }

  // ---- Dynamic processes ------------------------------------------------------------------------

  /** Waits for a group to {@link #connect} to a port that the root opened. It is collective. */
  public Intercomm accept(@Nullable String port, int root) {
    return accept(port, null, root);
  }

  /**
   * Works like {@link #accept(String, int)}. The hint {@code timeout} bounds the wait, in seconds.
   */
  public Intercomm accept(@Nullable String port, @Nullable Info info, int root) {
    return derive(
        new Intercomm(),
        _ -> ThisRank.core().portConnector().accept(core(), root, () -> portRequest(port, info)));
  }

  /**
   * Joins the group that accepts on a port, whose name matters only at the root. It is collective.
   */
  public Intercomm connect(@Nullable String port, int root) {
    return connect(port, null, root);
  }

  /**
   * Works like {@link #connect(String, int)}. The hint {@code timeout} is in seconds, by default
   * 600.
   */
  public Intercomm connect(@Nullable String port, @Nullable Info info, int root) {
    return derive(
        new Intercomm(),
        _ -> ThisRank.core().portConnector().connect(core(), root, () -> portRequest(port, info)));
  }

  /**
   * Starts a job of {@code maxprocs} ranks, and connects to it. Without the hint {@code soft},
   * either all of them start or none does. It is collective, and the arguments before {@code root}
   * matter only at the root.
   *
   * @param argv the program's arguments, or null for none
   * @param info may have the hints that the standard reserves, such as {@code host} and {@code
   *     wdir}
   * @param errcodes receives {@link MPI#SUCCESS} or {@link MPI#ERR_SPAWN} for each new rank, unless
   *     it is null
   */
  public Intercomm spawn(
      @Nullable String command,
      String @Nullable [] argv,
      int maxprocs,
      @Nullable Info info,
      int root,
      int @Nullable [] errcodes) {
    return spawn(root, errcodes, () -> List.of(command(command, argv, maxprocs, info)));
  }

  /**
   * Works like {@link #spawn}, with several programs in one job. They get their ranks in the order
   * given.
   */
  public Intercomm spawnMultiple(
      String @Nullable [] commands,
      String @Nullable [][] argv,
      int @Nullable [] maxprocs,
      Info @Nullable [] info,
      int root,
      int @Nullable [] errcodes) {
    return spawn(
        root,
        errcodes,
        () -> {
          String[] programs = Arguments.given("commands", commands);
          int[] ranks = Arguments.given("maxprocs", maxprocs);
          int count = programs.length;
          String[][] arguments = argv == null ? new String[count][] : argv;
          Info[] hints = info == null ? new Info[count] : info;
          requireLength("commands", count, 1);
          requireLength("argv", arguments.length, count);
          requireLength("maxprocs", ranks.length, count);
          requireLength("info", hints.length, count);
          return IntStream.range(0, count)
              .mapToObj(i -> command(programs[i], arguments[i], ranks[i], hints[i]))
              .toList();
        });
  }

  // ---- Ports and published names ----------------------------------------------------------------

  /** Opens a port, and returns its name. Whoever has the name can {@link #connect} to it. */
  public static String openPort() {
    return Errors.get(() -> ThisRank.core().portConnector().openPort());
  }

  /** Works like {@link #openPort()}. The hints are ignored. */
  public static String openPort(@Nullable Info info) {
    return openPort();
  }

  /** Closes a port that this rank opened. Groups that met through it stay connected. */
  public static void closePort(String name) {
    Errors.run(() -> ThisRank.core().portConnector().closePort(Arguments.given("name", name)));
  }

  /**
   * Publishes a port under the name of a service. All ranks of the same launcher can look it up,
   * including spawned ones.
   */
  public static void publishName(String service, String port) {
    Errors.run(
        () ->
            ThisRank.core()
                .names()
                .publish(Arguments.given("service", service), Arguments.given("port", port)));
  }

  /** Works like {@link #publishName(String, String)}. The hints are ignored. */
  public static void publishName(String service, @Nullable Info info, String port) {
    publishName(service, port);
  }

  /** Withdraws a name that was published with this port. */
  public static void unpublishName(String service, String port) {
    Errors.run(
        () ->
            ThisRank.core()
                .names()
                .unpublish(Arguments.given("service", service), Arguments.given("port", port)));
  }

  /** Works like {@link #unpublishName(String, String)}. The hints are ignored. */
  public static void unpublishName(String service, @Nullable Info info, String port) {
    unpublishName(service, port);
  }

  /**
   * Returns the port of a service. It does not wait: an unknown name throws {@link MPI#ERR_NAME}.
   */
  public static String lookupName(String service) {
    return Errors.get(() -> ThisRank.core().names().lookup(Arguments.given("service", service)));
  }

  /** Works like {@link #lookupName(String)}. The hints are ignored. */
  public static String lookupName(String service, @Nullable Info info) {
    return lookupName(service);
  }

  // ---- Translation of arguments -----------------------------------------------------------------

  private GraphComm distributed(Supplier<DistributedGraphTopology> edges) {
    DistributedGraphTopology graph = get(edges);
    return derive(
        new GraphComm(), parent -> TopologyConstructors.create(parent, getSize(), _ -> graph));
  }

  private Intercomm spawn(int root, int @Nullable [] errcodes, Supplier<List<Command>> atRoot) {
    return derive(new Intercomm(), parent -> SpawnArguments.spawn(parent, root, errcodes, atRoot));
  }

  private static PortConnector.PortRequest portRequest(@Nullable String port, @Nullable Info info) {
    return new PortConnector.PortRequest(Arguments.given("port", port), Info.hints(info));
  }
}
