/**
 * The addresses at which a rank listens, and how it looks up those of its peers. It imports no
 * other package of a fabric.
 */
@NullMarked
package dev.muster.fabric.tcp.address;

import org.jspecify.annotations.NullMarked;
