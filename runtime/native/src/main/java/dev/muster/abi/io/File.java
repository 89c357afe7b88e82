package dev.muster.abi.io;

import static dev.muster.abi.constant.Constants.MPI_BYTE;
import static dev.muster.abi.constant.Constants.MPI_ERRORS_RETURN;
import static dev.muster.abi.constant.Constants.MPI_FILE_NULL;

import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.errhandler.Errhandler;
import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.abi.info.Info;
import dev.muster.abi.process.ThisRank;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.io.OpenFile;

/** An {@code MPI_File}. */
public final class File extends OpaqueObject implements ObjectWithErrhandler {
  public static final HandleTable<File> HANDLES =
      new HandleTable<>("file", ErrorClass.FILE, MPI_FILE_NULL, _ -> null);

  /** MPI_FILE_NULL. Its error handler gets the errors of opening, and each new file inherits it. */
  public static final ObjectWithErrhandler NULL = new NullFile();

  /** The arguments of the last MPI_File_set_view. */
  record View(long displacement, Datatype etype, Datatype filetype, String datarep) {}

  private final OpenFile core;
  final String memoryKinds;
  private volatile Errhandler errhandler = NULL.errhandler();
  volatile View view =
      new View(0, Datatype.HANDLES.get(MPI_BYTE), Datatype.HANDLES.get(MPI_BYTE), "native");

  File(OpenFile core, Info info, String memoryKinds) {
    this.memoryKinds = memoryKinds;
    this.core = core;
    core.addHints(info.hints());
  }

  /** Returns the file of a handle, or MPI_FILE_NULL if the handle is invalid. */
  public static ObjectWithErrhandler forErrors(int handle) {
    File file = HANDLES.find(handle);
    return file == null ? NULL : file;
  }

  OpenFile core() {
    ThisRank.checkActive();
    return core;
  }

  @Override
  public Errhandler errhandler() {
    return errhandler;
  }

  @Override
  public void setErrhandler(Errhandler errhandler) {
    this.errhandler = errhandler;
  }

  @Override
  public void whileRetained(Runnable callback) {
    HANDLES.whileRetained(this, callback);
  }

  private static final class NullFile implements ObjectWithErrhandler {
    private volatile Errhandler errhandler = Errhandler.HANDLES.get(MPI_ERRORS_RETURN);

    @Override
    public Errhandler errhandler() {
      return errhandler;
    }

    @Override
    public void setErrhandler(Errhandler errhandler) {
      this.errhandler = errhandler;
    }

    @Override
    public int handle() {
      return MPI_FILE_NULL;
    }

    @Override
    public void whileRetained(Runnable callback) {
      callback.run();
    }
  }
}
