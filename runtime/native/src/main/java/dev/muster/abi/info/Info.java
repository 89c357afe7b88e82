package dev.muster.abi.info;

import static dev.muster.abi.constant.Constants.MPI_INFO_ENV;
import static dev.muster.abi.constant.Constants.MPI_INFO_NULL;
import static dev.muster.abi.constant.Constants.MPI_MAX_INFO_KEY;
import static dev.muster.abi.constant.Constants.MPI_MAX_INFO_VAL;

import dev.muster.abi.handle.HandleTable;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.abi.process.ThisRank;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.info.InfoLimits;
import dev.muster.info.InfoObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Info}. */
public final class Info extends OpaqueObject {
  private static final InfoLimits LIMITS =
      new InfoLimits(MPI_MAX_INFO_KEY, 0, MPI_MAX_INFO_VAL, /* inBytes= */ true);

  public static final HandleTable<Info> HANDLES =
      new HandleTable<>("info", ErrorClass.INFO, MPI_INFO_NULL, Info::predefined);

  /** It is null in MPI_INFO_NULL, which a call that takes hints accepts. */
  private final @Nullable InfoObject core;

  private Info(@Nullable InfoObject core) {
    this.core = core;
  }

  private static @Nullable Info predefined(int handle) {
    return switch (handle) {
      case MPI_INFO_NULL -> new Info(null);
      case MPI_INFO_ENV -> new Info(InfoObject.environment(LIMITS, ThisRank.WORLD_MODEL));
      default -> null;
    };
  }

  public static Info of(Map<String, String> entries) {
    return new Info(new InfoObject(LIMITS, entries));
  }

  /** Returns a copy of the entries. MPI_INFO_NULL has none. */
  public Map<String, String> hints() {
    return core == null ? Map.of() : core.toMap();
  }

  /** Sets a key that a call gives back in its info, unless the info is a predefined one. */
  public void report(String key, String value) {
    if (!isPredefined()) {
      core().set(key, value);
    }
  }

  /** Returns the core's object, for a call on the info itself. It fails for MPI_INFO_NULL. */
  InfoObject core() {
    if (core == null) {
      throw new CallException(ErrorClass.INFO, "the info is null");
    }
    return core;
  }
}
