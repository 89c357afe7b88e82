package mpi;

/** A float with an index, as in {@link MPI#FLOAT_INT}. Its instance is {@link MPI#floatInt}. */
public final class FloatInt extends Struct {
  private final int valueField = addFloat();
  private final int indexField = addInt();

  FloatInt() {
    super(MPI.FLOAT_INT);
  }

  @Override
  protected FloatInt.Data newData() {
    return new FloatInt.Data();
  }

  /** One pair in a buffer. */
  @SuppressWarnings("SameNameButDifferent") // programs use this name
  public final class Data extends Struct.Data {
    /** Creates an instance. A program gets its instances from {@link Struct#getData}. */
    public Data() {}

    /** Reads the value. */
    public float getValue() {
      return getFloat(valueField);
    }

    /** Reads the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value. */
    public void putValue(float v) {
      putFloat(valueField, v);
    }

    /** Writes the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
