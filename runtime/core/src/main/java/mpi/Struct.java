package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A record that is stored in a byte buffer, and its datatype. A subclass adds its fields as it is
 * constructed, and keeps the offsets that it is given. It reads and writes the fields in its own
 * subclass of {@link Data}.
 *
 * <p>Fields follow each other without padding, unless {@link #setOffset} leaves some. They are
 * stored in the host's byte order, whatever the buffer's is.
 */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // programs rely on the signatures
public abstract class Struct {
  private final StructFields fields;

  /** Creates a struct that has no fields yet. */
  public Struct() {
    this.fields = new StructFields(null);
  }

  /** Creates a pair, whose datatype is predefined. */
  Struct(Datatype predefined) {
    this.fields = new StructFields(predefined);
  }

  /** Returns a new instance of the subclass's own {@link Data}. */
  protected abstract Data newData();

  /**
   * Returns the distance in bytes from one struct of an array to the next. No field can be added
   * after this.
   */
  public final int getExtent() {
    return fields.extent();
  }

  /** Returns the committed datatype. No field can be added after this. */
  public final Datatype getType() {
    return fields.type();
  }

  /** Returns the struct at the start of a buffer. */
  public final <T extends Data> T getData(ByteBuffer buffer) {
    return getData(buffer, 0);
  }

  /** Returns one of the structs in a buffer. */
  public final <T extends Data> T getData(ByteBuffer buffer, int index) {
    return (T) dataAt(buffer, Indices.start(buffer, index, getExtent()));
  }

  /** Returns the struct at the start of an array. */
  public final <T extends Data> T getData(byte[] array) {
    return getData(array, 0);
  }

  /** Returns one of the structs in an array. */
  public final <T extends Data> T getData(byte[] array, int index) {
    return getData(
        ByteBuffer.wrap(Errors.nonNull("array", array)).order(ByteOrder.nativeOrder()), index);
  }

  private Data dataAt(ByteBuffer buffer, int start) {
    Data data = newData();
    data.buffer =
        buffer.order().equals(ByteOrder.nativeOrder())
            ? buffer
            : buffer.duplicate().order(ByteOrder.nativeOrder());
    data.start = start;
    return data;
  }

  /** Puts the next field at {@code offset}, which must not be before the end of the last one. */
  public final Struct setOffset(int offset) {
    fields.skipTo(offset);
    return this;
  }

  /** Adds a byte, and returns its offset. */
  public final int addByte() {
    return addByte(1);
  }

  /** Adds an array of bytes, and returns its offset. */
  public final int addByte(int length) {
    return addData(MPI.BYTE, length);
  }

  /** Adds a char, and returns its offset. */
  public final int addChar() {
    return addChar(1);
  }

  /** Adds an array of chars, and returns its offset. */
  public final int addChar(int length) {
    return addData(MPI.CHAR, length);
  }

  /** Adds a short, and returns its offset. */
  public final int addShort() {
    return addShort(1);
  }

  /** Adds an array of shorts, and returns its offset. */
  public final int addShort(int length) {
    return addData(MPI.SHORT, length);
  }

  /** Adds an int, and returns its offset. */
  public final int addInt() {
    return addInt(1);
  }

  /** Adds an array of ints, and returns its offset. */
  public final int addInt(int length) {
    return addData(MPI.INT, length);
  }

  /** Adds a long, and returns its offset. */
  public final int addLong() {
    return addLong(1);
  }

  /** Adds an array of longs, and returns its offset. */
  public final int addLong(int length) {
    return addData(MPI.LONG, length);
  }

  /** Adds a float, and returns its offset. */
  public final int addFloat() {
    return addFloat(1);
  }

  /** Adds an array of floats, and returns its offset. */
  public final int addFloat(int length) {
    return addData(MPI.FLOAT, length);
  }

  /** Adds a double, and returns its offset. */
  public final int addDouble() {
    return addDouble(1);
  }

  /** Adds an array of doubles, and returns its offset. */
  public final int addDouble(int length) {
    return addData(MPI.DOUBLE, length);
  }

  /** Adds another struct, and returns its offset. */
  public final int addStruct(Struct struct) {
    return addStruct(struct, 1);
  }

  /** Adds an array of structs, and returns its offset. */
  public final int addStruct(Struct struct, int length) {
    return addData(Errors.nonNull("struct", struct).getType(), length);
  }

  /** Adds an element of any datatype, and returns its offset. */
  public final int addData(Datatype type) {
    return addData(type, 1);
  }

  /** Adds an array of any datatype, and returns its offset. */
  public final int addData(Datatype type, int length) {
    return fields.add(type, length);
  }

  /**
   * One struct in a buffer. A {@code field} is an offset that an {@code add} method returned. With
   * assertions enabled, each access is checked against the field's type and length.
   */
  public abstract class Data {
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private int start;

    /** Creates an instance for {@link Struct#newData} to return. */
    public Data() {}

    /** Returns the buffer from this struct on, for sending or receiving it. */
    public final ByteBuffer getBuffer() {
      return from(start);
    }

    /** Reads a byte field. */
    protected final byte getByte(int field) {
      return getByte(field, 0);
    }

    /** Reads an element of a byte array. */
    protected final byte getByte(int field, int index) {
      return buffer.get(at(MPI.BYTE, field, index));
    }

    /** Writes a byte field. */
    protected final void putByte(int field, byte v) {
      putByte(field, 0, v);
    }

    /** Writes an element of a byte array. */
    protected final void putByte(int field, int index, byte v) {
      buffer.put(at(MPI.BYTE, field, index), v);
    }

    /** Reads a char field. */
    protected final char getChar(int field) {
      return getChar(field, 0);
    }

    /** Reads an element of a char array. */
    protected final char getChar(int field, int index) {
      return buffer.getChar(at(MPI.CHAR, field, index));
    }

    /** Writes a char field. */
    protected final void putChar(int field, char v) {
      putChar(field, 0, v);
    }

    /** Writes an element of a char array. */
    protected final void putChar(int field, int index, char v) {
      buffer.putChar(at(MPI.CHAR, field, index), v);
    }

    /** Reads a short field. */
    protected final short getShort(int field) {
      return getShort(field, 0);
    }

    /** Reads an element of a short array. */
    protected final short getShort(int field, int index) {
      return buffer.getShort(at(MPI.SHORT, field, index));
    }

    /** Writes a short field. */
    protected final void putShort(int field, short v) {
      putShort(field, 0, v);
    }

    /** Writes an element of a short array. */
    protected final void putShort(int field, int index, short v) {
      buffer.putShort(at(MPI.SHORT, field, index), v);
    }

    /** Reads an int field. */
    protected final int getInt(int field) {
      return getInt(field, 0);
    }

    /** Reads an element of an int array. */
    protected final int getInt(int field, int index) {
      return buffer.getInt(at(MPI.INT, field, index));
    }

    /** Writes an int field. */
    protected final void putInt(int field, int v) {
      putInt(field, 0, v);
    }

    /** Writes an element of an int array. */
    protected final void putInt(int field, int index, int v) {
      buffer.putInt(at(MPI.INT, field, index), v);
    }

    /** Reads a long field. */
    protected final long getLong(int field) {
      return getLong(field, 0);
    }

    /** Reads an element of a long array. */
    protected final long getLong(int field, int index) {
      return buffer.getLong(at(MPI.LONG, field, index));
    }

    /** Writes a long field. */
    protected final void putLong(int field, long v) {
      putLong(field, 0, v);
    }

    /** Writes an element of a long array. */
    protected final void putLong(int field, int index, long v) {
      buffer.putLong(at(MPI.LONG, field, index), v);
    }

    /** Reads a float field. */
    protected final float getFloat(int field) {
      return getFloat(field, 0);
    }

    /** Reads an element of a float array. */
    protected final float getFloat(int field, int index) {
      return buffer.getFloat(at(MPI.FLOAT, field, index));
    }

    /** Writes a float field. */
    protected final void putFloat(int field, float v) {
      putFloat(field, 0, v);
    }

    /** Writes an element of a float array. */
    protected final void putFloat(int field, int index, float v) {
      buffer.putFloat(at(MPI.FLOAT, field, index), v);
    }

    /** Reads a double field. */
    protected final double getDouble(int field) {
      return getDouble(field, 0);
    }

    /** Reads an element of a double array. */
    protected final double getDouble(int field, int index) {
      return buffer.getDouble(at(MPI.DOUBLE, field, index));
    }

    /** Writes a double field. */
    protected final void putDouble(int field, double v) {
      putDouble(field, 0, v);
    }

    /** Writes an element of a double array. */
    protected final void putDouble(int field, int index, double v) {
      buffer.putDouble(at(MPI.DOUBLE, field, index), v);
    }

    /** Returns a field that is a struct. */
    protected final <S extends Struct, D extends Data> D getData(S struct, int field) {
      return getData(struct, field, 0);
    }

    /** Returns an element of an array of structs. */
    protected final <S extends Struct, D extends Data> D getData(S struct, int field, int index) {
      Struct inner = struct;
      return (D) inner.dataAt(buffer, at(inner.getType(), field, index));
    }

    /** Returns the buffer from a field on. */
    protected final ByteBuffer getBuffer(Datatype type, int field) {
      return getBuffer(type, field, 0);
    }

    /** Returns the buffer from an element of an array on. */
    protected final ByteBuffer getBuffer(Datatype type, int field, int index) {
      return from(at(type, field, index));
    }

    private int at(Datatype type, int field, int index) {
      assert fields.has(type, field, index)
          : "the struct has no element " + index + " of " + type + " at offset " + field;
      return start + field + (index == 0 ? 0 : index * (int) type.getByteExtent());
    }

    private ByteBuffer from(int position) {
      return position == 0 ? buffer : MPI.slice(buffer, position);
    }
  }
}
