package dev.muster.launcher.bootstrap.starter;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;

/**
 * A way to start agents, as the diagnosis of a failed start names it.
 *
 * @param reason the reason of that diagnosis
 * @param phrase the words that follow "Cannot start an agent on host2"
 */
record StartMethod(String reason, String phrase) {
  static final StartMethod SSH = new StartMethod("SshFailed", "over SSH");

  DiagnosedException failed(HostEntry host, String cause, String remedy) {
    String sentence = cause.endsWith(".") ? cause : cause + ".";
    return new DiagnosedException(
        reason, "Cannot start an agent on " + host.name() + " " + phrase + ": " + sentence, remedy);
  }
}
