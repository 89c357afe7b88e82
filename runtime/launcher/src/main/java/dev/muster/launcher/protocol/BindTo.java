package dev.muster.launcher.protocol;

/**
 * How an agent binds its ranks to CPUs.
 *
 * @param count how many cores or hardware threads each rank gets
 * @param report whether each rank's stderr begins with its binding
 */
public record BindTo(Unit unit, int count, boolean report) {
  public static final BindTo AUTO = new BindTo(Unit.AUTO, 1, false);
  public static final BindTo CORE = new BindTo(Unit.CORE, 1, false);
  public static final BindTo NONE = new BindTo(Unit.NONE, 1, false);

  /** What a rank is bound to. */
  public enum Unit {
    /** Each rank gets an equal share of the cores, if they are the job's own and are enough. */
    AUTO,
    CORE,
    HWTHREAD,
    NONE
  }
}
