package dev.muster.operator.decide.decision;

/** The reasons of the condition Running that more than one part of the operator sets or reads. */
public final class Reasons {
  /** The job waits for nothing but time. */
  public static final String STARTING = "Starting";

  /** The job waits for Kueue to admit it. */
  public static final String QUEUED = "Queued";

  /** The job waits for a node that the cluster does not hear from. */
  public static final String NODE_UNREACHABLE = "NodeUnreachable";

  /** The pods of an attempt that had not started are being replaced, as the spec has changed. */
  public static final String SPEC_CHANGED = "SpecChanged";

  /** The API server refuses to create a pod. */
  public static final String POD_REFUSED = "PodRefused";

  /** The job's ranks are being stopped, so that it can go on with another number of workers. */
  public static final String RESIZING = "Resizing";

  private Reasons() {}
}
