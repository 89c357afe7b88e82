package dev.muster.programs;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;

/**
 * An MPI program that makes the most common calls, for the JVM to record. Ranks then start from a
 * cache of the classes that it linked, and of what the JIT compiler learnt. It must use the Java
 * binding, so that the cache covers the binding too.
 */
public final class AotTraining {
  private static final int ROUNDS = 1500;
  private static final int LONG_COUNT = 64 << 10;

  private AotTraining() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    MPI.Init(arguments);
    Comm world = MPI.COMM_WORLD;
    Datatype column = Datatype.createVector(8, 1, 2, MPI.DOUBLE);
    column.commit();
    Object[] buffers = {
      new double[LONG_COUNT],
      new double[LONG_COUNT],
      MPI.newDoubleBuffer(LONG_COUNT),
      MPI.newDoubleBuffer(LONG_COUNT)
    };
    for (int round = 0; round < ROUNDS; round++) {
      int count = round % 100 < 2 ? LONG_COUNT : 1 << (round % 9);
      exchange(world, buffers[round % 2 * 2], buffers[round % 2 * 2 + 1], count);
    }
    world.bcast(buffers[0], 1, column, 0);
    world.allGather(buffers[0], 1, MPI.DOUBLE, buffers[1], 1, MPI.DOUBLE);
    world.reduce(new int[1], 1, MPI.INT, MPI.MAX, 0);
    MPI.COMM_WORLD.split(0, 0).free();
    linkAsLibmpiDoes();
    MPI.Finalize();
    System.out.printf("trained in %.1f s, %d rounds%n", MPI.wtime(), ROUNDS);
  }

  private static void exchange(Comm world, Object out, Object in, int count) {
    int next = (world.getRank() + 1) % world.getSize();
    int previous = Math.floorMod(world.getRank() - 1, world.getSize());
    Request receive = world.iRecv(in, count, MPI.DOUBLE, previous, 0);
    world.send(out, count, MPI.DOUBLE, next, 0);
    receive.waitFor();
    Request[] send = {world.iSend(out, count, MPI.DOUBLE, previous, 0)};
    world.recv(in, count, MPI.DOUBLE, next, 0);
    Request.waitAll(send);
    world.allReduce(out, in, count, MPI.DOUBLE, MPI.SUM);
    world.barrier();
  }

  /** Links an upcall as libmpi does, because a C rank starts from the same cache. */
  @SuppressWarnings("restricted")
  private static void linkAsLibmpiDoes() throws ReflectiveOperationException {
    FunctionDescriptor shape = FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG);
    MethodHandle target =
        MethodHandles.lookup().findStatic(AotTraining.class, "entry", shape.toMethodType());
    Linker.nativeLinker().upcallStub(target, shape, Arena.global());
  }

  static int entry(int function, long frame) {
    return function;
  }
}
