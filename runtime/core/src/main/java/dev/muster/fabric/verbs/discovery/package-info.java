/**
 * Reads the host's RDMA ports from sysfs, and selects the one to use. It needs no native library,
 * and imports no other package of a fabric.
 */
@NullMarked
package dev.muster.fabric.verbs.discovery;

import org.jspecify.annotations.NullMarked;
