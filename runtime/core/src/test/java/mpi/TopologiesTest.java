package mpi;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.MPI.SUM;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologiesTest {
  @ParameterizedTest
  @CsvSource({
    "6,0 0,3 2",
    "7,0 0,7 1",
    "6,0 3 0,2 3 1",
    "72,0 0,9 8",
    "1,0 0,1 1",
    "360,0 0 0,10 6 6",
    "2147483647,0 0,2147483647 1"
  })
  void dimsAreAsEvenAsCanBe(int nodes, String given, String expected) {
    int[] dims = numbers(given);
    CartComm.createDims(nodes, dims);
    assertThat(dims).isEqualTo(numbers(expected));
  }

  private static int[] numbers(String text) {
    return Stream.of(text.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
  }

  @Test
  void dimsThatDoNotDivideAreRefused() {
    refused(MPI.ERR_DIMS, "nnodes 7", () -> CartComm.createDims(7, new int[] {0, 3, 0}));
  }

  @Test
  @Ranks(value = 7, hosts = 2)
  void gridIsRowMajorAndWrapsWherePeriodic() {
    refused(
        MPI.ERR_DIMS,
        "at most the 7 ranks",
        () -> COMM_WORLD.createCart(new int[] {4, 2}, new boolean[2], false));
    CartComm grid = COMM_WORLD.createCart(new int[] {2, 3}, new boolean[] {true, false}, true);
    int me = COMM_WORLD.getRank();
    assertThat(grid.isNull()).isEqualTo(me == 6);
    if (me == 6) {
      return;
    }
    int other = (me + 3) % 6;
    int left = me % 3 == 0 ? MPI.PROC_NULL : me - 1;
    int right = me % 3 == 2 ? MPI.PROC_NULL : me + 1;
    assertThat(grid.dup().getTopology()).isEqualTo(MPI.CART);
    assertThat(grid.getCoords(me)).containsExactly(me / 3, me % 3);
    assertThat(grid.getRank(new int[] {-1, 2})).isEqualTo(5);
    assertThat(grid.shift(1, 1).getRankSource()).isEqualTo(left);
    assertThat(grid.shift(1, 1).getRankDest()).isEqualTo(right);
    refused(MPI.ERR_ARG, "coords[1]", () -> grid.getRank(new int[] {0, 3}));

    // The same rank is above and below: what it sent down must come from above.
    int[] in = {-1, -1, -1, -1};
    grid.neighborAllToAll(
        new int[] {10 * me, 10 * me + 1, 10 * me + 2, 10 * me + 3}, 1, INT, in, 1, INT);
    assertThat(in)
        .containsExactly(
            10 * other + 1,
            10 * other,
            left < 0 ? -1 : 10 * left + 3,
            right < 0 ? -1 : 10 * right + 2);

    CartComm row = grid.sub(new boolean[] {false, true});
    assertThat(row.allReduce(me, SUM)).isEqualTo(me < 3 ? 3 : 12);
    assertThat(row.getTopo().getDimCount()).isEqualTo(1);
    assertThat(row.getTopo().getCoord(0)).isEqualTo(me % 3);
    assertThat(row.getTopo().getPeriod(0)).isFalse();
    assertThat(grid.sub(new boolean[2]).getSize()).isEqualTo(1);
  }

  @Test
  @Ranks(4)
  void graphGivesEachRankItsNeighboursInOrder() {
    GraphComm graph =
        COMM_WORLD.createGraph(new int[] {2, 3, 4, 6}, new int[] {1, 3, 0, 3, 0, 2}, false);
    int[] neighbours = new int[][] {{1, 3}, {0}, {3}, {0, 2}}[graph.getRank()];
    assertThat(graph.getNeighbors(graph.getRank())).isEqualTo(neighbours);
    assertThat(graph.getDims().getEdge(5)).isEqualTo(2);
    int[] in = new int[neighbours.length];
    graph.iNeighborAllGather(new int[] {graph.getRank()}, 1, INT, in, 1, INT).waitFor();
    assertThat(in).isEqualTo(neighbours);
    refused(MPI.ERR_TOPOLOGY, "not distributed", graph::getDistGraphNeighbors);
    refused(
        MPI.ERR_RANK,
        "edges[0] is 4",
        () -> COMM_WORLD.createGraph(new int[] {1}, new int[] {4}, false));
  }

  @Test
  @Ranks(value = 3, hosts = 3)
  void edgesThatOneRankListsReachBothTheirEnds() {
    int me = COMM_WORLD.getRank();
    GraphComm listed =
        me == 1
            ? COMM_WORLD.createDistGraph(
                new int[] {0, 2},
                new int[] {2, 1},
                new int[] {1, 2, 1},
                new int[] {5, 6, 7},
                MPI.INFO_NULL,
                false)
            : COMM_WORLD.createDistGraph(
                new int[0], new int[0], new int[0], new int[0], MPI.INFO_NULL, false);
    int[] sources = new int[][] {{}, {0, 2}, {0}}[me];
    int[] destinations = new int[][] {{1, 2}, {}, {1}}[me];
    DistGraphNeighbors edges = listed.getDistGraphNeighbors();
    assertThat(edges.getOutDegree()).isEqualTo(destinations.length);
    assertThat(IntStream.range(0, edges.getInDegree()).map(edges::getSourceWeight).toArray())
        .isEqualTo(new int[][] {{}, {5, 7}, {6}}[me]);
    for (GraphComm graph :
        List.of(
            listed,
            COMM_WORLD.createDistGraphAdjacent(sources, destinations, MPI.INFO_NULL, false))) {
      int[] in = new int[sources.length];
      graph.neighborAllGatherv(new int[] {me}, 1, INT, in, new int[] {1, 1}, new int[] {0, 1}, INT);
      assertThat(in).isEqualTo(sources);
    }
  }
}
