package dev.muster.abi.rma;

import static dev.muster.abi.constant.Constants.MPI_WIN_BASE;
import static dev.muster.abi.constant.Constants.MPI_WIN_CREATE_FLAVOR;
import static dev.muster.abi.constant.Constants.MPI_WIN_DISP_UNIT;
import static dev.muster.abi.constant.Constants.MPI_WIN_MODEL;
import static dev.muster.abi.constant.Constants.MPI_WIN_NULL;
import static dev.muster.abi.constant.Constants.MPI_WIN_SIZE;
import static dev.muster.abi.constant.Constants.MPI_WIN_UNIFIED;

import dev.muster.abi.attribute.ObjectKinds;
import dev.muster.abi.attribute.ObjectWithAttributes;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.errhandler.Errhandler;
import dev.muster.abi.errhandler.ObjectWithErrhandler;
import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.info.Info;
import dev.muster.abi.info.ObjectWithHints;
import dev.muster.abi.process.ThisRank;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.info.Hints;
import dev.muster.info.WindowHints;
import dev.muster.rma.Window;
import java.util.Map;
import java.util.OptionalLong;

/** An {@code MPI_Win}. */
public final class Win extends ObjectWithAttributes
    implements ObjectWithErrhandler, ObjectWithHints {
  public static final HandleTable<Win> HANDLES =
      new HandleTable<>("window", ErrorClass.WIN, MPI_WIN_NULL, _ -> null);

  private final Window core;
  private final int flavor;
  private final long base;
  private final String memoryKinds;
  private final Hints hints = new Hints();
  private volatile Errhandler errhandler = Errhandler.FATAL;
  private volatile boolean errhandlerWasSet;

  Win(Window core, int flavor, long base, Info info, Comm comm) {
    super(ObjectKinds.WIN, "");
    this.core = core;
    this.flavor = flavor;
    this.base = base;
    this.memoryKinds = comm.memoryKinds();
    hints.add(info.hints());
  }

  /** Returns the window of a handle, or {@link Comm#forErrors()} if the handle is invalid. */
  public static ObjectWithErrhandler forErrors(int handle) {
    Win win = HANDLES.find(handle);
    return win == null ? Comm.forErrors() : win;
  }

  Window core() {
    ThisRank.checkActive();
    return core;
  }

  public void free() {
    deleteAttributes();
    core().free();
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
  public ObjectWithErrhandler errorTarget() {
    return errhandlerWasSet ? this : Comm.forErrors();
  }

  @Override
  public void whileRetained(Runnable callback) {
    HANDLES.whileRetained(this, callback);
  }

  @Override
  public Hints hints() {
    return hints;
  }

  Map<String, String> hintsInUse() {
    return WindowHints.inUse(hints.toMap(), memoryKinds);
  }

  @Override
  protected OptionalLong predefinedAttribute(int keyval) {
    return switch (keyval) {
      case MPI_WIN_BASE -> OptionalLong.of(base);
      case MPI_WIN_SIZE -> OptionalLong.of(core.bytes());
      case MPI_WIN_DISP_UNIT -> OptionalLong.of(core.unit());
      case MPI_WIN_CREATE_FLAVOR -> OptionalLong.of(flavor);
      case MPI_WIN_MODEL -> OptionalLong.of(MPI_WIN_UNIFIED);
      default -> OptionalLong.empty();
    };
  }
}
