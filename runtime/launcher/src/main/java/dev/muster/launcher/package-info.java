/**
 * The main classes: {@link dev.muster.launcher.Mpiexec}, the agents, and the first processes of a
 * job's pods. Scripts, the operator and other releases of Muster start them by name, so their names
 * must not change.
 *
 * <p>A launch goes through the packages in this order. {@code options} reads the command line,
 * {@code plan} decides where each rank runs, and {@code bootstrap} gets an agent on each host. Then
 * {@code job} runs mpiexec's side of the job and {@code agent} runs each host's side. The two sides
 * exchange the messages of {@code protocol}, over {@code channel} unless they share a process.
 *
 * <p>This package may import all the others, and none of them imports it.
 *
 * <p>A job on one host must make the JVM generate no class, as the first costs 10 ms. So the code
 * on its path has no pattern switch, and does not call a record's generated {@code equals}.
 */
@NullMarked
package dev.muster.launcher;

import org.jspecify.annotations.NullMarked;
