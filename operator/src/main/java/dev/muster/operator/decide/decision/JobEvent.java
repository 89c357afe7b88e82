package dev.muster.operator.decide.decision;

/**
 * A Kubernetes event to record about a job.
 *
 * @param warning whether its type is Warning, and not Normal
 */
public record JobEvent(boolean warning, String reason, String message) {}
