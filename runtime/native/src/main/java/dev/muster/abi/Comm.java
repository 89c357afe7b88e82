package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_ANY_SOURCE;
import static dev.muster.abi.Abi.MPI_APPNUM;
import static dev.muster.abi.Abi.MPI_COMM_NULL;
import static dev.muster.abi.Abi.MPI_COMM_SELF;
import static dev.muster.abi.Abi.MPI_COMM_WORLD;
import static dev.muster.abi.Abi.MPI_HOST;
import static dev.muster.abi.Abi.MPI_IO;
import static dev.muster.abi.Abi.MPI_LASTUSEDCODE;
import static dev.muster.abi.Abi.MPI_PROC_NULL;
import static dev.muster.abi.Abi.MPI_TAG_UB;
import static dev.muster.abi.Abi.MPI_UNIVERSE_SIZE;
import static dev.muster.abi.Abi.MPI_WTIME_IS_GLOBAL;

import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A communicator. */
final class Comm extends Owner {
  static final Handles<Comm> HANDLES =
      new Handles<>(
          "communicator",
          ErrorClass.COMM,
          MPI_COMM_NULL,
          handle ->
              handle == MPI_COMM_WORLD
                  ? new Comm("MPI_COMM_WORLD")
                  : handle == MPI_COMM_SELF ? new Comm("MPI_COMM_SELF") : null);
  static final Comm WORLD = HANDLES.get(MPI_COMM_WORLD);
  static final Comm SELF = HANDLES.get(MPI_COMM_SELF);

  private @Nullable Communicator core;

  Comm(String name) {
    this.name = name;
  }

  static Owner owner(int handle) {
    Comm comm = HANDLES.find(handle);
    return comm == null ? WORLD : comm;
  }

  Communicator core() {
    Session.rank();
    Communicator present = core;
    if (present == null) {
      throw new CallException(
          ErrorClass.COMM,
          "the communicator is not ready: complete the request of its MPI_Comm_idup first");
    }
    return present;
  }

  /** The core, for a call that Muster has for one group only. */
  Communicator intra() {
    if (core().isInter()) {
      throw Errors.unsupported("this call for an intercommunicator");
    }
    return core();
  }

  void become(Communicator made) {
    core = made;
  }

  /** One that is not ready yet, with this one's error handler. */
  Comm child() {
    Comm child = new Comm("");
    child.errhandler = errhandler;
    return child;
  }

  @Nullable Comm child(@Nullable Communicator made) {
    if (made == null) {
      return null;
    }
    Comm child = child();
    child.core = made;
    return child;
  }

  @Override
  OptionalLong predefinedAttribute(int key) {
    return switch (key) {
      case MPI_TAG_UB -> OptionalLong.of(Integer.MAX_VALUE);
      case MPI_HOST -> OptionalLong.of(MPI_PROC_NULL);
      case MPI_IO -> OptionalLong.of(MPI_ANY_SOURCE);
      case MPI_WTIME_IS_GLOBAL -> OptionalLong.of(0);
      case MPI_UNIVERSE_SIZE -> OptionalLong.of(Session.rank().spawner().universeSize());
      case MPI_LASTUSEDCODE -> OptionalLong.of(Errors.lastUsed());
      case MPI_APPNUM -> OptionalLong.of(Session.rank().application());
      default -> OptionalLong.empty();
    };
  }
}
