/**
 * Reports on a job while it runs, and writes its termination log. Only {@code ReportJson} uses
 * Jackson, so a job that no program follows does not load it.
 *
 * <p>Of the launcher's packages, it may import {@code os}, {@code output} and {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.report;

import org.jspecify.annotations.NullMarked;
