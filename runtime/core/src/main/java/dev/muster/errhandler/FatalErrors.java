package dev.muster.errhandler;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankReport;
import dev.muster.session.WorldModel;

/** The ways in which a rank reports an error that ends its job. */
@SuppressWarnings("SystemOut") // the program asked for the error to be printed
public final class FatalErrors {
  private FatalErrors() {}

  /**
   * Prints an exception and aborts the job. Before Init and after Finalize there is no job to
   * abort, so it returns, and the binding throws the exception.
   */
  public static void abortWithStackTrace(WorldModel process, Throwable error, int errorCode) {
    if (process.isActive()) {
      error.printStackTrace(System.err);
      process.abort(errorCode);
    }
  }

  /**
   * Ends the job and this process, with status 1. The cause is printed once: by mpiexec if that is
   * Muster's, and otherwise here.
   */
  public static void failWithDiagnosis(WorldModel process, Diagnosis cause) {
    process.binding().flushOutput();
    LaunchContext launch = process.launch().orElse(null);
    if (launch == null) {
      System.err.println("muster: " + cause.text());
      process.binding().exit(1);
    } else if (launch.hasAgent()) {
      launch.reporter().report(new RankReport(RankReport.Kind.FAILURE, cause));
      process.binding().exit(1);
    } else {
      String rank = "rank " + launch.pmi().rank() + " on " + launch.placement().host();
      System.err.println("muster: " + rank + ": " + cause.text());
      process.abort(1);
    }
  }
}
