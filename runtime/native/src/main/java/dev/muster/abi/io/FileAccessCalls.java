package dev.muster.abi.io;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.request.StatusPointer;
import dev.muster.engine.operation.Operation;
import dev.muster.io.AccessArguments;
import dev.muster.io.AccessArguments.Pointer;

/** The calls that read and write files, at an explicit offset or at one of the file pointers. */
public final class FileAccessCalls {
  public static final boolean READ = false;
  public static final boolean WRITE = true;
  public static final Pointer EXPLICIT = Pointer.EXPLICIT;
  public static final Pointer INDIVIDUAL = Pointer.INDIVIDUAL;
  public static final Pointer SHARED = Pointer.SHARED;

  private FileAccessCalls() {}

  public static void independent(
      boolean writes,
      File file,
      long offset,
      long buf,
      long count,
      int type,
      StatusPointer status) {
    status.setTransferred(
        file.core().accesses().independent(arguments(writes, EXPLICIT, offset, buf, count, type)));
  }

  public static void independent(
      boolean writes,
      Pointer pointer,
      File file,
      long buf,
      long count,
      int type,
      StatusPointer status) {
    status.setTransferred(
        file.core().accesses().independent(arguments(writes, pointer, 0, buf, count, type)));
  }

  public static void collective(
      boolean writes,
      File file,
      long offset,
      long buf,
      long count,
      int type,
      StatusPointer status) {
    status.setTransferred(
        file.core().accesses().collective(arguments(writes, EXPLICIT, offset, buf, count, type)));
  }

  public static void collective(
      boolean writes,
      Pointer pointer,
      File file,
      long buf,
      long count,
      int type,
      StatusPointer status) {
    status.setTransferred(
        file.core().accesses().collective(arguments(writes, pointer, 0, buf, count, type)));
  }

  public static Operation start(
      boolean writes, File file, long offset, long buf, long count, int type) {
    return file.core().accesses().start(arguments(writes, EXPLICIT, offset, buf, count, type));
  }

  public static Operation start(
      boolean writes, Pointer pointer, File file, long buf, long count, int type) {
    return file.core().accesses().start(arguments(writes, pointer, 0, buf, count, type));
  }

  public static void begin(boolean writes, File file, long offset, long buf, long count, int type) {
    file.core().accesses().begin(arguments(writes, EXPLICIT, offset, buf, count, type));
  }

  public static void begin(
      boolean writes, Pointer pointer, File file, long buf, long count, int type) {
    file.core().accesses().begin(arguments(writes, pointer, 0, buf, count, type));
  }

  public static void end(boolean writes, Pointer pointer, File file, StatusPointer status) {
    status.setTransferred(file.core().accesses().end(writes, pointer));
  }

  private static AccessArguments arguments(
      boolean writes, Pointer pointer, long offset, long buf, long count, int type) {
    return new AccessArguments(
        writes,
        pointer,
        offset,
        () -> Buffers.at(buf),
        count,
        () -> Datatype.HANDLES.get(type).identified());
  }
}
