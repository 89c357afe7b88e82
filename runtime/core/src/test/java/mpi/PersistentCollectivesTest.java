package mpi;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.MPI.SUM;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PersistentCollectivesTest {
  private static final int ROOT = 1;

  /** The blocking call of the same name and parameters is the model. */
  @Test
  @Ranks(3)
  void everyStartGivesWhatTheBlockingCallGives() throws Exception {
    CartComm ring = COMM_WORLD.createCart(new int[] {3}, new boolean[] {true}, false);
    int me = ring.getRank();
    List<Method> methods =
        Stream.of(PersistentCollectives.class.getMethods())
            .filter(method -> method.getReturnType() == Prequest.class)
            .sorted(Comparator.comparing(Method::toString))
            .toList();
    assertThat(methods).hasSize(35);
    for (Method listed : methods) {
      Method method = formOfRank(listed, me);
      List<int[]> expected = new ArrayList<>();
      List<int[]> actual = new ArrayList<>();
      Object[] blocking = arguments(method, expected);
      Prequest request = (Prequest) method.invoke(ring.persistent(), arguments(method, actual));
      for (int round = 0; round < 2; round++) {
        fill(expected, 100 * me + round);
        fill(actual, 100 * me + round);
        Intracomm.class
            .getMethod(method.getName(), method.getParameterTypes())
            .invoke(ring, blocking);
        request.start();
        request.waitFor();
        assertThat(actual).as("%s", method).containsExactlyElementsOf(expected);
      }
      request.free();
    }
    refused(MPI.ERR_ROOT, "bcast: root 3", () -> ring.persistent().bcast(new int[1], 1, INT, 3));
  }

  /** The short forms of gatherv and scatterv are for the root alone, or for the others alone. */
  private static Method formOfRank(Method method, int rank) throws NoSuchMethodException {
    if (!method.getName().matches("gatherv|scatterv") || method.getParameterCount() > 5) {
      return method;
    }
    Class<?>[] parameters =
        rank == ROOT
            ? new Class<?>[] {Object.class, int[].class, int[].class, Datatype.class, int.class}
            : new Class<?>[] {Object.class, int.class, Datatype.class, int.class};
    return PersistentCollectives.class.getMethod(method.getName(), parameters);
  }

  /** Every block has two elements, and displacements put the blocks in reverse order. */
  private static Object[] arguments(Method method, List<int[]> buffers) {
    Class<?>[] types = method.getParameterTypes();
    int unit = method.getName().endsWith("w") ? Integer.BYTES : 1;
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      arguments[i] =
          switch (types[i].getSimpleName()) {
            case "Object" -> {
              buffers.add(new int[8]);
              yield buffers.getLast();
            }
            case "int" -> i == types.length - 1 ? ROOT : 2;
            case "int[]" ->
                types[i - 1] == int[].class
                    ? new int[] {6 * unit, 3 * unit, 0}
                    : new int[] {2, 2, 2};
            case "Datatype" -> INT;
            case "Datatype[]" -> new Datatype[] {INT, INT, INT};
            default -> SUM;
          };
    }
    return arguments;
  }

  private static void fill(List<int[]> buffers, int first) {
    for (int i = 0; i < buffers.size(); i++) {
      int start = first + 10 * i;
      Arrays.setAll(buffers.get(i), index -> start + index);
    }
  }
}
