package dev.muster.launcher.job;

import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.launcher.report.JobReporter;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.List;
import java.util.Set;

/**
 * Tells the user of a program on another MPI which checks do not apply. It does so once, and only
 * when the user may be counting on them.
 */
final class OtherMpiNote {
  private static final String NOTE =
      "The program runs on another MPI, which picks its own fabric. Muster's fabric settings and"
          + " checks, its watch on the network between ranks and its reports of who waits for whom do"
          + " not apply.";

  private static final String REMEDY = " With -muster-libmpi, it runs on Muster's library.";

  private static final List<Setting> LIBRARY_SETTINGS =
      List.of(
          Setting.DEBUG, Setting.FABRICS, Setting.IFACE, Setting.PORT_RANGE, Setting.STALL_REPORT);

  /** The reasons of the failures that one of those checks might have explained. */
  private static final Set<String> UNEXPLAINED =
      Set.of(JobFailure.MPI_ERROR, JobFailure.INTERRUPTED, "TimedOut");

  private final JobSpec spec;
  private final JobReporter reporter;
  private boolean seen;
  private boolean openMpi;
  private boolean printed;

  OtherMpiNote(JobSpec spec, JobReporter reporter) {
    this.spec = spec;
    this.reporter = reporter;
  }

  void seen(boolean isOpenMpi) {
    seen = true;
    openMpi = isOpenMpi;
    if (!printed && LIBRARY_SETTINGS.stream().anyMatch(this::isSet)) {
      print();
    }
  }

  /**
   * Answers the first SIGUSR1 with the note, in place of a stall report. Returns false if the ranks
   * run on Muster's library.
   */
  boolean replacesStallReport() {
    if (seen && !printed) {
      print();
    }
    return seen;
  }

  JobFailure addTo(JobFailure failure) {
    return seen && !printed && UNEXPLAINED.contains(failure.diagnosis().reason())
        ? failure.withNotes(List.of(text()))
        : failure;
  }

  private String text() {
    return openMpi ? NOTE : NOTE + REMEDY;
  }

  private boolean isSet(Setting setting) {
    String value = Settings.value(spec.environment(), setting);
    // Open MPI is told the interface, and muster run sets the loopback interface by itself.
    boolean needsNoNote =
        setting == Setting.IFACE && (openMpi || value.equals(Rendezvous.LOOPBACK));
    return !needsNoNote && !value.equals(setting.defaultValue());
  }

  private void print() {
    printed = true;
    reporter.say("note: " + text(), List.of());
  }
}
