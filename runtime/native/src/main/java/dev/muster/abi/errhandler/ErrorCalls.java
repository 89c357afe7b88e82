package dev.muster.abi.errhandler;

import static dev.muster.abi.constant.Constants.MPI_MAX_ERROR_STRING;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.Pointers;
import dev.muster.abi.argument.StringPointer;

/** The calls on error codes and error handlers. */
public final class ErrorCalls {
  public static final Errhandler.Kind COMM = Errhandler.Kind.COMM;
  public static final Errhandler.Kind WIN = Errhandler.Kind.WIN;
  public static final Errhandler.Kind FILE = Errhandler.Kind.FILE;
  public static final Errhandler.Kind SESSION = Errhandler.Kind.SESSION;

  private ErrorCalls() {}

  public static int errorClass(int code) {
    return Errors.CODES.classOf(code);
  }

  public static int errorString(int code, StringPointer string) {
    return string.write(Errors.text(code), MPI_MAX_ERROR_STRING);
  }

  public static int addErrorClass() {
    return Errors.CODES.addClass();
  }

  public static int addErrorCode(int errorClass) {
    return Errors.CODES.addCode(errorClass);
  }

  public static void addErrorString(int code, String text) {
    Errors.CODES.addMessage(code, text);
  }

  public static void removeErrorClass(int errorClass) {
    Errors.CODES.removeClass(errorClass);
  }

  public static void removeErrorCode(int code) {
    Errors.CODES.removeCode(code);
  }

  public static void removeErrorString(int code) {
    Errors.CODES.removeMessage(code);
  }

  public static void errhandlerFree(IntegerPointer errhandler) {
    Errhandler.HANDLES.freeEvenIfPredefined(errhandler);
  }

  public static Errhandler create(Errhandler.Kind kind, long function) {
    return Errhandler.calling(kind, Pointers.checked(function, "the handler's function"));
  }

  /** As in MPICH, a communicator takes a handler of any kind. */
  public static void set(ObjectWithErrhandler object, Errhandler errhandler) {
    object.setErrhandler(errhandler);
  }

  public static void setOfKind(
      Errhandler.Kind kind, ObjectWithErrhandler object, Errhandler errhandler) {
    set(object, errhandler.forKind(kind));
  }

  public static Errhandler get(ObjectWithErrhandler object) {
    return object.errhandler();
  }

  public static void call(ObjectWithErrhandler object, int code) {
    object.errhandler().invoke(object, code);
  }
}
