package dev.muster.io;

import dev.muster.datatype.External32;
import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.io.storage.AccessMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a view's values are stored. */
enum Datarep {
  NATIVE,
  EXTERNAL32,

  /** What Muster 0.1.0 wrote as external32. It is only read, to migrate such a file. */
  EXTERNAL32_OF_010;

  private static final String OF_010 = "muster-0.1.0-external32";

  static Datarep of(@Nullable String name, AccessMode mode) {
    return switch (String.valueOf(name).toLowerCase(Locale.ROOT)) {
      case "native", "internal" -> NATIVE;
      case "external32" -> EXTERNAL32;
      case OF_010 -> {
        if (!mode.has(AccessMode.RDONLY)) {
          throw new CallException(
              ErrorClass.UNSUPPORTED_DATAREP,
              "datarep "
                  + OF_010
                  + " is only for reading; open the file with MODE_RDONLY, and write its data to"
                  + " a new file as external32");
        }
        yield EXTERNAL32_OF_010;
      }
      default ->
          throw new CallException(
              ErrorClass.UNSUPPORTED_DATAREP,
              "datarep \"" + name + "\" is not native, internal or external32");
    };
  }

  /** A datatype with the sizes and displacements that it has in the file. */
  Type stored(Type type) {
    return switch (this) {
      case NATIVE -> type;
      case EXTERNAL32 -> External32.of(type);
      case EXTERNAL32_OF_010 -> External32.ofRelease010(type);
    };
  }
}
