/**
 * {@code muster info}: what a host has for running ranks.
 *
 * <p>Of the command's packages, it imports none.
 */
@NullMarked
package dev.muster.cli.info;

import org.jspecify.annotations.NullMarked;
