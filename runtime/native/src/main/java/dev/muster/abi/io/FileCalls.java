package dev.muster.abi.io;

import static dev.muster.abi.constant.Constants.MPI_FILE_NULL;
import static dev.muster.abi.constant.Constants.MPI_MAX_DATAREP_STRING;
import static dev.muster.abi.constant.Constants.MPI_SEEK_CUR;
import static dev.muster.abi.constant.Constants.MPI_SEEK_END;
import static dev.muster.abi.constant.Constants.MPI_SEEK_SET;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.datatype.TypeConstructorCalls;
import dev.muster.abi.errhandler.Errhandler;
import dev.muster.abi.errhandler.ErrorCalls;
import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.group.Group;
import dev.muster.abi.info.Info;
import dev.muster.abi.process.ThisRank;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.io.DataAccess.Whence;
import dev.muster.io.FileConventions;
import dev.muster.io.OpenFile;
import dev.muster.io.storage.AccessMode;
import dev.muster.io.storage.FileStorage;
import dev.muster.settings.MemoryKinds;
import java.util.LinkedHashMap;
import java.util.Map;

/** The calls on files, other than those that read and write. */
public final class FileCalls {
  private FileCalls() {}

  /** The ABI and the core use the same bits for an access mode. */
  public static File fileOpen(Comm comm, String name, int mode, Info info) {
    return new File(
        OpenFile.open(
            ThisRank.core(),
            comm.core(),
            () -> FileNames.path(name),
            new AccessMode(mode),
            FileConventions.MPICH),
        info,
        comm.memoryKinds());
  }

  public static void fileClose(IntegerPointer handle) {
    File file = File.HANDLES.getToFree(handle);
    try {
      file.core().close();
    } finally {
      File.HANDLES.release(file, handle, 0);
    }
  }

  public static void fileDelete(String name) {
    FileStorage.delete(FileNames.path(name));
  }

  public static void fileSetSize(File file, long size) {
    file.core().resize(size);
  }

  public static void filePreallocate(File file, long size) {
    file.core().preallocate(size);
  }

  public static long fileGetSize(File file) {
    return file.core().size();
  }

  public static Group fileGetGroup(File file) {
    return Group.of(file.core().group());
  }

  public static int fileGetAmode(File file) {
    return file.core().mode().bits();
  }

  public static void fileSetView(
      File file, long displacement, int etype, int filetype, String datarep, Info info) {
    long start =
        file.core()
            .setView(
                displacement,
                () -> Datatype.HANDLES.get(etype).identified(),
                () -> Datatype.HANDLES.get(filetype).identified(),
                datarep,
                DatarepCalls.REGISTRY);
    file.view =
        new File.View(start, Datatype.HANDLES.get(etype), Datatype.HANDLES.get(filetype), datarep);
    fileSetInfo(file, info);
  }

  public static void fileGetView(
      File file,
      IntegerPointer displacement,
      IntegerPointer etype,
      IntegerPointer filetype,
      StringPointer datarep) {
    File.View view = file.view;
    displacement.set(view.displacement());
    etype.set(Datatype.HANDLES.export(ownCopy(view.etype())));
    filetype.set(Datatype.HANDLES.export(ownCopy(view.filetype())));
    datarep.write(view.datarep(), MPI_MAX_DATAREP_STRING);
  }

  /** The program frees the derived datatypes that MPI_File_get_view returns. */
  private static Datatype ownCopy(Datatype type) {
    return type.isDerived() ? TypeConstructorCalls.copyOf(type) : type;
  }

  public static void fileSetInfo(File file, Info info) {
    file.core().addHints(info.hints());
  }

  public static Info fileGetInfo(File file) {
    Map<String, String> hints = new LinkedHashMap<>(file.core().hints());
    hints.put(MemoryKinds.KEY, file.memoryKinds);
    return Info.of(hints);
  }

  public static void fileSeek(File file, long offset, int whence) {
    file.core().accesses().seek(offset, whence(whence));
  }

  public static void fileSeekShared(File file, long offset, int whence) {
    file.core().accesses().seekShared(offset, () -> whence(whence));
  }

  public static long fileGetPosition(File file) {
    return file.core().accesses().position();
  }

  public static long fileGetPositionShared(File file) {
    return file.core().accesses().sharedPosition();
  }

  public static long fileGetByteOffset(File file, long offset) {
    return file.core().accesses().byteOffset(offset);
  }

  public static long fileGetTypeExtent(File file, Datatype type) {
    return file.core().accesses().extentInFile(type.identified());
  }

  public static void fileSetAtomicity(File file, boolean atomic) {
    file.core().setAtomicity(atomic);
  }

  public static boolean fileGetAtomicity(File file) {
    return file.core().accesses().isAtomic();
  }

  public static void fileSync(File file) {
    file.core().sync();
  }

  public static void fileSetErrhandler(int file, Errhandler errhandler) {
    ErrorCalls.setOfKind(ErrorCalls.FILE, fileOrNull(file), errhandler);
  }

  public static Errhandler fileGetErrhandler(int file) {
    return ErrorCalls.get(fileOrNull(file));
  }

  public static void fileCallErrhandler(int file, int code) {
    ErrorCalls.call(fileOrNull(file), code);
  }

  private static ObjectWithErrhandler fileOrNull(int file) {
    return file == MPI_FILE_NULL ? File.NULL : File.HANDLES.get(file);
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
