package dev.muster.abi.attribute;

import static dev.muster.abi.constant.Constants.MPI_HOST;
import static dev.muster.abi.constant.Constants.MPI_IO;
import static dev.muster.abi.constant.Constants.MPI_LASTUSEDCODE;
import static dev.muster.abi.constant.Constants.MPI_TAG_UB;
import static dev.muster.abi.constant.Constants.MPI_WIN_BASE;
import static dev.muster.abi.constant.Constants.MPI_WIN_CREATE_FLAVOR;
import static dev.muster.abi.constant.Constants.MPI_WIN_MODEL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.muster.abi.constant.Translation;
import dev.muster.abi.handle.OpaqueObject;
import dev.muster.abi.process.CallingThread;
import dev.muster.attribute.Attributes;
import dev.muster.attribute.Keyvals;
import dev.muster.attribute.ObjectKind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/** An object that has attributes and a name: a communicator, a datatype or a window. */
public abstract class ObjectWithAttributes extends OpaqueObject {
  /** The top bits of a keyval say whether it is predefined, as those of a handle do. */
  private static final int KIND_SHIFT = 26;

  /** The program's keyvals have the numbers that MPICH gives to them. */
  static final Keyvals<ObjectWithAttributes, AttributeValue> KEYVALS =
      new Keyvals<>(0xa4000008, 0xa7ffffff);

  private final Attributes<ObjectWithAttributes, AttributeValue> attributes;

  /** The integers that C has been given pointers to, by predefined keyval. */
  private final Map<Integer, MemorySegment> predefinedValues = new HashMap<>(0);

  private volatile String name;

  @SuppressWarnings("this-escape") // the attributes only keep the reference
  protected ObjectWithAttributes(ObjectKind kind, String name) {
    this.attributes = new Attributes<>(KEYVALS, kind, this);
    this.name = name;
  }

  public final String name() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  /** Returns the value of a predefined keyval, given as C numbers it, if this object has one. */
  protected OptionalLong predefinedAttribute(int keyval) {
    return OptionalLong.empty();
  }

  final void setAttribute(int keyval, long bits) {
    attributes.set(keyval, new AttributeValue(bits, CallingThread.current().isFortran()));
  }

  /** Returns an attribute's value in the form that the calling language expects. */
  final OptionalLong getAttribute(int keyval) {
    if (keyval >> KIND_SHIFT == MPI_TAG_UB >> KIND_SHIFT) {
      return getPredefined(keyval);
    }
    AttributeValue value = attributes.get(keyval);
    if (value == null) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(CallingThread.current().isFortran() ? value.bits() : value.inC());
  }

  /** Fortran's number for a predefined keyval is the even one after C's. */
  private OptionalLong getPredefined(int keyval) {
    boolean fortran = keyval % 2 == 0;
    OptionalLong bits = predefinedAttribute(fortran ? keyval - 1 : keyval);
    if (bits.isEmpty() || fortran || keyval == MPI_WIN_BASE) {
      return bits;
    }
    synchronized (predefinedValues) {
      MemorySegment copy =
          predefinedValues.computeIfAbsent(keyval, _ -> Arena.ofAuto().allocate(JAVA_LONG));
      copy.set(JAVA_LONG, 0, inProgramsAbi(keyval, bits.getAsLong()));
      return OptionalLong.of(copy.address());
    }
  }

  private static long inProgramsAbi(int keyval, long value) {
    return switch (keyval) {
      case MPI_HOST, MPI_IO -> Translation.RANK.toProgram((int) value);
      case MPI_LASTUSEDCODE -> Translation.ERROR.toProgram((int) value);
      case MPI_WIN_CREATE_FLAVOR -> Translation.FLAVOR.toProgram((int) value);
      case MPI_WIN_MODEL -> Translation.MODEL.toProgram((int) value);
      default -> value;
    };
  }

  final void deleteAttribute(int keyval) {
    attributes.delete(keyval);
  }

  public final void deleteAttributes() {
    attributes.deleteAll();
  }

  public final void copyAttributesTo(ObjectWithAttributes duplicate) {
    attributes.copyTo(duplicate.attributes);
  }
}
