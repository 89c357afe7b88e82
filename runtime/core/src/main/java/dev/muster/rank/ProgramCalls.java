package dev.muster.rank;

/**
 * The kinds of call that a program's code names. The {@link WarmUp} makes only those, and a call
 * that it has left out is compiled when it comes.
 */
public final class ProgramCalls {
  /** For a program of which nothing is known. */
  public static final ProgramCalls ANY = new ProgramCalls(-1);

  /** A kind of call, with what the names of its forms begin with, or for messages contain. */
  public enum Kind {
    POINT_TO_POINT("send", "recv", "probe", " win", " file"),
    BARRIER(" barrier", " ibarrier"),
    BROADCAST(" bcast", " ibcast"),
    REDUCE(" reduce", " ireduce"),
    ALL_REDUCE("allreduce", "scan"),
    REDUCE_SCATTER("reduce_scatter", "reducescatter"),
    GATHER(" gather", " igather"),
    SCATTER(" scatter", " iscatter"),
    ALL_GATHER("allgather"),
    ALL_TO_ALL("alltoall");

    @SuppressWarnings("ImmutableEnumChecker")
    private final String[] stems;

    Kind(String... stems) {
      this.stems = stems;
    }

    @SuppressWarnings("EnumOrdinal")
    private int bit() {
      return 1 << ordinal();
    }
  }

  private final int kinds;

  private ProgramCalls(int kinds) {
    this.kinds = kinds;
  }

  /** Takes the names of functions, each after a space, in lower case and with no prefix. */
  public static ProgramCalls named(String names) {
    int kinds = 0;
    for (Kind kind : Kind.values()) {
      for (String stem : kind.stems) {
        kinds |= (kinds & kind.bit()) == 0 && names.contains(stem) ? kind.bit() : 0;
      }
    }
    return new ProgramCalls(kinds);
  }

  public boolean has(Kind kind) {
    return (kinds & kind.bit()) != 0;
  }

  public boolean hasCollectives() {
    return (kinds & ~Kind.POINT_TO_POINT.bit()) != 0;
  }

  boolean isEmpty() {
    return kinds == 0;
  }
}
