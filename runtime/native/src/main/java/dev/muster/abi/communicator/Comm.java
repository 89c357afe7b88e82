package dev.muster.abi.communicator;

import static dev.muster.abi.constant.Constants.MPI_APPNUM;
import static dev.muster.abi.constant.Constants.MPI_COMM_NULL;
import static dev.muster.abi.constant.Constants.MPI_COMM_SELF;
import static dev.muster.abi.constant.Constants.MPI_COMM_WORLD;
import static dev.muster.abi.constant.Constants.MPI_HOST;
import static dev.muster.abi.constant.Constants.MPI_IO;
import static dev.muster.abi.constant.Constants.MPI_LASTUSEDCODE;
import static dev.muster.abi.constant.Constants.MPI_TAG_UB;
import static dev.muster.abi.constant.Constants.MPI_UNIVERSE_SIZE;
import static dev.muster.abi.constant.Constants.MPI_WTIME_IS_GLOBAL;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.RankConstants;
import dev.muster.abi.attribute.ObjectKinds;
import dev.muster.abi.attribute.ObjectWithAttributes;
import dev.muster.abi.errhandler.Errhandler;
import dev.muster.abi.errhandler.Errors;
import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.info.ObjectWithHints;
import dev.muster.abi.process.ThisRank;
import dev.muster.attribute.CommAttribute;
import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.info.Hints;
import dev.muster.rank.Rank;
import dev.muster.session.OpenSession;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Comm}. */
public final class Comm extends ObjectWithAttributes
    implements ObjectWithErrhandler, ObjectWithHints {
  public static final HandleTable<Comm> HANDLES =
      new HandleTable<>(
          "communicator",
          ErrorClass.COMM,
          MPI_COMM_NULL,
          handle ->
              handle == MPI_COMM_WORLD
                  ? new Comm("MPI_COMM_WORLD")
                  : handle == MPI_COMM_SELF ? new Comm("MPI_COMM_SELF") : null);
  public static final Comm WORLD = HANDLES.get(MPI_COMM_WORLD);
  public static final Comm SELF = HANDLES.get(MPI_COMM_SELF);

  private final Hints hints = new Hints();
  private volatile Errhandler errhandler = Errhandler.INITIAL;
  private volatile boolean errhandlerWasSet;

  /** The session that the communicator stems from, or null for the World Model. */
  private @Nullable OpenSession session;

  /** It is null during MPI_Comm_idup, and in a predefined communicator until its first use. */
  private @Nullable Communicator core;

  /** The handles of its MPIX_Streams, which its duplicates have too. */
  private List<Integer> streams = List.of();

  private Comm(String name) {
    super(ObjectKinds.COMM, name);
  }

  /**
   * Returns the communicator that gets the errors which concern no object. MPI 4 moved those from
   * MPI_COMM_WORLD to MPI_COMM_SELF. As in MPICH, they stay with the former until the program sets
   * a handler on the latter.
   */
  public static ObjectWithErrhandler forErrors() {
    return SELF.errhandlerWasSet ? SELF : WORLD;
  }

  /** Returns the communicator of a handle, or {@link #forErrors()} if the handle is invalid. */
  public static ObjectWithErrhandler forErrors(int handle) {
    Comm comm = HANDLES.find(handle);
    return comm == null ? forErrors() : comm;
  }

  public Communicator core() {
    Rank rank = ThisRank.core();
    Communicator present = core;
    return present != null ? present : findPredefined(rank);
  }

  /** Threads that race here store the same object. */
  private Communicator findPredefined(Rank rank) {
    if (!isPredefined()) {
      throw new CallException(
          ErrorClass.COMM,
          "the communicator is not ready: complete the request of its MPI_Comm_idup first");
    }
    ThisRank.WORLD_MODEL.checkWorld();
    Communicator found = handle() == MPI_COMM_WORLD ? rank.world() : rank.self();
    core = found;
    return found;
  }

  /** Returns the core's object, for a call that the standard allows only on intracommunicators. */
  public Communicator intra() {
    if (core().isInter()) {
      throw new CallException(
          ErrorClass.COMM,
          "the communicator is an intercommunicator, which this call does not take");
    }
    return core();
  }

  void setCore(Communicator created) {
    core = created;
    countHeld(1);
  }

  private void countHeld(int change) {
    Communicator present = core;
    if (present != null) {
      present.context().resources().contextIds().countHeld(change);
    }
  }

  /** Takes the program's handle back, and sets its variable to MPI_COMM_NULL. */
  void release(IntegerPointer variable) {
    HANDLES.release(this, variable, 0);
    countHeld(-1);
  }

  /** Creates a communicator that inherits this one's error handler, and awaits {@link #setCore}. */
  public Comm child() {
    Comm child = new Comm("");
    child.errhandler = errhandler;
    child.errhandlerWasSet = errhandlerWasSet;
    child.session = session;
    return child;
  }

  /** Wraps a communicator that was created from this one. It returns null for null. */
  public @Nullable Comm child(@Nullable Communicator created) {
    if (created == null) {
      return null;
    }
    Comm child = child();
    child.setCore(created);
    return child;
  }

  /** Wraps a communicator that has no parent. */
  static Comm of(Communicator created, @Nullable OpenSession session, Errhandler errhandler) {
    Comm comm = new Comm("");
    comm.setCore(created);
    comm.session = session;
    comm.setErrhandler(errhandler);
    return comm;
  }

  /** Wraps a communicator of the library's own, which the program is never given. */
  public static Comm internal(Communicator own) {
    Comm comm = new Comm("");
    comm.core = own;
    return comm;
  }

  /** Makes the predefined communicators unusable, even if a session keeps the rank going. */
  public static void closePredefined() {
    WORLD.core = null;
    SELF.core = null;
  }

  public @Nullable OpenSession session() {
    return session;
  }

  /** Returns the kinds of memory that the communicator's session, or else the job, supports. */
  public String memoryKinds() {
    return session == null ? ThisRank.WORLD_MODEL.memoryKinds() : session.memoryKinds();
  }

  @Override
  public ObjectWithErrhandler errorTarget() {
    return errhandlerWasSet ? this : forErrors();
  }

  @Override
  public Errhandler errhandler() {
    return errhandler;
  }

  @Override
  public void setErrhandler(Errhandler errhandler) {
    this.errhandler = errhandler;
    errhandlerWasSet = true;
  }

  @Override
  public void whileRetained(Runnable callback) {
    HANDLES.whileRetained(this, callback);
  }

  public List<Integer> streams() {
    return streams;
  }

  public void setStreams(List<Integer> streams) {
    this.streams = streams;
  }

  @Override
  public Hints hints() {
    return hints;
  }

  @Override
  protected OptionalLong predefinedAttribute(int keyval) {
    return switch (keyval) {
      case MPI_TAG_UB -> OptionalLong.of(valueOf(CommAttribute.TAG_UB));
      case MPI_HOST -> OptionalLong.of(RankConstants.translate(valueOf(CommAttribute.HOST)));
      case MPI_IO -> OptionalLong.of(RankConstants.translate(valueOf(CommAttribute.IO)));
      case MPI_WTIME_IS_GLOBAL -> OptionalLong.of(valueOf(CommAttribute.WTIME_IS_GLOBAL));
      case MPI_UNIVERSE_SIZE -> OptionalLong.of(valueOf(CommAttribute.UNIVERSE_SIZE));
      case MPI_APPNUM -> OptionalLong.of(valueOf(CommAttribute.APPNUM));
      case MPI_LASTUSEDCODE -> OptionalLong.of(Errors.CODES.lastUsed());
      default -> OptionalLong.empty();
    };
  }

  private static int valueOf(CommAttribute attribute) {
    return attribute.valueAt(ThisRank.core());
  }
}
