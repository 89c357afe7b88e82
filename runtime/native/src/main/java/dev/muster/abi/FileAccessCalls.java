package dev.muster.abi;

import dev.muster.engine.operation.Operation;
import dev.muster.io.AccessArguments;
import dev.muster.io.AccessArguments.Pointer;

/** Reads and writes: at an offset, or else at one of the file's pointers. */
final class FileAccessCalls {
  static final boolean READ = false;
  static final boolean WRITE = true;
  static final Pointer AT = Pointer.EXPLICIT;
  static final Pointer OWN = Pointer.INDIVIDUAL;
  static final Pointer SHARED = Pointer.SHARED;

  private FileAccessCalls() {}

  static void independent(
      boolean writes, File file, long offset, long buf, long count, int type, Status status) {
    status.moved(file.core().accesses().independent(call(writes, AT, offset, buf, count, type)));
  }

  static void independent(
      boolean writes, Pointer pointer, File file, long buf, long count, int type, Status status) {
    status.moved(file.core().accesses().independent(call(writes, pointer, 0, buf, count, type)));
  }

  static void collective(
      boolean writes, File file, long offset, long buf, long count, int type, Status status) {
    status.moved(file.core().accesses().collective(call(writes, AT, offset, buf, count, type)));
  }

  static void collective(
      boolean writes, Pointer pointer, File file, long buf, long count, int type, Status status) {
    status.moved(file.core().accesses().collective(call(writes, pointer, 0, buf, count, type)));
  }

  static Operation start(boolean writes, File file, long offset, long buf, long count, int type) {
    return file.core().accesses().start(call(writes, AT, offset, buf, count, type));
  }

  static Operation start(
      boolean writes, Pointer pointer, File file, long buf, long count, int type) {
    return file.core().accesses().start(call(writes, pointer, 0, buf, count, type));
  }

  static void begin(boolean writes, File file, long offset, long buf, long count, int type) {
    file.core().accesses().begin(call(writes, AT, offset, buf, count, type));
  }

  static void begin(boolean writes, Pointer pointer, File file, long buf, long count, int type) {
    file.core().accesses().begin(call(writes, pointer, 0, buf, count, type));
  }

  static void end(boolean writes, Pointer pointer, File file, Status status) {
    status.moved(file.core().accesses().end(writes, pointer));
  }

  private static AccessArguments call(
      boolean writes, Pointer pointer, long offset, long buf, long count, int type) {
    return new AccessArguments(
        writes, pointer, offset, () -> Buffers.at(buf), count, () -> Datatype.core(type));
  }
}
