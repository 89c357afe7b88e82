package mpi;

import dev.muster.check.Arguments;
import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.dynamic.Spawner.Command;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates the commands of a spawn, and fills in its error codes. */
final class SpawnArguments {
  private SpawnArguments() {}

  static Communicator spawn(
      Communicator parent, int root, int @Nullable [] errcodes, Supplier<List<Command>> atRoot) {
    List<Command> known = new ArrayList<>();
    Supplier<List<Command>> checked =
        () -> {
          known.addAll(atRoot.get());
          if (errcodes != null) {
            requireLength(
                "errcodes", errcodes.length, known.stream().mapToLong(Command::ranks).sum());
          }
          return known;
        };
    int[] codes = errcodes == null ? new int[0] : errcodes;
    Communicator made;
    try {
      made = ThisRank.core().spawner().spawn(parent, root, checked);
    } catch (CallException e) {
      Arrays.fill(codes, MPI.ERR_SPAWN);
      throw e;
    }
    Arrays.fill(codes, 0, Math.min(codes.length, made.partners().size()), MPI.SUCCESS);
    if (errcodes != null) {
      markEach(known, errcodes);
    }
    return made;
  }

  /** Only the root knows the commands, and so which ranks the hint {@code soft} has left out. */
  private static void markEach(List<Command> commands, int[] errcodes) {
    int next = 0;
    for (Command command : commands) {
      int started = command.ranksToStart();
      for (int i = 0; i < command.ranks(); i++) {
        errcodes[next++] = i < started ? MPI.SUCCESS : MPI.ERR_SPAWN;
      }
    }
  }

  static Command command(
      @Nullable String program, String @Nullable [] argv, int ranks, @Nullable Info info) {
    List<String> words = new ArrayList<>(List.of(Arguments.given("command", program)));
    for (String argument : argv == null ? new String[0] : argv) {
      words.add(Arguments.given("an element of argv", argument));
    }
    return new Command(words, ranks, Info.hints(info));
  }

  static void requireLength(String name, int length, long needed) {
    if (length < needed) {
      throw new CallException(
          ErrorClass.ARG, name + " has " + length + " elements, and needs " + needed);
    }
  }
}
