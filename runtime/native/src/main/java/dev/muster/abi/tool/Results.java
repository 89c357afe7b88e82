package dev.muster.abi.tool;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.abi.info.Info;
import dev.muster.tool.Enumeration;
import java.util.List;
import java.util.Map;

/**
 * Writes the results of the tool interface's queries. A tool may pass a null pointer for any of
 * them.
 */
final class Results {
  /** An enumeration's handle is its place here, from 1. */
  static final List<Enumeration> ENUMERATIONS = List.of(Enumeration.values());

  private Results() {}

  static void set(IntegerPointer result, long value) {
    if (result.address() != 0) {
      result.set(value);
    }
  }

  static void set(IntegerPointer result, boolean value) {
    set(result, value ? 1 : 0);
  }

  static void set(IntegerPointer result, Enumeration enumeration) {
    set(result, ENUMERATIONS.indexOf(enumeration) + 1);
  }

  /** The length counts the terminator. With no buffer or no room, it becomes the length needed. */
  static void set(StringPointer buffer, IntegerPointer length, String text) {
    if (length.address() != 0) {
      int room = buffer.address() == 0 ? 0 : length.getInt(0);
      length.set(1L + (room > 0 ? buffer.write(text, room) : StringPointer.length(text)));
    }
  }

  /** Muster takes no hints here, so every info that it returns is new and empty. */
  static void setInfo(IntegerPointer result) {
    if (result.address() != 0) {
      result.set(Info.HANDLES.export(Info.of(Map.of())));
    }
  }
}
