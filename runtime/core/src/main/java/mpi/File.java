package mpi;

import static dev.muster.io.AccessArguments.Pointer.EXPLICIT;
import static dev.muster.io.AccessArguments.Pointer.INDIVIDUAL;
import static dev.muster.io.AccessArguments.Pointer.SHARED;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.io.AccessArguments;
import dev.muster.io.DataAccess.Whence;
import dev.muster.io.DatarepRegistry;
import dev.muster.io.OpenFile;
import dev.muster.io.storage.AccessMode;
import dev.muster.session.OpenSession;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * A file that the ranks of a communicator have opened together. Each rank sees it through its
 * {@linkplain #setView view}, and offsets and pointers count the view's elementary types (etypes).
 * A read that reaches the end of the file transfers fewer elements, and its status says how many. A
 * collective call that fails on one rank throws on all.
 */
public final class File {
  private static final boolean READ = false;
  private static final boolean WRITE = true;

  private static final DatarepRegistry DATAREPS = new DatarepRegistry();

  private volatile @Nullable OpenFile open;
  private volatile FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");
  private volatile @Nullable OpenSession session;
  private volatile Errhandler errhandler = Errhandler.RETURN;

  // ---- File manipulation ------------------------------------------------------------------------

  /**
   * Opens a file. {@code amode} is a sum of modes such as {@link MPI#MODE_RDWR}. It is collective.
   */
  public File(Comm comm, String filename, int amode) {
    this(comm, filename, amode, MPI.INFO_NULL);
  }

  /** Opens a file, with hints as for {@link #setInfo}. It is collective. */
  public File(Comm comm, String filename, int amode, @Nullable Info info) {
    OpenFile opened =
        Errors.get(
            () ->
                OpenFile.open(
                    ThisRank.core(), Comm.core("comm", comm), filename, new AccessMode(amode)));
    Errors.run(() -> opened.addHints(Info.hints(info)));
    session = comm.session;
    open = opened;
  }

  /**
   * Waits for accesses that are under way, stores what was written, and closes it. It is
   * collective.
   */
  public void close() {
    OpenFile closing = errhandler.get(this::core);
    open = null;
    errhandler.run(closing::close);
  }

  /** Deletes a file. */
  public static void delete(String filename) {
    Errors.run(() -> OpenFile.delete(filename));
  }

  /** Deletes a file. No hint has any effect. */
  public static void delete(String filename, @Nullable Info info) {
    delete(filename);
  }

  /** Cuts the file to {@code size} bytes, or extends it with zeros. It is collective. */
  public void setSize(long size) {
    errhandler.run(() -> core().resize(size));
  }

  /**
   * Reserves storage for the first {@code size} bytes. It never shortens the file. It is
   * collective.
   */
  public void preallocate(long size) {
    errhandler.run(() -> core().preallocate(size));
  }

  /** Returns the file's size in bytes. */
  public long getSize() {
    return errhandler.get(() -> core().size());
  }

  /** Returns the ranks that opened it. */
  public Group getGroup() {
    return errhandler.get(() -> new Group(core().group(), session));
  }

  /** Returns the mode that it was opened with. */
  public int getAMode() {
    return errhandler.get(() -> core().mode().bits());
  }

  /** Adds hints, and replaces the values of those that are there already. */
  public void setInfo(@Nullable Info info) {
    errhandler.run(() -> core().addHints(Info.hints(info)));
  }

  /**
   * Returns the hints that have an effect, with the values in use, and all others that were set.
   */
  public Info getInfo() {
    return Info.of(errhandler.get(() -> core().hints()));
  }

  // ---- Views ------------------------------------------------------------------------------------

  /**
   * Sets the part of the file that this rank sees: the data of {@code filetype}, repeated from byte
   * {@code disp} on. All pointers go back to 0. It is collective.
   *
   * @param datarep {@code native}, {@code internal}, {@code external32}, or a name from {@link
   *     #registerDatarep}
   */
  public void setView(long disp, Datatype etype, Datatype filetype, String datarep) {
    long start =
        errhandler.get(
            () ->
                core()
                    .setView(
                        disp,
                        () -> Datatype.core(etype),
                        () -> Datatype.core(filetype),
                        datarep,
                        DATAREPS));
    view = new FileView(start, etype, filetype, datarep);
  }

  /** Calls {@link #setView(long, Datatype, Datatype, String)} and then {@link #setInfo}. */
  public void setView(
      long disp, Datatype etype, Datatype filetype, String datarep, @Nullable Info info) {
    setView(disp, etype, filetype, datarep);
    setInfo(info);
  }

  /** Gives a data representation a name for {@link #setView}, in this rank and for good. */
  public static void registerDatarep(String name, Datarep datarep) {
    Errors.nonNull("datarep", datarep);
    Errors.run(
        () ->
            DATAREPS.register(
                name,
                (buffer, type, count, file, position) ->
                    datarep.read(buffer.segment(), Datatype.of(type), count, file, position),
                (buffer, type, count, file, position) ->
                    datarep.write(buffer.segment(), Datatype.of(type), count, file, position),
                type -> datarep.extent(Datatype.of(type))));
  }

  /** Returns the view. The default view has all bytes of the file. */
  public FileView getView() {
    return view;
  }

  /**
   * Returns a datatype's extent in the file. Like {@link Datatype#getExtent}, it counts elements of
   * the base type.
   */
  public int getTypeExtent(Datatype type) {
    long bytes = errhandler.get(() -> core().accesses().extentInFile(Datatype.core(type)));
    return type.inBaseElements(_ -> bytes);
  }

  // ---- Access at explicit offsets ---------------------------------------------------------------

  /** Reads at an offset. */
  public Status readAt(long offset, @Nullable Object buf, int count, Datatype type) {
    return independent(call(READ, EXPLICIT, offset, buf, count, type));
  }

  /** Works like {@link #readAt}, but is collective. */
  public Status readAtAll(long offset, @Nullable Object buf, int count, Datatype type) {
    return collective(call(READ, EXPLICIT, offset, buf, count, type));
  }

  /** Starts a {@link #readAt}. */
  public Request iReadAt(long offset, @Nullable Object buf, int count, Datatype type) {
    return start(call(READ, EXPLICIT, offset, buf, count, type));
  }

  /** Works like {@link #iReadAt(long, Object, int, Datatype)}. */
  public Request iReadAt(long offset, @Nullable Buffer buf, int count, Datatype type) {
    return iReadAt(offset, (Object) buf, count, type);
  }

  /** Starts a {@link #readAtAll}, in which each rank acts on its own. */
  public Request iReadAtAll(long offset, @Nullable Object buf, int count, Datatype type) {
    return start(call(READ, EXPLICIT, offset, buf, count, type));
  }

  /** Works like {@link #iReadAtAll(long, Object, int, Datatype)}. */
  public Request iReadAtAll(long offset, @Nullable Buffer buf, int count, Datatype type) {
    return iReadAtAll(offset, (Object) buf, count, type);
  }

  /** Begins a {@link #readAtAll}. It is collective. */
  public void readAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type) {
    begin(call(READ, EXPLICIT, offset, buf, count, type));
  }

  /** Ends a {@link #readAtAllBegin}. */
  public Status readAtAllEnd(@Nullable Object buf) {
    return end(READ, EXPLICIT);
  }

  /** Writes at an offset. */
  public Status writeAt(long offset, @Nullable Object buf, int count, Datatype type) {
    return independent(call(WRITE, EXPLICIT, offset, buf, count, type));
  }

  /** Works like {@link #writeAt}, but is collective. */
  public Status writeAtAll(long offset, @Nullable Object buf, int count, Datatype type) {
    return collective(call(WRITE, EXPLICIT, offset, buf, count, type));
  }

  /** Starts a {@link #writeAt}. */
  public Request iWriteAt(long offset, @Nullable Object buf, int count, Datatype type) {
    return start(call(WRITE, EXPLICIT, offset, buf, count, type));
  }

  /** Works like {@link #iWriteAt(long, Object, int, Datatype)}. */
  public Request iWriteAt(long offset, @Nullable Buffer buf, int count, Datatype type) {
    return iWriteAt(offset, (Object) buf, count, type);
  }

  /** Starts a {@link #writeAtAll}, in which each rank acts on its own. */
  public Request iWriteAtAll(long offset, @Nullable Object buf, int count, Datatype type) {
    return start(call(WRITE, EXPLICIT, offset, buf, count, type));
  }

  /** Works like {@link #iWriteAtAll(long, Object, int, Datatype)}. */
  public Request iWriteAtAll(long offset, @Nullable Buffer buf, int count, Datatype type) {
    return iWriteAtAll(offset, (Object) buf, count, type);
  }

  /** Begins a {@link #writeAtAll}. It is collective. */
  public void writeAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type) {
    begin(call(WRITE, EXPLICIT, offset, buf, count, type));
  }

  /** Ends a {@link #writeAtAllBegin}. */
  public Status writeAtAllEnd(@Nullable Object buf) {
    return end(WRITE, EXPLICIT);
  }

  // ---- Access at the individual file pointer ----------------------------------------------------

  /** Reads at this rank's pointer, and advances it. */
  public Status read(@Nullable Object buf, int count, Datatype type) {
    return independent(call(READ, INDIVIDUAL, 0, buf, count, type));
  }

  /** Works like {@link #read}, but is collective. */
  public Status readAll(@Nullable Object buf, int count, Datatype type) {
    return collective(call(READ, INDIVIDUAL, 0, buf, count, type));
  }

  /** Starts a {@link #read}. */
  public Request iRead(@Nullable Object buf, int count, Datatype type) {
    return start(call(READ, INDIVIDUAL, 0, buf, count, type));
  }

  /** Works like {@link #iRead(Object, int, Datatype)}. */
  public Request iRead(@Nullable Buffer buf, int count, Datatype type) {
    return iRead((Object) buf, count, type);
  }

  /** Starts a {@link #readAll}, in which each rank acts on its own. */
  public Request iReadAll(@Nullable Object buf, int count, Datatype type) {
    return start(call(READ, INDIVIDUAL, 0, buf, count, type));
  }

  /** Works like {@link #iReadAll(Object, int, Datatype)}. */
  public Request iReadAll(@Nullable Buffer buf, int count, Datatype type) {
    return iReadAll((Object) buf, count, type);
  }

  /** Begins a {@link #readAll}. It is collective. */
  public void readAllBegin(@Nullable Object buf, int count, Datatype type) {
    begin(call(READ, INDIVIDUAL, 0, buf, count, type));
  }

  /** Ends a {@link #readAllBegin}. */
  public Status readAllEnd(@Nullable Object buf) {
    return end(READ, INDIVIDUAL);
  }

  /** Writes at this rank's pointer, and advances it. */
  public Status write(@Nullable Object buf, int count, Datatype type) {
    return independent(call(WRITE, INDIVIDUAL, 0, buf, count, type));
  }

  /** Works like {@link #write}, but is collective. */
  public Status writeAll(@Nullable Object buf, int count, Datatype type) {
    return collective(call(WRITE, INDIVIDUAL, 0, buf, count, type));
  }

  /** Starts a {@link #write}. */
  public Request iWrite(@Nullable Object buf, int count, Datatype type) {
    return start(call(WRITE, INDIVIDUAL, 0, buf, count, type));
  }

  /** Works like {@link #iWrite(Object, int, Datatype)}. */
  public Request iWrite(@Nullable Buffer buf, int count, Datatype type) {
    return iWrite((Object) buf, count, type);
  }

  /** Starts a {@link #writeAll}, in which each rank acts on its own. */
  public Request iWriteAll(@Nullable Object buf, int count, Datatype type) {
    return start(call(WRITE, INDIVIDUAL, 0, buf, count, type));
  }

  /** Works like {@link #iWriteAll(Object, int, Datatype)}. */
  public Request iWriteAll(@Nullable Buffer buf, int count, Datatype type) {
    return iWriteAll((Object) buf, count, type);
  }

  /** Begins a {@link #writeAll}. It is collective. */
  public void writeAllBegin(@Nullable Object buf, int count, Datatype type) {
    begin(call(WRITE, INDIVIDUAL, 0, buf, count, type));
  }

  /** Ends a {@link #writeAllBegin}. */
  public Status writeAllEnd(@Nullable Object buf) {
    return end(WRITE, INDIVIDUAL);
  }

  /**
   * Moves this rank's pointer. {@code whence} is {@link MPI#SEEK_SET}, {@code SEEK_CUR} or {@code
   * SEEK_END}.
   */
  public void seek(long offset, int whence) {
    errhandler.run(() -> core().accesses().seek(offset, whence(whence)));
  }

  /** Returns this rank's pointer. */
  public long getPosition() {
    return errhandler.get(() -> core().accesses().position());
  }

  /** Returns the byte of the file at which an offset of the view lies. */
  public long getByteOffset(long offset) {
    return errhandler.get(() -> core().accesses().byteOffset(offset));
  }

  // ---- Access at the shared file pointer --------------------------------------------------------

  /** Reads at the shared pointer, and advances it. */
  public Status readShared(@Nullable Object buf, int count, Datatype type) {
    return independent(call(READ, SHARED, 0, buf, count, type));
  }

  /** Works like {@link #readShared}, but the ranks read in order of rank. It is collective. */
  public Status readOrdered(@Nullable Object buf, int count, Datatype type) {
    return collective(call(READ, SHARED, 0, buf, count, type));
  }

  /** Starts a {@link #readShared}. */
  public Request iReadShared(@Nullable Object buf, int count, Datatype type) {
    return start(call(READ, SHARED, 0, buf, count, type));
  }

  /** Works like {@link #iReadShared(Object, int, Datatype)}. */
  public Request iReadShared(@Nullable Buffer buf, int count, Datatype type) {
    return iReadShared((Object) buf, count, type);
  }

  /** Begins a {@link #readOrdered}. It is collective. */
  public void readOrderedBegin(@Nullable Object buf, int count, Datatype type) {
    begin(call(READ, SHARED, 0, buf, count, type));
  }

  /** Ends a {@link #readOrderedBegin}. */
  public Status readOrderedEnd(@Nullable Object buf) {
    return end(READ, SHARED);
  }

  /** Writes at the shared pointer, and advances it. */
  public Status writeShared(@Nullable Object buf, int count, Datatype type) {
    return independent(call(WRITE, SHARED, 0, buf, count, type));
  }

  /** Works like {@link #writeShared}, but the ranks write in order of rank. It is collective. */
  public Status writeOrdered(@Nullable Object buf, int count, Datatype type) {
    return collective(call(WRITE, SHARED, 0, buf, count, type));
  }

  /** Starts a {@link #writeShared}. */
  public Request iWriteShared(@Nullable Object buf, int count, Datatype type) {
    return start(call(WRITE, SHARED, 0, buf, count, type));
  }

  /** Works like {@link #iWriteShared(Object, int, Datatype)}. */
  public Request iWriteShared(@Nullable Buffer buf, int count, Datatype type) {
    return iWriteShared((Object) buf, count, type);
  }

  /** Begins a {@link #writeOrdered}. It is collective. */
  public void writeOrderedBegin(@Nullable Object buf, int count, Datatype type) {
    begin(call(WRITE, SHARED, 0, buf, count, type));
  }

  /** Ends a {@link #writeOrderedBegin}. */
  public Status writeOrderedEnd(@Nullable Object buf) {
    return end(WRITE, SHARED);
  }

  /** Works like {@link #seek}, for the shared pointer. It is collective. */
  public void seekShared(long offset, int whence) {
    errhandler.run(() -> core().accesses().seekShared(offset, () -> whence(whence)));
  }

  /** Returns the shared pointer. */
  public long getPositionShared() {
    return errhandler.get(() -> core().accesses().sharedPosition());
  }

  // ---- Consistency ------------------------------------------------------------------------------

  /**
   * Sets whether overlapping accesses are atomic, so that no rank sees a part of another's. It is
   * collective.
   */
  public void setAtomicity(boolean atomicity) {
    errhandler.run(() -> core().setAtomicity(atomicity));
  }

  /** Returns whether accesses are atomic. The default is false. */
  public boolean getAtomicity() {
    return errhandler.get(() -> core().accesses().isAtomic());
  }

  /** Stores what every rank has written, and lets every rank see it. It is collective. */
  public void sync() {
    errhandler.run(() -> core().sync());
  }

  // ---- Error handling ---------------------------------------------------------------------------

  /** Sets the file's error handler. By default, a call that fails throws. */
  public void setErrhandler(Errhandler errhandler) {
    this.errhandler.run(this::core);
    this.errhandler = this.errhandler.get(() -> Errhandler.checked(errhandler));
  }

  /** Returns the file's error handler. */
  public Errhandler getErrhandler() {
    return errhandler;
  }

  /** Passes an error code of the program's own to the error handler. */
  public void callErrhandler(int errorCode) {
    errhandler.call(errorCode);
  }

  // ---- Translation of arguments -----------------------------------------------------------------

  private OpenFile core() {
    ThisRank.core();
    OpenFile current = open;
    if (current == null) {
      throw new CallException(ErrorClass.FILE, "the file is closed");
    }
    return current;
  }

  private static Whence whence(int whence) {
    return switch (whence) {
      case MPI.SEEK_SET -> Whence.SET;
      case MPI.SEEK_CUR -> Whence.CURRENT;
      case MPI.SEEK_END -> Whence.END;
      default ->
          throw new CallException(
              ErrorClass.ARG, "whence " + whence + " is not SEEK_SET, SEEK_CUR or SEEK_END");
    };
  }

  private static AccessArguments call(
      boolean writes,
      AccessArguments.Pointer pointer,
      long offset,
      @Nullable Object buf,
      int count,
      Datatype type) {
    return new AccessArguments(
        writes, pointer, offset, () -> Buffers.of(buf), count, () -> Datatype.core(type));
  }

  private Status independent(AccessArguments call) {
    return errhandler.get(() -> moved(core().accesses().independent(call)));
  }

  private Status collective(AccessArguments call) {
    return errhandler.get(() -> moved(core().accesses().collective(call)));
  }

  private Request start(AccessArguments call) {
    return errhandler.get(() -> new Request(core().accesses().start(call), errhandler));
  }

  private void begin(AccessArguments call) {
    errhandler.run(() -> core().accesses().begin(call));
  }

  private Status end(boolean writes, AccessArguments.Pointer pointer) {
    return errhandler.get(() -> moved(core().accesses().end(writes, pointer)));
  }

  private static Status moved(long bytes) {
    return new Status(MPI.ANY_SOURCE, MPI.ANY_TAG, bytes);
  }
}
