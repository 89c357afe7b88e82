package dev.muster.validation;

import java.util.function.Predicate;

/**
 * A rule that a schema cannot state, written twice side by side: in CEL for the CRD, and in Java.
 *
 * @param <T> the part of the spec that the rule is about, which CEL calls {@code self}
 * @param field the path, below that part, that a violation names
 * @param cel an expression that is true if the rule holds
 */
record SpecRule<T>(String field, String message, String cel, Predicate<T> holds) {}
