/**
 * Generates the headers, the Fortran modules, the C shims and the Java entry points from {@code
 * functions/*.txt} and {@code constants.txt}. It runs during the build, and imports only the JDK.
 */
@NullMarked
package dev.muster.generator;

import org.jspecify.annotations.NullMarked;
