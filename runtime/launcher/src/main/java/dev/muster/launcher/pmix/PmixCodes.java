package dev.muster.launcher.pmix;

/** PMIx's numbers for its commands, and for the statuses that begin its replies. */
final class PmixCodes {
  static final int DESCRIBE_JOB = 0;
  static final int ABORT = 1;
  static final int COMMIT = 2;
  static final int FENCE = 3;
  static final int GET = 4;
  static final int FINALIZE = 5;
  static final int PUBLISH = 6;
  static final int LOOKUP = 7;
  static final int UNPUBLISH = 8;
  static final int SPAWN = 9;
  static final int CONNECT = 10;
  static final int DISCONNECT = 11;
  static final int NOTIFY = 12;
  static final int REGISTER_EVENTS = 13;
  static final int DEREGISTER_EVENTS = 14;
  static final int LOG = 16;
  static final int JOB_CONTROL = 18;
  static final int GROUP_CONSTRUCT = 24;
  static final int GROUP_DESTRUCT = 28;

  static final int SUCCESS = 0;
  static final int EXISTS = -11;
  static final int TIMEOUT = -24;
  static final int OUT_OF_RESOURCE = -29;
  static final int NOT_FOUND = -46;
  static final int NOT_SUPPORTED = -47;

  /** The rank that stands for all those of a job. */
  static final int ALL_RANKS = -2;

  private PmixCodes() {}

  /** Begins a reply. */
  static PmixWriter status(int status) {
    return new PmixWriter().number(status);
  }
}
