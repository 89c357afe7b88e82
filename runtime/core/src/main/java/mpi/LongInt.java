package mpi;

/** A long with an index, as in {@link MPI#LONG_INT}. Its instance is {@link MPI#longInt}. */
public final class LongInt extends Struct {
  private final int valueField = addLong();
  private final int indexField = addInt();

  LongInt() {
    super(MPI.LONG_INT);
  }

  @Override
  protected LongInt.Data newData() {
    return new LongInt.Data();
  }

  /** One pair in a buffer. */
  @SuppressWarnings("SameNameButDifferent") // programs use this name
  public final class Data extends Struct.Data {
    /** Creates an instance. A program gets its instances from {@link Struct#getData}. */
    public Data() {}

    /** Reads the value. */
    public long getValue() {
      return getLong(valueField);
    }

    /** Reads the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value. */
    public void putValue(long v) {
      putLong(valueField, v);
    }

    /** Writes the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
