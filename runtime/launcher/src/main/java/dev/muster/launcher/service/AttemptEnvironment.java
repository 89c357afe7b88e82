package dev.muster.launcher.service;

import dev.muster.launcher.pod.WorkerNames;
import dev.muster.launcher.protocol.ControlMessage;
import java.util.LinkedHashMap;
import java.util.Map;

/** Prepares a worker for the calls of one attempt. */
final class AttemptEnvironment {
  private AttemptEnvironment() {}

  /** Returns the variables that the processes of the attempt's calls inherit. */
  static Map<String, String> of(Map<String, String> agents, ControlMessage.BeginAttempt attempt) {
    WorkerNames.publish(attempt.hostfile());
    Map<String, String> environment = new LinkedHashMap<>(agents);
    environment.putAll(attempt.variables());
    return environment;
  }
}
