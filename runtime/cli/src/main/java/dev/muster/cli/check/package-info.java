/**
 * {@code muster check}: a job that measures every pair of its hosts, and its report.
 *
 * <p>Of the command's packages, it imports only {@code info}.
 */
@NullMarked
package dev.muster.cli.check;

import org.jspecify.annotations.NullMarked;
