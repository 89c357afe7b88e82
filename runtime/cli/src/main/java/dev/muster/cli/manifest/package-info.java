/**
 * Reads MPIJobs, and the objects beside them, from a YAML or JSON file, as kubectl would.
 *
 * <p>Of the command's packages, it imports none.
 */
@NullMarked
package dev.muster.cli.manifest;

import org.jspecify.annotations.NullMarked;
