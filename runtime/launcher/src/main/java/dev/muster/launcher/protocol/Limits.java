package dev.muster.launcher.protocol;

/** The largest input that is accepted. docs/mpiexec.md states each. */
public final class Limits {
  public static final int RANKS = 65_536;
  public static final int RANKS_PER_HOST = 4_096;
  public static final int HOSTFILE_BYTES = 4 << 20;
  public static final int CONFIG_FILE_BYTES = 1 << 20;
  public static final int PROGRAMS = 4_096;

  /** All of a job's commands and variables, which leaves room in a frame for the rest. */
  public static final int COMMAND_BYTES = 4 << 20;

  public static final int FRAME_BYTES = 8 << 20;
  public static final int PMI_LINE_BYTES = 4_096;
  public static final int PMI_KEY_LENGTH = 256;
  public static final int PMI_VALUE_LENGTH = 1_024;
  public static final int PMI_STORE_BYTES = 64 << 20;
  public static final int PMIX_REQUEST_BYTES = 4 << 20;
  public static final int PUBLISHED_NAMES = 4_096;
  public static final int REPORT_LINE_BYTES = 64 << 10;

  private Limits() {}
}
