package mpi;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calls the public methods of what one rank can make, with a mix of right and wrong arguments. */
class WrongArgumentsTest {
  private static final int TRIES = 40;

  /**
   * These calls end the job, reach outside it, or rightly take as much memory or disk as they are
   * told.
   */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "abort",
          "Finalize",
          "spawn",
          "spawnMultiple",
          "accept",
          "connect",
          "openPort",
          "closePort",
          "publishName",
          "unpublishName",
          "lookupName",
          "newByteBuffer",
          "preallocate");

  /** These calls would rightly wait for ever if their rank were 0 or ANY_SOURCE. */
  private static final Set<String> WAITING =
      Set.of("recv", "probe", "mProbe", "sSend", "sendRecv", "sendRecvReplace");

  /** These calls of a window rightly wait for a post or a complete. */
  private static final Set<String> AWAITING_EPOCHS = Set.of("start", "waitFor");

  private final Random random = new Random(20267);
  private final Map<String, String> faults = new TreeMap<>();
  private List<Object> right;
  private List<Object> wrong;
  private int refused;
  private int accepted;

  @Test
  @Ranks(value = 1, check = false)
  void everyCallReturnsOrThrowsAnMpiException(@TempDir Path directory) throws Exception {
    right = rightValues(directory);
    wrong = wrongValues(directory);
    String name = directory.resolve("open").toString();
    int mode = MPI.MODE_CREATE | MPI.MODE_RDWR;
    int[] one = {1};
    int[] zero = {0};
    List<Supplier<Object>> targets =
        List.of(
            MPI::new,
            () -> COMM_WORLD.createCart(one, new boolean[] {true}, false),
            () -> COMM_WORLD.createGraph(one, zero, false),
            () -> COMM_WORLD.createDistGraphAdjacent(zero, zero, null, false),
            () -> freed(COMM_WORLD.dup()),
            COMM_WORLD::getGroup,
            () -> freed(COMM_WORLD.getGroup()),
            INT::dup,
            () -> freed(INT.dup()),
            () -> MPI.DATATYPE_NULL,
            Info::new,
            () -> MPI.INFO_NULL,
            Message::new,
            Session::new,
            Tool::new,
            COMM_WORLD::persistent,
            () -> MPI.SUM,
            () -> COMM_WORLD.sendInit(one, 1, INT, MPI.PROC_NULL, 0),
            () -> COMM_WORLD.probe(MPI.PROC_NULL, 0),
            () -> new File(COMM_WORLD, name, mode),
            () -> new Win(MPI.newIntBuffer(16), 16, 1, null, COMM_WORLD),
            WrongArgumentsTest::lockedWindow,
            () -> MPI.doubleInt,
            () -> DoubleComplex.get(new double[2]),
            () -> FloatComplex.get(new float[2]),
            () -> COMM_WORLD.createCart(one, new boolean[1], false).getTopo(),
            () -> COMM_WORLD.createGraph(one, zero, false).getDims(),
            () ->
                COMM_WORLD
                    .createDistGraphAdjacent(zero, zero, null, false)
                    .getDistGraphNeighbors());
    for (Supplier<Object> target : targets) {
      sweep(target);
    }
    assertThat(faults).isEmpty();
    assertThat(refused).isGreaterThan(5_000);
    assertThat(accepted).isGreaterThan(2_000);
  }

  private void sweep(Supplier<Object> targets) throws IllegalAccessException {
    Object target = targets.get();
    Method[] methods = target.getClass().getMethods();
    Arrays.sort(methods, Comparator.comparing(Method::toString));
    for (Method method : methods) {
      if (method.getDeclaringClass() == Object.class
          || LEFT_OUT.contains(method.getName())
          || (target instanceof Win && AWAITING_EPOCHS.contains(method.getName()))) {
        continue;
      }
      boolean seen =
          target instanceof Comm comm
              && !(comm instanceof CartComm)
              && method.getDeclaringClass() != GraphComm.class;
      for (int i = seen || method.getParameterCount() == 0 ? 2 : TRIES; i > 0; i--) {
        call(Modifier.isStatic(method.getModifiers()) ? null : target, method);
      }
      if (Set.of("free", "close", "disconnect").contains(method.getName())) {
        target = targets.get();
      }
    }
    if (target instanceof File file) {
      file.close();
    }
  }

  private void call(Object target, Method method) throws IllegalAccessException {
    Class<?>[] types = method.getParameterTypes();
    Object[] arguments = new Object[types.length];
    Arrays.setAll(arguments, i -> value(types[i], random.nextInt(types.length + 1) == 0, method));
    try {
      method.invoke(target, arguments);
      accepted++;
    } catch (InvocationTargetException e) {
      refused++;
      if (!(e.getCause() instanceof MPIException)) {
        faults.put(method.toString(), e.getCause() + " for " + Arrays.deepToString(arguments));
      }
    }
  }

  private Object value(Class<?> type, boolean isWrong, Method method) {
    if (type == int.class || type == long.class) {
      int number =
          isWrong
              ? pick(List.of(-1, -2, 1000, Integer.MIN_VALUE, Integer.MAX_VALUE))
              : random.nextInt(2);
      if (type == long.class) {
        return isWrong ? pick(List.of(-1L, Long.MIN_VALUE, Long.MAX_VALUE)) : (long) number;
      }
      return WAITING.contains(method.getName()) && (number == 0 || number == -1)
          ? MPI.PROC_NULL
          : number;
    }
    if (type.isPrimitive()) {
      return type == boolean.class ? (Object) random.nextBoolean() : (Object) 1f;
    }
    if (isWrong && random.nextInt(3) == 0) {
      return null;
    }
    if (type.isArray()) {
      Object array = Array.newInstance(type.componentType(), isWrong ? random.nextInt(4) : 3);
      boolean filled = !type.componentType().isPrimitive() || type == int[].class;
      for (int i = 0; filled && i < Array.getLength(array); i++) {
        Array.set(array, i, value(type.componentType(), isWrong && random.nextBoolean(), method));
      }
      return array;
    }
    if (type == Object.class && !isWrong) {
      return random.nextBoolean() ? new int[16] : MPI.newByteBuffer(64);
    }
    List<Object> fitting = (isWrong ? wrong : right).stream().filter(type::isInstance).toList();
    return fitting.isEmpty() ? null : pick(fitting);
  }

  private <T> T pick(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  private static List<Object> rightValues(Path directory) {
    return List.of(
        INT,
        committed(Datatype.createVector(2, 1, 2, INT)),
        committed(Datatype.createContiguous(0, INT)),
        MPI.SUM,
        COMM_WORLD,
        COMM_WORLD.getGroup(),
        MPI.GROUP_EMPTY,
        new Info(),
        MPI.ERRORS_RETURN,
        MPI.REQUEST_NULL,
        COMM_WORLD.recvInit(null, 0, INT, MPI.PROC_NULL, 0),
        new Count(1),
        MPI.int2,
        MPI.newByteBuffer(64),
        MPI.newIntBuffer(16),
        MPI.newDoubleBuffer(8),
        MPI.newFloatBuffer(8),
        MPI.newCharBuffer(8),
        MPI.newShortBuffer(8),
        MPI.newLongBuffer(8),
        MemorySegment.ofArray(new byte[64]),
        directory.resolve("other").toString());
  }

  private static List<Object> wrongValues(Path directory) {
    List<Object> values = new ArrayList<>();
    try (Arena arena = Arena.ofConfined()) {
      values.add(arena.allocate(64));
      values.add(arena.allocate(64).asByteBuffer());
    }
    values.addAll(
        List.of(
            MPI.DATATYPE_NULL,
            MPI.DOUBLE_INT,
            MPI.BOOLEAN,
            freed(INT.dup()),
            Datatype.createContiguous(2, INT),
            committed(Datatype.createResized(INT, 0, -4)),
            committed(Datatype.createVector(2, 1, -1, INT)),
            committed(Datatype.createVector(Integer.MAX_VALUE, 1 << 20, 1 << 20, INT)),
            MPI.MAXLOC,
            MPI.REPLACE,
            freed(new Op(new UserFunction() {}, true)),
            new Op(new UserFunction() {}, false),
            freed(COMM_WORLD.dup()),
            freed(COMM_WORLD.getGroup()),
            freed(new Info()),
            MPI.INFO_NULL,
            new Count(-1),
            new Count(Long.MAX_VALUE),
            new int[0],
            new int[1][1],
            new boolean[64],
            ByteBuffer.allocate(0),
            ByteBuffer.allocate(64).asReadOnlyBuffer(),
            CharBuffer.wrap("text"),
            MemorySegment.NULL,
            "\0",
            directory.resolve("no/such").toString()));
    return values;
  }

  private static Win lockedWindow() {
    Win window = new Win(MPI.newIntBuffer(16), 16, 1, null, COMM_WORLD);
    window.lockAll(0);
    return window;
  }

  private static Datatype committed(Datatype type) {
    type.commit();
    return type;
  }

  private static <T extends Freeable> T freed(T object) {
    object.free();
    return object;
  }
}
