package mpi;

/** A double with an index, as in {@link MPI#DOUBLE_INT}. Its instance is {@link MPI#doubleInt}. */
public final class DoubleInt extends Struct {
  private final int valueField = addDouble();
  private final int indexField = addInt();

  DoubleInt() {
    super(MPI.DOUBLE_INT);
  }

  @Override
  protected DoubleInt.Data newData() {
    return new DoubleInt.Data();
  }

  /** One pair in a buffer. */
  @SuppressWarnings("SameNameButDifferent") // programs use this name
  public final class Data extends Struct.Data {
    /** Creates an instance. A program gets its instances from {@link Struct#getData}. */
    public Data() {}

    /** Reads the value. */
    public double getValue() {
      return getDouble(valueField);
    }

    /** Reads the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value. */
    public void putValue(double v) {
      putDouble(valueField, v);
    }

    /** Writes the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
