/**
 * The policies that apply to a job, one in each file: success, failure, preemption, retries,
 * back-off, deadline, clean-up, time to live and host networking.
 *
 * <p>It may import {@code fencing}, {@code decision} and {@code state}.
 */
@NullMarked
package dev.muster.operator.decide.policy;

import org.jspecify.annotations.NullMarked;
