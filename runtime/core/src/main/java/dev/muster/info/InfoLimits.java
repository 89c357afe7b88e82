package dev.muster.info;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * How long the keys and values of an info object may be. The standard leaves this open, and each
 * binding has the limits of the MPI that it is compatible with.
 *
 * @param inBytes whether a length counts bytes of UTF-8, and not characters
 */
public record InfoLimits(int maxKey, int minValue, int maxValue, boolean inBytes) {
  String checkKey(@Nullable String key) {
    return check("key", key, 1, maxKey, ErrorClass.INFO_KEY);
  }

  String checkValue(@Nullable String value) {
    return check("value", value, minValue, maxValue, ErrorClass.INFO_VALUE);
  }

  private String check(String name, @Nullable String text, int min, int max, ErrorClass error) {
    if (text == null) {
      throw new CallException(error, "the " + name + " is null");
    }
    int length = inBytes ? text.getBytes(StandardCharsets.UTF_8).length : text.length();
    if (length < min || length > max) {
      throw new CallException(
          error,
          "the %s has %d %s; it may have %d to %d"
              .formatted(name, length, inBytes ? "bytes" : "characters", min, max));
    }
    return text;
  }
}
