package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_MAX_DATAREP_STRING;
import static dev.muster.abi.Abi.MPI_SEEK_CUR;
import static dev.muster.abi.Abi.MPI_SEEK_END;
import static dev.muster.abi.Abi.MPI_SEEK_SET;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.io.DataAccess.Whence;
import dev.muster.io.OpenFile;
import dev.muster.io.storage.AccessMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opening and closing files, their views and their pointers. */
final class FileCalls {
  private FileCalls() {}

  /** The core's bits of a mode are the ABI's. */
  static File fileOpen(Comm comm, String name, int mode, Info info) {
    return new File(
        OpenFile.open(Session.rank(), comm.core(), path(name), new AccessMode(mode)), info);
  }

  /**
   * The JVM does not see the program change its directory. And MPICH's programs may name a driver,
   * as in {@code ufs:data}.
   */
  private static String path(String name) {
    String path =
        Text.unchanged(name, ErrorClass.BAD_FILE, "filename")
            .replaceFirst("^(ufs|nfs|lustre|gpfs|xfs):", "");
    try {
      return path.isEmpty() || path.startsWith("/")
          ? path
          : Files.readSymbolicLink(Path.of("/proc/self/cwd")) + "/" + path;
    } catch (IOException e) {
      throw new CallException(
          ErrorClass.BAD_FILE, "the working directory cannot be read: " + e.getMessage());
    }
  }

  static void fileClose(Numbers handle) {
    File file = File.HANDLES.getToFree(handle);
    try {
      file.core().close();
    } finally {
      File.HANDLES.release(file, handle, 0);
    }
  }

  static void fileDelete(String name) {
    OpenFile.delete(path(name));
  }

  static void fileSetSize(File file, long size) {
    file.core().resize(size);
  }

  static void filePreallocate(File file, long size) {
    file.core().preallocate(size);
  }

  static long fileGetSize(File file) {
    return file.core().size();
  }

  static Group fileGetGroup(File file) {
    return Group.of(file.core().group());
  }

  static int fileGetAmode(File file) {
    return file.core().mode().bits();
  }

  static void fileSetView(
      File file, long displacement, int etype, int filetype, String datarep, Info info) {
    long start =
        file.core()
            .setView(
                displacement, () -> Datatype.core(etype), () -> Datatype.core(filetype), datarep);
    file.view =
        new File.View(start, Datatype.HANDLES.get(etype), Datatype.HANDLES.get(filetype), datarep);
    file.addHints(info);
  }

  static void fileGetView(
      File file, Numbers displacement, Numbers etype, Numbers filetype, Text datarep) {
    File.View view = file.view;
    displacement.set(view.displacement());
    etype.set(Datatype.HANDLES.export(view.etype()));
    filetype.set(Datatype.HANDLES.export(view.filetype()));
    datarep.write(view.datarep(), MPI_MAX_DATAREP_STRING);
  }

  static void fileSeek(File file, long offset, int whence) {
    file.core().accesses().seek(offset, whence(whence));
  }

  static void fileSeekShared(File file, long offset, int whence) {
    file.core().accesses().seekShared(offset, () -> whence(whence));
  }

  static long fileGetPosition(File file) {
    return file.core().accesses().position();
  }

  static long fileGetPositionShared(File file) {
    return file.core().accesses().sharedPosition();
  }

  static long fileGetByteOffset(File file, long offset) {
    return file.core().accesses().byteOffset(offset);
  }

  static long fileGetTypeExtent(File file, Datatype type) {
    return file.core().accesses().extentInFile(type.core);
  }

  static void fileSetAtomicity(File file, boolean atomic) {
    file.core().setAtomicity(atomic);
  }

  static boolean fileGetAtomicity(File file) {
    return file.core().accesses().isAtomic();
  }

  static void fileSync(File file) {
    file.core().sync();
  }

  private static Whence whence(int whence) {
    return switch (whence) {
      case MPI_SEEK_SET -> Whence.SET;
      case MPI_SEEK_CUR -> Whence.CURRENT;
      case MPI_SEEK_END -> Whence.END;
      default ->
          throw new CallException(
              ErrorClass.ARG,
              "whence " + whence + " is not MPI_SEEK_SET, MPI_SEEK_CUR or MPI_SEEK_END");
    };
  }
}
