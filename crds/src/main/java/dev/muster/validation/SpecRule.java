package dev.muster.validation;

import dev.muster.api.v1.MPIJobSpec;
import java.util.function.Predicate;

/**
 * A rule that a schema cannot state, written twice side by side: in CEL for the CRD, and in Java.
 *
 * @param field the path, below the spec, that a violation names
 * @param cel an expression that is true for a good spec, which it calls {@code self}
 */
record SpecRule(String field, String message, String cel, Predicate<MPIJobSpec> holds) {}
