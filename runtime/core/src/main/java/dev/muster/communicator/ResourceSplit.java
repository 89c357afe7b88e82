package dev.muster.communicator;

import dev.muster.context.CollectiveMode;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.PeerLocations;
import dev.muster.group.SpecialRanks;
import dev.muster.topology.CpuPlacement;
import dev.muster.topology.HardwareResource;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code MPI_Comm_split_type}. In one allgather, each rank says what it wants to share and which
 * hardware it is confined to. A split follows, whose color is the lowest rank that shares it.
 */
public final class ResourceSplit {
  /** The info key that names a type of hardware. */
  public static final String RESOURCE_KEY = "mpi_hw_resource_type";

  /**
   * What a rank gets.
   *
   * @param resource the type that {@link SplitType#HW_UNGUIDED} chose, for the program's info
   */
  public record Result(@Nullable Communicator communicator, Optional<String> resource) {}

  // What a rank wants to share. A value from 0 up is an index into TYPES.
  private static final int NOTHING = -1;
  private static final int MEMORY = -2;
  private static final int ANY_HARDWARE = -3;
  private static final int JOB = -4;
  private static final int PROCESS = -5;
  private static final int DIRECTORY = -6;

  private static final List<HardwareResource> TYPES = List.of(HardwareResource.values());
  private static final String DIRECTORY_KEY = "nbhd_common_dirname";

  // A rank's row has its wish, a hash of its directory, and its instance of each type.
  private static final int WISH = 0;
  private static final int DIRECTORY_HASH = 1;
  private static final int INSTANCES = 2;
  private static final int ROW = INSTANCES + TYPES.size();

  private final CommunicatorContext context;
  private final PeerLocations peers;
  private final int self;
  private final int[] rows;

  private ResourceSplit(CommunicatorContext context) {
    this.context = context;
    this.peers = context.resources().peers();
    this.self = context.rank();
    this.rows = new int[ROW * context.size()];
  }

  /** Splits a communicator. As the standard asks, hints that name nothing give no communicator. */
  public static Result split(
      Communicator parent, SplitType type, int key, Map<String, String> hints) {
    return split(parent, type, key, hints, CpuPlacement::ofThisProcess);
  }

  /** As above, with the placement of this rank. */
  public static Result split(
      Communicator parent,
      SplitType type,
      int key,
      Map<String, String> hints,
      Supplier<CpuPlacement> placement) {
    ResourceSplit split = new ResourceSplit(parent.context());
    int wish = wish(type, hints);
    split.gather(wish, hints.getOrDefault(DIRECTORY_KEY, ""), placement);
    int shared = wish == ANY_HARDWARE ? split.largestTypeThatDivides() : wish;
    Communicator created =
        CommunicatorConstructors.split(parent, "splitType", split.color(shared), key);
    boolean chose = wish == ANY_HARDWARE && created != null;
    return new Result(created, chose ? Optional.of(TYPES.get(shared).uri()) : Optional.empty());
  }

  private static int wish(SplitType type, Map<String, String> hints) {
    return switch (type) {
      case UNDEFINED -> NOTHING;
      case SHARED -> MEMORY;
      case HW_UNGUIDED -> ANY_HARDWARE;
      case HW_GUIDED -> hardware(hints.getOrDefault(RESOURCE_KEY, ""));
      case RESOURCE_GUIDED ->
          hints.containsKey(RESOURCE_KEY)
              ? hardware(hints.getOrDefault(RESOURCE_KEY, ""))
              : processSet(hints.getOrDefault("mpi_pset_name", ""));
      case NEIGHBORHOOD -> directory(hints.getOrDefault(DIRECTORY_KEY, ""));
    };
  }

  private static int hardware(String name) {
    return name.equals("mpi_shared_memory")
        ? MEMORY
        : HardwareResource.named(name).map(TYPES::indexOf).orElse(NOTHING);
  }

  private static int directory(String name) {
    return !name.isEmpty() && new File(name).isDirectory() ? DIRECTORY : NOTHING;
  }

  private static int processSet(String name) {
    return name.equalsIgnoreCase("mpi://WORLD")
        ? JOB
        : name.equalsIgnoreCase("mpi://SELF") ? PROCESS : NOTHING;
  }

  private void gather(int wish, String directory, Supplier<CpuPlacement> placement) {
    rows[ROW * self + WISH] = wish;
    rows[ROW * self + DIRECTORY_HASH] = new File(directory).getAbsolutePath().hashCode();
    if (wish >= 0 || wish == ANY_HARDWARE) {
      CpuPlacement own = placement.get();
      for (int type = 0; type < TYPES.size(); type++) {
        rows[ROW * self + INSTANCES + type] = own.instanceOf(TYPES.get(type));
      }
    }
    context.allGather("splitType", rows, CollectiveMode.INTERNAL);
  }

  /** All ranks that ask for it find the same type, and each part is smaller than their number. */
  private int largestTypeThatDivides() {
    int[] askers = IntStream.range(0, context.size()).filter(rank -> same(rank, WISH)).toArray();
    return IntStream.range(0, TYPES.size())
        .filter(type -> !Arrays.stream(askers).allMatch(rank -> sameOnHost(rank, INSTANCES + type)))
        .findFirst()
        .orElse(NOTHING);
  }

  private int color(int shared) {
    if (shared == NOTHING
        || (shared >= 0 && rows[ROW * self + INSTANCES + shared] == CpuPlacement.NOT_CONFINED)) {
      return SpecialRanks.UNDEFINED;
    }
    IntPredicate shares =
        switch (shared) {
          case MEMORY -> rank -> peers.sharesMemoryWith(context.peer(rank));
          case JOB -> rank -> peers.shareJob(context.peer(rank), peers.self());
          case PROCESS -> rank -> rank == self;
          case DIRECTORY -> rank -> sameOnHost(rank, DIRECTORY_HASH);
          default -> rank -> sameOnHost(rank, INSTANCES + shared);
        };
    return IntStream.range(0, context.size())
        .filter(rank -> same(rank, WISH))
        .filter(shares)
        .findFirst()
        .orElseThrow();
  }

  private boolean same(int rank, int column) {
    return rows[ROW * rank + column] == rows[ROW * self + column];
  }

  private boolean sameOnHost(int rank, int column) {
    return same(rank, column) && peers.shareHost(context.peer(rank), peers.self());
  }
}
