package dev.muster.io;

import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.ProcessGroup;
import dev.muster.io.storage.AccessMode;
import dev.muster.io.storage.FileStorage;
import dev.muster.rank.Rank;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open file. Every call of this class that changes the file is collective. */
public final class OpenFile {
  /**
   * The displacement that stands for the shared pointer's place, with {@link
   * AccessMode#SEQUENTIAL}.
   */
  public static final int DISPLACEMENT_CURRENT = -54278278;

  private final CollectiveSteps steps;
  private final FileStorage storage;
  private final AccessMode mode;
  private final FileConventions conventions;
  private final DataAccess accesses;

  private OpenFile(
      Rank rank,
      CollectiveSteps steps,
      FileStorage storage,
      AccessMode mode,
      FileConventions conventions,
      long start) {
    this.steps = steps;
    this.storage = storage;
    this.mode = mode;
    this.conventions = conventions;
    this.accesses = new DataAccess(rank, steps, storage, mode, conventions, start);
  }

  /** Opens a file for the Java binding. */
  public static OpenFile open(
      Rank rank, Communicator comm, @Nullable String name, AccessMode mode) {
    return open(rank, comm, () -> FileStorage.path(name), mode, FileConventions.OPEN_MPI);
  }

  /**
   * Rank 0 opens it first, so that it alone creates it. The name is resolved during the call, so
   * that every rank learns if one is wrong.
   */
  public static OpenFile open(
      Rank rank,
      Communicator comm,
      Supplier<Path> name,
      AccessMode mode,
      FileConventions conventions) {
    if (comm.isInter()) {
      throw new CallException(ErrorClass.COMM, "an intercommunicator cannot open a file");
    }
    CollectiveSteps steps =
        new CollectiveSteps(CommunicatorConstructors.dup(comm), rank.processorName());
    Path path =
        steps.get(
            () -> {
              mode.check();
              return name.get();
            });
    steps.requireSame("amode", mode.bits(), ErrorClass.NOT_SAME);
    List<FileStorage> opened = new ArrayList<>(1);
    try {
      long start =
          steps.fromRankZero(
              () -> {
                opened.add(new FileStorage(path, mode, true));
                return mode.has(AccessMode.APPEND) ? opened.getFirst().size() : 0;
              });
      steps.run(
          () -> {
            if (opened.isEmpty()) {
              opened.add(openExisting(path, mode));
            }
          });
      return new OpenFile(rank, steps, opened.getFirst(), mode, conventions, start);
    } catch (CallException e) {
      opened.forEach(FileStorage::close);
      steps.comm().disconnectRemoteJobs();
      throw e;
    }
  }

  private static FileStorage openExisting(Path path, AccessMode mode) {
    try {
      return new FileStorage(path, mode, false);
    } catch (CallException e) {
      throw e.errorClass() != ErrorClass.NO_SUCH_FILE
          ? e
          : new CallException(
              e.errorClass(),
              e.getMessage()
                  + ". Rank 0 has it open: put it on a file system that all hosts share");
    }
  }

  /** Deletes a file. This call is not collective. */
  public static void delete(@Nullable String name) {
    FileStorage.delete(FileStorage.path(name));
  }

  public DataAccess accesses() {
    return accesses;
  }

  public ProcessGroup group() {
    return steps.comm().group();
  }

  public AccessMode mode() {
    return mode;
  }

  /** Adds hints, and replaces the values of those that are there already. */
  public void addHints(Map<String, String> hints) {
    accesses.addHints(hints);
  }

  /** The hints that have an effect, with the values in use, and all others that were given. */
  public Map<String, String> hints() {
    return accesses.hints().toMap();
  }

  public long size() {
    return storage.size();
  }

  public void resize(long size) {
    changeSize(size, storage::resize);
  }

  public void preallocate(long size) {
    changeSize(size, storage::allocate);
  }

  private void changeSize(long size, LongConsumer change) {
    steps.run(
        () -> {
          mode.require(true);
          mode.requireRandomAccess();
          if (size < 0 || size > FileView.MAX_OFFSET) {
            throw new CallException(ErrorClass.ARG, "size " + size + " is not 0 to 2^62");
          }
          accesses.awaitNonblocking();
          storage.revalidate();
        });
    steps.requireSame("size", size, conventions.notSame);
    steps.onRankZero(
        () -> {
          storage.revalidate();
          change.accept(size);
          storage.revalidate();
        });
    steps.run(storage::revalidate);
  }

  /**
   * Returns the view's displacement. The types are resolved during the call, as in {@link
   * AccessArguments}.
   */
  public long setView(
      long displacement,
      Supplier<Type> etype,
      Supplier<Type> filetype,
      @Nullable String datarep,
      DatarepRegistry datareps) {
    boolean sequential = mode.has(AccessMode.SEQUENTIAL);
    steps.run(
        () -> {
          accesses.awaitNonblocking();
          if (sequential != (displacement == DISPLACEMENT_CURRENT)) {
            throw new CallException(
                ErrorClass.ARG,
                "disp must be DISPLACEMENT_CURRENT with MODE_SEQUENTIAL, and only then");
          }
        });
    long start = sequential ? accesses.sharedByteOffset() : displacement;
    ViewChecks checks = new ViewChecks(mode, conventions);
    FileView view =
        steps.get(() -> checks.view(start, etype.get(), filetype.get(), datareps.get(datarep)));
    if (conventions == FileConventions.OPEN_MPI) {
      // With MPICH a rank that moves no data may give any etype, and programs do.
      steps.requireSame("the etype's size", view.etypeBytes(), ErrorClass.NOT_SAME);
    }
    steps.requireSame(
        "the datarep's hash code", view.datarep().name().hashCode(), ErrorClass.NOT_SAME);
    accesses.setView(view);
    return start;
  }

  public void setAtomicity(boolean atomic) {
    accesses.awaitNonblocking();
    steps.requireSame("the flag", atomic ? 1 : 0, conventions.notSame);
    accesses.setAtomic(atomic);
  }

  /** Stores what every rank has written, and lets every rank see it. */
  public void sync() {
    steps.run(this::flushToStorage);
    steps.run(storage::revalidate);
  }

  /** The file is closed even if this fails. */
  public void close() {
    try {
      steps.run(
          () -> {
            try {
              flushToStorage();
            } finally {
              storage.close();
            }
          });
    } finally {
      accesses.close();
    }
    if (mode.has(AccessMode.DELETE_ON_CLOSE)) {
      steps.onRankZero(() -> FileStorage.delete(storage.path()));
    }
    steps.comm().disconnectRemoteJobs();
  }

  private void flushToStorage() {
    accesses.awaitNonblocking();
    storage.force();
  }
}
