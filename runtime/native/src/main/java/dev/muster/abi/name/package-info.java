/**
 * Queries of the names of objects, which the null handles have too.
 *
 * <p>It may import the packages of communicators, datatypes and windows, and what those may import.
 */
@NullMarked
package dev.muster.abi.name;

import org.jspecify.annotations.NullMarked;
