package mpi;

import dev.muster.attribute.Attributes;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The type of a message's elements. The predefined ones are constants of {@link MPI}; one that a
 * program creates must be {@linkplain #commit committed} before it communicates.
 *
 * <p>Sizes and bounds are reported in elements of the <em>base type</em>: the primitive type that
 * the datatype was built from, or {@code byte} for a struct and for the pair types.
 */
public final class Datatype implements Freeable, Cloneable {
  private static final Map<Type, Datatype> PREDEFINED = new ConcurrentHashMap<>();

  private final @Nullable Type type;
  private final Attributes<Freeable, Object> attributes =
      AttributeKeys.newAttributes(AttributeKeys.DATATYPE, this);
  private volatile String name;

  /** A predefined datatype, or the null one. */
  Datatype(@Nullable Type type) {
    this.type = type;

    this.name = type == null ? "MPI_DATATYPE_NULL" : "MPI_" + type;
    if (type != null) {
      PREDEFINED.put(type, this);
    }
  }

  private Datatype(DerivedType type, String name) {
    this.type = type;
    this.name = name;
    type.handle(this);
  }

  static Type core(@Nullable Datatype datatype) {
    if (datatype == null || datatype.type == null) {
      throw new CallException(ErrorClass.TYPE, "the datatype is null");
    }
    if (datatype.type instanceof DerivedType derived) {
      derived.checkNotFreed();
    }
    return datatype.type;
  }

  /** The object that the program knows a type as. */
  static Datatype of(Type type) {
    if (!(type instanceof DerivedType derived)) {
      return Objects.requireNonNull(PREDEFINED.get(type));
    }
    return derived.handle() instanceof Datatype known ? known : create(() -> derived);
  }

  /** It still answers after {@link #free}, for a reduction that is under way. */
  Primitive base() {
    return type == null ? Primitive.BYTE : type.base();
  }

  private static Datatype create(Supplier<DerivedType> type) {
    return new Datatype(Errors.get(type), "");
  }

  /** {@code count} elements of {@code oldType}, one after another. */
  public static Datatype createContiguous(int count, Datatype oldType) {
    return create(() -> TypeConstructors.contiguous(count, core(oldType)));
  }

  /** {@code count} blocks, whose starts are {@code stride} elements of {@code oldType} apart. */
  public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType) {
    return create(() -> TypeConstructors.vector(count, blockLength, stride, core(oldType)));
  }

  /** {@code count} blocks, whose starts are {@code stride} bytes apart. */
  public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType) {
    return create(() -> TypeConstructors.hvector(count, blockLength, stride, core(oldType)));
  }

  /** Blocks at {@code displacements} that count elements of {@code oldType}. */
  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType) {
    return create(
        () ->
            TypeConstructors.indexed(
                longs("blockLengths", blockLengths),
                longs("displacements", displacements),
                core(oldType)));
  }

  /** Blocks at {@code displacements} that count bytes. */
  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType) {
    return create(
        () ->
            TypeConstructors.hindexed(
                longs("blockLengths", blockLengths),
                longs("displacements", displacements),
                core(oldType)));
  }

  /** Blocks of different types, at {@code displacements} that count bytes. */
  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types) {
    return create(
        () ->
            TypeConstructors.struct(
                longs("blockLengths", blockLengths),
                longs("displacements", displacements),
                Arrays.stream(Errors.required("types", types))
                    .map(Datatype::core)
                    .toArray(Type[]::new)));
  }

  /** The data of {@code oldType}, with a lower bound and an extent that count bytes. */
  public static Datatype createResized(Datatype oldType, int lb, int extent) {
    return create(() -> TypeConstructors.resized(core(oldType), lb, extent));
  }

  private static long[] longs(String name, int @Nullable [] values) {
    if (values == null) {
      throw new CallException(ErrorClass.ARG, name + " is null");
    }
    return Arrays.stream(values).asLongStream().toArray();
  }

  /** Where an element begins, in elements of the base type. */
  public int getLb() {
    return inBaseElements(Type::lowerBound);
  }

  /** The distance from one element to the next, in elements of the base type. */
  public int getExtent() {
    return inBaseElements(Type::extent);
  }

  /** Where an element's data begins, in elements of the base type. */
  public int getTrueLb() {
    return inBaseElements(Type::trueLowerBound);
  }

  /** The span of an element's data, in elements of the base type. */
  public int getTrueExtent() {
    return inBaseElements(Type::trueExtent);
  }

  /** The data in one element, in elements of the base type: 1 for {@link MPI#INT}. */
  public int getSize() {
    return inBaseElements(Type::bytes);
  }

  /** The data in one element, in bytes: 4 for {@link MPI#INT}. */
  public long getByteSize() {
    return live().bytes();
  }

  /** The distance from one element to the next, in bytes. */
  public long getByteExtent() {
    return live().extent();
  }

  /** {@link MPI#UNDEFINED} if it is no int. */
  int inBaseElements(ToLongFunction<Type> bytes) {
    Type live = live();
    long elements = bytes.applyAsLong(live) / live.base().size();
    return elements == (int) elements ? (int) elements : MPI.UNDEFINED;
  }

  private Type live() {
    try {
      return core(this);
    } catch (CallException e) {
      throw new MPIException(e);
    }
  }

  /** Makes it fit for communication. */
  public void commit() {
    if (live() instanceof DerivedType derived) {
      derived.commit();
    }
  }

  /** Makes it null. Transfers that use it, and datatypes made from it, are not disturbed. */
  @Override
  public void free() {
    if (!(live() instanceof DerivedType derived)) {
      throw new MPIException(
          new CallException(ErrorClass.TYPE, this + " is predefined, and cannot be freed"));
    }
    attributes.deleteAll();
    derived.free();
  }

  /** Whether it is {@link MPI#DATATYPE_NULL}, or was freed. */
  public boolean isNull() {
    return type == null || (type instanceof DerivedType derived && derived.isFreed());
  }

  /** The same as {@link #dup}. */
  @Override
  public Datatype clone() {
    return dup();
  }

  /** A datatype with the same layout and attributes, committed if this one is. */
  public Datatype dup() {
    Datatype copy = create(() -> TypeConstructors.dup(core(this)));
    attributes.copyTo(copy.attributes);
    return copy;
  }

  /** Names it, for {@link #getName} and in messages. A name too long for MPI is cut short. */
  public void setName(String name) {
    Type live = live();
    int length = Errors.get(() -> Errors.required("name", name)).length();
    this.name = name.substring(0, Math.min(length, MPI.MAX_OBJECT_NAME - 1));
    if (live instanceof DerivedType derived && length > 0) {
      derived.rename(this.name);
    }
  }

  /** The name that was set; before that, empty, or for a predefined type like {@code MPI_INT}. */
  public String getName() {
    return type == null ? name : checked().name;
  }

  /** A new key for attributes of datatypes. */
  public static int createKeyval() {
    return AttributeKeys.create(AttributeKeys.DATATYPE);
  }

  /** Makes a key invalid. */
  public static void freeKeyval(int keyval) {
    AttributeKeys.free(AttributeKeys.DATATYPE, keyval);
  }

  /** Attaches a value. */
  public void setAttr(int keyval, @Nullable Object value) {
    Errors.run(() -> AttributeKeys.set(checked().attributes, keyval, value));
  }

  /** The attached value, or null. */
  public @Nullable Object getAttr(int keyval) {
    return Errors.<@Nullable Object>get(() -> checked().attributes.get(keyval));
  }

  /** Removes the attached value. */
  public void deleteAttr(int keyval) {
    Errors.run(() -> checked().attributes.delete(keyval));
  }

  private Datatype checked() {
    live();
    return this;
  }

  /** What messages call it, such as {@code MPI.INT} or {@code vector of DOUBLE}. */
  @Override
  public String toString() {
    return type instanceof DerivedType
        ? type.toString()
        : "MPI." + (type == null ? "DATATYPE_NULL" : type);
  }
}
