package mpi;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.session.OpenSession;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A use of MPI that needs no {@link MPI#Init}, so that a library can use MPI whether or not its
 * program does. It leads to a {@linkplain #getGroup group}, and that to a {@linkplain
 * Intracomm#createFromGroup communicator}. A process may have several sessions, at the same time or
 * one after another. Opening and closing one involve no other rank.
 */
public final class Session implements AutoCloseable {
  /** The process set of all ranks of the job. */
  public static final String PSET_WORLD = OpenSession.WORLD;

  /** The process set that has only this rank. */
  public static final String PSET_SELF = OpenSession.SELF;

  private final OpenSession core;
  private volatile Errhandler errhandler = Errhandler.RETURN;

  /** Opens a session with no hints. */
  public Session() {
    this(null);
  }

  /**
   * Opens a session.
   *
   * @param info may have the hint {@code thread_level}, such as {@code MPI_THREAD_FUNNELED}
   */
  public Session(@Nullable Info info) {
    core = Errors.get(() -> new OpenSession(ThisRank.WORLD_MODEL, Info.hints(info)));
  }

  /** Closes the session, unless it is closed already. Its communicators must no longer be used. */
  @Override
  public void close() {
    if (!isNull()) {
      errhandler.run(core::close);
    }
  }

  /** Returns whether it was closed. */
  public boolean isNull() {
    return core.isClosed();
  }

  /** Returns the hints that are in use, among them the {@code thread_level}. */
  public Info getInfo() {
    return Info.of(get(OpenSession::info));
  }

  /** Returns the names of the process sets. */
  public List<String> getPsets() {
    return get(OpenSession::processSets);
  }

  /** Describes a process set. The key {@code mpi_size} has the number of its ranks. */
  public Info getPsetInfo(String pset) {
    return Info.of(get(session -> session.processSetInfo(Arguments.given("pset", pset))));
  }

  /** Returns the ranks of a process set. */
  public Group getGroup(String pset) {
    return get(session -> new Group(session.group(Arguments.given("pset", pset)), session));
  }

  /** Works like {@link MPI#attachBuffer}, for the session's communicators that have no buffer. */
  public void attachBuffer(byte[] buffer) {
    errhandler.run(() -> SendBuffers.attach(core.bufferedSends(), buffer));
  }

  /** Works like {@link MPI#detachBuffer}, for the session's buffer. */
  public byte @Nullable [] detachBuffer() {
    return errhandler.<byte @Nullable []>get(() -> SendBuffers.detach(core.bufferedSends()));
  }

  /** Works like {@link MPI#flushBuffer}, for the session's buffer. */
  public void flushBuffer() {
    iFlushBuffer().waitFor();
  }

  /** Starts a {@link #flushBuffer}. */
  public Request iFlushBuffer() {
    return get(session -> new Request(session.bufferedSends().startFlush(), errhandler));
  }

  /** Sets the session's error handler. By default, a call that fails throws. */
  public void setErrhandler(Errhandler errhandler) {
    this.errhandler = get(_ -> Errhandler.checked(errhandler));
  }

  /** Returns the session's error handler. */
  public Errhandler getErrhandler() {
    return get(_ -> errhandler);
  }

  /** Passes an error code of the program's own to the error handler. */
  public void callErrhandler(int errorCode) {
    getErrhandler().call(errorCode);
  }

  private <T> T get(Function<OpenSession, T> call) {
    return errhandler.get(
        () -> {
          if (isNull()) {
            throw new CallException(ErrorClass.SESSION, "the session is closed");
          }
          return call.apply(core);
        });
  }
}
