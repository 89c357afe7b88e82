/**
 * The {@code muster} command. Each subcommand has a class here that reads its options, and does its
 * work in a package below.
 *
 * <p>It may import all of those packages, and none of them imports it.
 */
@NullMarked
package dev.muster.cli;

import org.jspecify.annotations.NullMarked;
