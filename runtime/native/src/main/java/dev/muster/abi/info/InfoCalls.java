package dev.muster.abi.info;

import static dev.muster.abi.constant.Constants.MPI_MAX_INFO_KEY;
import static dev.muster.abi.constant.Constants.MPI_MAX_INFO_VAL;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.StringPointer;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.info.LaunchInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The calls on infos, and on the hints of communicators, windows and files. */
public final class InfoCalls {
  private InfoCalls() {}

  public static Info infoCreate() {
    return Info.of(Map.of());
  }

  public static Info infoCreateEnv(int argc, IntegerPointer argv) {
    List<String> words = new ArrayList<>();
    for (int i = 0; argv.address() != 0 && i < argc; i++) {
      words.add(new StringPointer(argv.get(i), "argv").read());
    }
    return Info.of(LaunchInfo.of(words));
  }

  public static Info infoDup(Info info) {
    return Info.of(info.core().toMap());
  }

  public static void infoFree(IntegerPointer info) {
    Info.HANDLES.free(info);
  }

  public static void infoSet(Info info, String key, String value) {
    info.core().set(key, value);
  }

  public static void infoDelete(Info info, String key) {
    info.core().delete(key);
  }

  public static boolean infoGet(Info info, String key, int length, StringPointer to) {
    if (length < 0) {
      throw new CallException(ErrorClass.ARG, "valuelen " + length + " is negative");
    }
    String value = info.core().get(key);
    if (value != null) {
      to.write(value, Math.min(length, MPI_MAX_INFO_VAL) + 1L);
    }
    return value != null;
  }

  public static boolean infoGetString(
      Info info, String key, IntegerPointer buflen, StringPointer to) {
    String value = info.core().get(key);
    if (value != null) {
      if (buflen.get(0) > 0) {
        to.write(value, buflen.get(0));
      }
      buflen.set(StringPointer.length(value) + 1L);
    }
    return value != null;
  }

  public static boolean infoGetValuelen(Info info, String key, IntegerPointer length) {
    String value = info.core().get(key);
    if (value != null) {
      length.set(StringPointer.length(value));
    }
    return value != null;
  }

  public static int infoGetNkeys(Info info) {
    return info.core().size();
  }

  public static void infoGetNthkey(Info info, int index, StringPointer key) {
    key.write(info.core().key(index), MPI_MAX_INFO_KEY);
  }

  public static void setInfo(ObjectWithHints object, Info info) {
    object.hints().add(info.hints());
  }
}
