package dev.muster.launcher.agent.diagnosis;

import dev.muster.launcher.protocol.JobFailure;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Names {@code ulimit -v} in the failure of a rank that could not get memory. */
public final class AddressSpaceErrors {
  private static final Pattern NO_MEMORY =
      Pattern.compile(
          "OutOfMemory|MemoryError|bad_alloc|out of memory|no room for|failed to map|Map failed"
              + "|(Cannot|Could not|Unable to|Failed to) (allocate|reserve)|allocation .* failed"
              + "|Error allocating|native thread",
          Pattern.CASE_INSENSITIVE);

  private AddressSpaceErrors() {}

  /** Adds a note to such a failure, if the rank had a limit of this many bytes. */
  public static JobFailure explain(JobFailure failure, OptionalLong limit) {
    String said = failure.diagnosis().text() + "\n" + failure.stderr();
    if (limit.isEmpty() || said.contains("ulimit -v") || !NO_MEMORY.matcher(said).find()) {
      return failure;
    }
    return failure.withNotes(
        List.of(
            "On %s, ulimit -v limits its address space to %d KiB. Raise that."
                .formatted(failure.host(), limit.getAsLong() >> 10)));
  }
}
