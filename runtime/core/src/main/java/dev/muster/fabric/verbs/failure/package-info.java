/**
 * The diagnoses of verbs, and whether a rank fails or falls back to tcp. It may import {@code
 * fabric.verbs.discovery}.
 */
@NullMarked
package dev.muster.fabric.verbs.failure;

import org.jspecify.annotations.NullMarked;
