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
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file from its opening to its closing. All that changes it here is collective. */
public final class OpenFile {
  /**
   * The displacement that stands for the shared pointer's place, with {@link
   * AccessMode#SEQUENTIAL}.
   */
  public static final int DISPLACEMENT_CURRENT = -54278278;

  private final CollectiveSteps ranks;
  private final FileStorage disk;
  private final AccessMode mode;
  private final DataAccess accesses;

  private OpenFile(
      Rank rank, CollectiveSteps ranks, FileStorage disk, AccessMode mode, long start) {
    this.ranks = ranks;
    this.disk = disk;
    this.mode = mode;
    this.accesses = new DataAccess(rank, ranks, disk, mode, start);
  }

  /** Rank 0 opens it first, so that it alone creates it. */
  public static OpenFile open(
      Rank rank, Communicator comm, @Nullable String name, AccessMode mode) {
    if (comm.isInter()) {
      throw new CallException(ErrorClass.COMM, "an intercommunicator cannot open a file");
    }
    CollectiveSteps ranks =
        new CollectiveSteps(CommunicatorConstructors.dup(comm), rank.processorName());
    Path path =
        ranks.get(
            () -> {
              mode.check();
              return FileStorage.path(name);
            });
    ranks.same("amode", mode.bits());
    List<FileStorage> opened = new ArrayList<>(1);
    try {
      long start =
          ranks.fromFirst(
              () -> {
                opened.add(new FileStorage(path, mode, true));
                return mode.has(AccessMode.APPEND) ? opened.getFirst().size() : 0;
              });
      ranks.run(
          () -> {
            if (opened.isEmpty()) {
              opened.add(follow(path, mode));
            }
          });
      return new OpenFile(rank, ranks, opened.getFirst(), mode, start);
    } catch (CallException e) {
      opened.forEach(FileStorage::close);
      ranks.comm().disconnectRemoteJobs();
      throw e;
    }
  }

  private static FileStorage follow(Path path, AccessMode mode) {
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

  /** Not collective. */
  public static void delete(@Nullable String name) {
    FileStorage.delete(FileStorage.path(name));
  }

  public DataAccess accesses() {
    return accesses;
  }

  public ProcessGroup group() {
    return ranks.comm().group();
  }

  public AccessMode mode() {
    return mode;
  }

  public long size() {
    return disk.size();
  }

  public void resize(long size) {
    changeSize(size, disk::resize);
  }

  public void preallocate(long size) {
    changeSize(size, disk::allocate);
  }

  private void changeSize(long size, LongConsumer change) {
    ranks.run(
        () -> {
          mode.require(true);
          mode.requireRandomAccess();
          if (size < 0 || size > FileView.MAX_OFFSET) {
            throw new CallException(ErrorClass.ARG, "size " + size + " is not 0 to 2^62");
          }
          accesses.settle();
          disk.revalidate();
        });
    ranks.same("size", size);
    ranks.onFirst(
        () -> {
          disk.revalidate();
          change.accept(size);
          disk.revalidate();
        });
    ranks.run(disk::revalidate);
  }

  /** Returns the view's displacement. The types are asked for as {@link AccessArguments}'s are. */
  public long setView(
      long displacement, Supplier<Type> etype, Supplier<Type> filetype, @Nullable String datarep) {
    boolean sequential = mode.has(AccessMode.SEQUENTIAL);
    ranks.run(
        () -> {
          accesses.settle();
          if (sequential != (displacement == DISPLACEMENT_CURRENT)) {
            throw new CallException(
                ErrorClass.ARG,
                "disp must be DISPLACEMENT_CURRENT with MODE_SEQUENTIAL, and only then");
          }
        });
    long start = sequential ? accesses.sharedByteOffset() : displacement;
    FileView view = ranks.get(() -> FileView.of(start, etype.get(), filetype.get(), datarep, mode));
    ranks.same("the etype's size", view.etypeBytes());
    ranks.same("the kind of datarep", List.of(Datarep.values()).indexOf(view.datarep()));
    accesses.setView(view);
    return start;
  }

  public void setAtomicity(boolean atomic) {
    accesses.settle();
    ranks.same("the flag", atomic ? 1 : 0);
    accesses.setAtomic(atomic);
  }

  /** Stores what every rank has written, and lets every rank see it. */
  public void sync() {
    ranks.run(this::store);
    ranks.run(disk::revalidate);
  }

  /** The file is closed even if this fails. */
  public void close() {
    try {
      ranks.run(
          () -> {
            try {
              store();
            } finally {
              disk.close();
            }
          });
    } finally {
      accesses.close();
    }
    if (mode.has(AccessMode.DELETE_ON_CLOSE)) {
      ranks.onFirst(() -> FileStorage.delete(disk.path()));
    }
    ranks.comm().disconnectRemoteJobs();
  }

  private void store() {
    accesses.settle();
    disk.force();
  }
}
