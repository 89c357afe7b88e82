package mpi;

/** An int with an index, as in {@link MPI#INT2}. Its instance is {@link MPI#int2}. */
public final class Int2 extends Struct {
  private final int valueField = addInt();
  private final int indexField = addInt();

  Int2() {
    super(MPI.INT2);
  }

  @Override
  protected Int2.Data newData() {
    return new Int2.Data();
  }

  /** One pair in a buffer. */
  @SuppressWarnings("SameNameButDifferent") // programs use this name
  public final class Data extends Struct.Data {
    /** Creates an instance. A program gets its instances from {@link Struct#getData}. */
    public Data() {}

    /** Reads the value. */
    public int getValue() {
      return getInt(valueField);
    }

    /** Reads the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value. */
    public void putValue(int v) {
      putInt(valueField, v);
    }

    /** Writes the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
