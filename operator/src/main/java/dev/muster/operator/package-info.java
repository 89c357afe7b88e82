/**
 * The operator's process, and the reconcile loop in {@code JobReconciler}, which runs the steps in
 * the packages below: observe, decide, report and act.
 *
 * <p>It may import all of them.
 */
@NullMarked
package dev.muster.operator;

import org.jspecify.annotations.NullMarked;
