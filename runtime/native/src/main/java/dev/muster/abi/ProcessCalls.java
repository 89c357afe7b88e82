package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_COMM_NULL;
import static dev.muster.abi.Abi.MPI_ERR_SPAWN;
import static dev.muster.abi.Abi.MPI_MAX_PORT_NAME;
import static dev.muster.abi.Abi.MPI_SUCCESS;

import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.dynamic.PortConnector;
import dev.muster.dynamic.Spawner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that lead to other jobs. */
final class ProcessCalls {
  private static @Nullable Comm parent;

  private ProcessCalls() {}

  static void commSpawn(
      Text command,
      Numbers argv,
      int ranks,
      int info,
      int root,
      Comm comm,
      Numbers made,
      Numbers errcodes) {
    spawn(
        comm,
        root,
        made,
        errcodes,
        ranks,
        () -> List.of(command(command, argv.address(), ranks, info)));
  }

  static void commSpawnMultiple(
      int count,
      Numbers commands,
      Numbers argvs,
      Numbers ranks,
      Numbers infos,
      int root,
      Comm comm,
      Numbers made,
      Numbers errcodes) {
    IntFunction<Spawner.Command> nth =
        i ->
            command(
                new Text(commands.get(i), "a command"),
                argvs.address() == 0 ? 0 : argvs.get(i),
                ranks.getInt(i),
                infos.getInt(i));
    long total = root == comm.core().rank() ? Arrays.stream(ranks.longs(count)).sum() : 0;
    spawn(
        comm, root, made, errcodes, total, () -> IntStream.range(0, count).mapToObj(nth).toList());
  }

  private static void spawn(
      Comm comm,
      int root,
      Numbers made,
      Numbers errcodes,
      long asked,
      Supplier<List<Spawner.Command>> atRoot) {
    long ranks = root == comm.core().rank() ? asked : 0;
    int code = MPI_ERR_SPAWN;
    try {
      Communicator joined = Session.rank().spawner().spawn(comm.core(), root, atRoot);
      ranks = joined.partners().size();
      code = MPI_SUCCESS;
      made.set(Comm.HANDLES.export(comm.child(joined)));
    } finally {
      for (int i = 0; errcodes.address() != 0 && i < ranks; i++) {
        errcodes.set(i, code);
      }
    }
  }

  private static Spawner.Command command(Text program, long argv, int ranks, int info) {
    List<String> words = new ArrayList<>(List.of(program.read()));
    for (long at = argv; at != 0 && Words.get(at) != 0; at += Long.BYTES) {
      words.add(new Text(Words.get(at), "argv").read());
    }
    words.forEach(word -> Text.unchanged(word, ErrorClass.ARG, "a word of the command"));
    return new Spawner.Command(words, ranks, Info.HANDLES.get(info).hints());
  }

  /** However often it is asked for, it is freed once, and is null from then on. */
  static synchronized void commGetParent(Numbers handle) {
    if (parent == null) {
      parent = Comm.WORLD.child(Session.rank().parent());
      handle.set(Comm.HANDLES.export(parent));
    } else {
      handle.set(parent.references == 0 ? MPI_COMM_NULL : parent.handle);
    }
    if (parent != null && parent.name.isEmpty()) {
      parent.name = "MPI_COMM_PARENT";
    }
  }

  static void openPort(Text name) {
    String port = Session.rank().portConnector().openPort();
    if (Text.length(port) >= MPI_MAX_PORT_NAME) {
      Session.rank().portConnector().closePort(port);
      throw new CallException(
          ErrorClass.PORT,
          "this host has too many addresses for a port's name; choose an interface with MUSTER_IFACE");
    }
    name.write(port, MPI_MAX_PORT_NAME);
  }

  static void closePort(String name) {
    Session.rank().portConnector().closePort(name);
  }

  static @Nullable Comm commAccept(Text port, int info, int root, Comm comm) {
    return comm.child(
        Session.rank().portConnector().accept(comm.core(), root, () -> venue(port, info)));
  }

  static @Nullable Comm commConnect(Text port, int info, int root, Comm comm) {
    return comm.child(
        Session.rank().portConnector().connect(comm.core(), root, () -> venue(port, info)));
  }

  private static PortConnector.PortRequest venue(Text port, int info) {
    return new PortConnector.PortRequest(port.read(), Info.HANDLES.get(info).hints());
  }

  static void publishName(String service, String port) {
    Session.rank().names().publish(service, port);
  }

  static void unpublishName(String service, String port) {
    Session.rank().names().unpublish(service, port);
  }

  static void lookupName(String service, Text port) {
    port.write(Session.rank().names().lookup(service), MPI_MAX_PORT_NAME);
  }
}
