package dev.muster.fabric.verbs.failure;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.Reporter;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decides what a rank does when verbs does not work. If verbs is required, the rank fails.
 * Otherwise it falls back to tcp, and warns once for each reason.
 */
public final class FallbackPolicy {
  private final boolean required;
  private final Reporter reporter;
  private final Set<String> warned = ConcurrentHashMap.newKeySet();

  public FallbackPolicy(boolean required, Reporter reporter) {
    this.required = required;
    this.reporter = reporter;
  }

  /**
   * Lets a pair use tcp, without a warning.
   *
   * @throws DiagnosedException with the cause, if verbs is required
   */
  public void allow(Diagnosis cause) {
    if (required) {
      throw new DiagnosedException(cause);
    }
  }

  /** As {@link #allow}, with the warning. Any thread may call. */
  public void allowWithWarning(Diagnosis cause) {
    allow(cause);
    if (warned.add(cause.reason())) {
      String evidence = cause.evidence() + " Ranks use tcp instead, which is slower.";
      reporter.warn(new Diagnosis(cause.reason(), evidence, cause.remedy()));
    }
  }

  /**
   * As {@link #allowWithWarning}, for a peer such as "rank 2 on host2" that has no device and so
   * gives no warning itself.
   */
  public void peerHasNoDevice(String peer) {
    allowWithWarning(VerbsDiagnoses.noDeviceAt(peer));
  }
}
