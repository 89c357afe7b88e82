package dev.muster.abi.dynamic;

import static dev.muster.abi.constant.Constants.MPI_COMM_NULL;
import static dev.muster.abi.constant.Constants.MPI_ERR_SPAWN;
import static dev.muster.abi.constant.Constants.MPI_MAX_PORT_NAME;
import static dev.muster.abi.constant.Constants.MPI_SUCCESS;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.Pointers;
import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.info.Info;
import dev.muster.abi.process.ThisRank;
import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.dynamic.PortConnector;
import dev.muster.dynamic.SocketJoin;
import dev.muster.dynamic.Spawner;
import dev.muster.os.InheritedSocket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that spawn other jobs, connect to them and publish the names of ports. */
public final class ProcessCalls {
  private static @Nullable Comm parent;

  private ProcessCalls() {}

  public static void commSpawn(
      StringPointer command,
      IntegerPointer argv,
      int ranks,
      int info,
      int root,
      Comm comm,
      IntegerPointer intercomm,
      IntegerPointer errcodes) {
    spawn(
        comm,
        root,
        intercomm,
        errcodes,
        ranks,
        () -> List.of(command(command, argv.address(), ranks, info)));
  }

  public static void commSpawnMultiple(
      int count,
      IntegerPointer commands,
      IntegerPointer argvs,
      IntegerPointer ranks,
      IntegerPointer infos,
      int root,
      Comm comm,
      IntegerPointer intercomm,
      IntegerPointer errcodes) {
    IntFunction<Spawner.Command> nth =
        i ->
            command(
                new StringPointer(commands.get(i), "a command"),
                argvs.address() == 0 ? 0 : argvs.get(i),
                ranks.getInt(i),
                infos.getInt(i));
    long total = root == comm.core().rank() ? Arrays.stream(ranks.longs(count)).sum() : 0;
    spawn(
        comm,
        root,
        intercomm,
        errcodes,
        total,
        () -> IntStream.range(0, count).mapToObj(nth).toList());
  }

  private static void spawn(
      Comm comm,
      int root,
      IntegerPointer intercomm,
      IntegerPointer errcodes,
      long asked,
      Supplier<List<Spawner.Command>> atRoot) {
    boolean isRoot = root == comm.core().rank();
    Communicator joined = null;
    try {
      intercomm.set(MPI_COMM_NULL);
      joined = ThisRank.core().spawner().spawn(comm.core(), root, atRoot);
      intercomm.set(Comm.HANDLES.export(comm.child(joined)));
    } finally {
      int started = joined == null ? 0 : joined.partners().size();
      long count = isRoot ? asked : started;
      for (int i = 0; errcodes.address() != 0 && i < count; i++) {
        errcodes.set(i, joined == null ? MPI_ERR_SPAWN : MPI_SUCCESS);
      }
      if (errcodes.address() != 0 && joined != null && started < count) {
        markUnstarted(atRoot.get(), errcodes);
      }
    }
  }

  private static void markUnstarted(List<Spawner.Command> commands, IntegerPointer errcodes) {
    int first = 0;
    for (Spawner.Command command : commands) {
      for (int i = command.ranksToStart(); i < command.ranks(); i++) {
        errcodes.set(first + i, MPI_ERR_SPAWN);
      }
      first += command.ranks();
    }
  }

  private static Spawner.Command command(StringPointer program, long argv, int ranks, int info) {
    List<String> words = new ArrayList<>(List.of(program.read()));
    for (long at = argv; at != 0 && Pointers.getLong(at) != 0; at += Long.BYTES) {
      words.add(new StringPointer(Pointers.getLong(at), "argv").read());
    }
    words.forEach(word -> StringPointer.requireUtf8(word, ErrorClass.ARG, "a word of the command"));
    return new Spawner.Command(words, ranks, Info.HANDLES.get(info).hints());
  }

  /** All calls share one reference. Once the program frees it, the parent is MPI_COMM_NULL. */
  public static synchronized void commGetParent(IntegerPointer handle) {
    if (parent == null) {
      parent = Comm.WORLD.child(ThisRank.core().parent());
      handle.set(Comm.HANDLES.export(parent));
    } else {
      handle.set(parent.references() == 0 ? MPI_COMM_NULL : parent.handle());
    }
    if (parent != null && parent.name().isEmpty()) {
      parent.setName("MPI_COMM_PARENT");
    }
  }

  public static void openPort(StringPointer name) {
    String port = ThisRank.core().portConnector().openPort();
    if (StringPointer.length(port) >= MPI_MAX_PORT_NAME) {
      ThisRank.core().portConnector().closePort(port);
      throw new CallException(
          ErrorClass.PORT,
          "this host has too many addresses for a port's name; choose an interface with MUSTER_IFACE");
    }
    name.write(port, MPI_MAX_PORT_NAME);
  }

  public static void closePort(String name) {
    ThisRank.core().portConnector().closePort(name);
  }

  public static @Nullable Comm commAccept(StringPointer port, int info, int root, Comm comm) {
    return comm.child(
        ThisRank.core().portConnector().accept(comm.core(), root, () -> portRequest(port, info)));
  }

  public static @Nullable Comm commConnect(StringPointer port, int info, int root, Comm comm) {
    return comm.child(
        ThisRank.core().portConnector().connect(comm.core(), root, () -> portRequest(port, info)));
  }

  private static PortConnector.PortRequest portRequest(StringPointer port, int info) {
    return new PortConnector.PortRequest(port.read(), Info.HANDLES.get(info).hints());
  }

  public static @Nullable Comm commJoin(int descriptor) {
    InheritedSocket socket = new InheritedSocket(descriptor);
    return Comm.SELF.child(
        SocketJoin.join(ThisRank.core().self(), socket.input(), socket.output()));
  }

  public static void publishName(String service, String port) {
    ThisRank.core().names().publish(service, port);
  }

  public static void unpublishName(String service, String port) {
    ThisRank.core().names().unpublish(service, port);
  }

  public static void lookupName(String service, StringPointer port) {
    port.write(ThisRank.core().names().lookup(service), MPI_MAX_PORT_NAME);
  }
}
