package dev.muster.collective.call;

import dev.muster.collective.schedule.CachedSchedule;
import dev.muster.context.CollectiveTag;
import dev.muster.context.CommunicatorContext;
import dev.muster.memory.Memory;

/**
 * A blocking collective that has just run from its cached schedule.
 *
 * @param arrays the addresses of its arrays of counts and displacements
 * @param numbers what those held, one array after the other
 */
@SuppressWarnings("ArrayRecordComponent")
public record RepeatedCall(
    CommunicatorContext context,
    CollectiveTag kind,
    CachedSchedule schedule,
    Memory input,
    Memory output,
    long[] arrays,
    int[] numbers) {}
