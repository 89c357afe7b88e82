package mpi;

/** A short with an index, as in {@link MPI#SHORT_INT}. Its instance is {@link MPI#shortInt}. */
public final class ShortInt extends Struct {
  private final int valueField = addShort();
  private final int indexField = setOffset(Integer.BYTES).addInt();

  ShortInt() {
    super(MPI.SHORT_INT);
  }

  @Override
  protected ShortInt.Data newData() {
    return new ShortInt.Data();
  }

  /** One pair in a buffer. */
  @SuppressWarnings("SameNameButDifferent") // programs use this name
  public final class Data extends Struct.Data {
    /** Creates an instance. A program gets its instances from {@link Struct#getData}. */
    public Data() {}

    /** Reads the value. */
    public short getValue() {
      return getShort(valueField);
    }

    /** Reads the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Writes the value. */
    public void putValue(short v) {
      putShort(valueField, v);
    }

    /** Writes the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }
  }
}
