/**
 * Datatypes and packing.
 *
 * <p>It may import {@code attribute} and {@code errhandler}, and what those may import.
 */
@NullMarked
package dev.muster.abi.datatype;

import org.jspecify.annotations.NullMarked;
