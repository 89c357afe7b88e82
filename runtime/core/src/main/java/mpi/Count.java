package mpi;

import org.jspecify.annotations.Nullable;

/** A count that may be too large for an int. */
@SuppressWarnings({"rawtypes", "ComparableType"}) // programs call compareTo(Object)
public final class Count implements Comparable {
  private long count;

  /** Creates a count with this value. */
  public Count(long count) {
    this.count = count;
  }

  /** Returns the value. */
  public long getCount() {
    return count;
  }

  /** Changes the value. */
  public void setCount(long count) {
    this.count = count;
  }

  @Override
  public boolean equals(@Nullable Object obj) {
    return obj instanceof Count other && count == other.count;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(count);
  }

  @Override
  public int compareTo(Object obj) {
    return Long.compare(count, ((Count) obj).count);
  }

  @Override
  public String toString() {
    return Long.toString(count);
  }
}
