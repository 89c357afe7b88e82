/**
 * An open RDMA device: the memory that it may pin, its shared queues and its queue pairs. Of verbs,
 * it may import {@code discovery}, {@code failure} and {@code ibv}.
 */
@NullMarked
package dev.muster.fabric.verbs.device;

import org.jspecify.annotations.NullMarked;
