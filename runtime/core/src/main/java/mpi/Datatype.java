package mpi;

import dev.muster.attribute.Attributes;
import dev.muster.check.Arguments;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.datatype.packing.ExternalPacking;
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

  /** Creates a predefined datatype, or {@link MPI#DATATYPE_NULL}. */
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

  /** Returns the object by which the program knows a type of the core. */
  static Datatype of(Type type) {
    if (!(type instanceof DerivedType derived)) {
      return Objects.requireNonNull(PREDEFINED.get(type));
    }
    return derived.handle() instanceof Datatype known ? known : create(() -> derived);
  }

  /** Returns the core's type after {@link #free} too, for a reduction that is under way. */
  Type evenIfFreed() {
    return type == null ? Primitive.BYTE : type;
  }

  private static Datatype create(Supplier<DerivedType> type) {
    return new Datatype(Errors.get(type), "");
  }

  /** Creates a type of {@code count} consecutive elements of {@code oldType}. */
  public static Datatype createContiguous(int count, Datatype oldType) {
    return create(() -> TypeConstructors.contiguous(count, core(oldType)));
  }

  /**
   * Creates a type of {@code count} blocks, whose starts are {@code stride} elements of {@code
   * oldType} apart.
   */
  public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType) {
    return create(() -> TypeConstructors.vector(count, blockLength, stride, core(oldType)));
  }

  /** Creates a type of {@code count} blocks, whose starts are {@code stride} bytes apart. */
  public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType) {
    return create(() -> TypeConstructors.hvector(count, blockLength, stride, core(oldType)));
  }

  /** Creates a type of blocks whose {@code displacements} are in elements of {@code oldType}. */
  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType) {
    return create(
        () ->
            TypeConstructors.indexed(
                longs("blockLengths", blockLengths),
                longs("displacements", displacements),
                core(oldType)));
  }

  /** Creates a type of blocks whose {@code displacements} are in bytes. */
  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType) {
    return create(
        () ->
            TypeConstructors.hindexed(
                longs("blockLengths", blockLengths),
                longs("displacements", displacements),
                core(oldType)));
  }

  /** Creates a type of blocks of different types, whose {@code displacements} are in bytes. */
  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types) {
    return create(
        () ->
            TypeConstructors.struct(
                longs("blockLengths", blockLengths),
                longs("displacements", displacements),
                Arrays.stream(Arguments.given("types", types))
                    .map(Datatype::core)
                    .toArray(Type[]::new)));
  }

  /**
   * Creates the type of a block in an array of several dimensions. Its extent is the whole array's.
   *
   * @param order {@link MPI#ORDER_C} if the last index runs fastest, or else {@link
   *     MPI#ORDER_FORTRAN}
   */
  public static Datatype createSubarray(
      int[] sizes, int[] subsizes, int[] starts, int order, Datatype oldType) {
    return create(() -> ArrayDatatypes.subarray(sizes, subsizes, starts, order, core(oldType)));
  }

  /**
   * Creates the type of one rank's part in an array that is distributed over a grid of {@code size}
   * ranks. Its extent is the whole array's.
   *
   * @param gsizes the array's size in each dimension
   * @param distribs {@link MPI#DISTRIBUTE_BLOCK}, {@link MPI#DISTRIBUTE_CYCLIC} or {@link
   *     MPI#DISTRIBUTE_NONE} for each
   * @param dargs the length of a block in each, or {@link MPI#DISTRIBUTE_DFLT_DARG}
   * @param psizes the grid's size in each. The grid is always in row-major order.
   */
  public static Datatype createDarray(
      int size,
      int rank,
      int[] gsizes,
      int[] distribs,
      int[] dargs,
      int[] psizes,
      int order,
      Datatype oldType) {
    return create(
        () ->
            ArrayDatatypes.darray(
                size, rank, gsizes, distribs, dargs, psizes, order, core(oldType)));
  }

  /** Creates a type with the data of {@code oldType}, and a new lower bound and extent in bytes. */
  public static Datatype createResized(Datatype oldType, int lb, int extent) {
    return create(() -> TypeConstructors.resized(core(oldType), lb, extent));
  }

  private static long[] longs(String name, int @Nullable [] values) {
    if (values == null) {
      throw new CallException(ErrorClass.ARG, name + " is null");
    }
    return Arrays.stream(values).asLongStream().toArray();
  }

  /** Returns the lower bound, which is where an element begins, in elements of the base type. */
  public int getLb() {
    return inBaseElements(Type::lowerBound);
  }

  /** Returns the distance from one element to the next, in elements of the base type. */
  public int getExtent() {
    return inBaseElements(Type::extent);
  }

  /** Returns where an element's data begins, in elements of the base type. */
  public int getTrueLb() {
    return inBaseElements(Type::trueLowerBound);
  }

  /** Returns the span of an element's data, in elements of the base type. */
  public int getTrueExtent() {
    return inBaseElements(Type::trueExtent);
  }

  /**
   * Returns the size of one element's data, in elements of the base type. It is 1 for {@link
   * MPI#INT}.
   */
  public int getSize() {
    return inBaseElements(Type::bytes);
  }

  /** Returns the size of one element's data, in bytes. It is 4 for {@link MPI#INT}. */
  public long getByteSize() {
    return live().bytes();
  }

  /** Returns the distance from one element to the next, in bytes. */
  public long getByteExtent() {
    return live().extent();
  }

  /** Returns {@link MPI#UNDEFINED} if the result does not fit in an int. */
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

  /** Commits the datatype, so that it can be used in communication. */
  public void commit() {
    if (live() instanceof DerivedType derived) {
      derived.commit();
    }
  }

  /**
   * Frees the datatype, which becomes null. Transfers that use it and datatypes made from it still
   * work.
   */
  @Override
  public void free() {
    if (!(live() instanceof DerivedType derived)) {
      throw new MPIException(
          new CallException(ErrorClass.TYPE, this + " is predefined, and cannot be freed"));
    }
    attributes.deleteAll();
    derived.free();
  }

  /** Returns whether it is {@link MPI#DATATYPE_NULL}, or was freed. */
  public boolean isNull() {
    return type == null || (type instanceof DerivedType derived && derived.isFreed());
  }

  /**
   * Works like {@link Comm#pack}, in a form that any host and any MPI can unpack.
   *
   * @param datarep {@code external32}
   */
  public long packExternal(
      String datarep, @Nullable Object inbuf, int incount, Object outbuf, long position) {
    return Errors.get(
        () ->
            ExternalPacking.pack(
                datarep, Buffers.of(inbuf), incount, core(this), Buffers.of(outbuf), position));
  }

  /**
   * Unpacks what {@link #packExternal} wrote at {@code position}, and returns the position after
   * it.
   */
  public long unpackExternal(
      String datarep, Object inbuf, long position, @Nullable Object outbuf, int outcount) {
    return Errors.get(
        () ->
            ExternalPacking.unpack(
                datarep, Buffers.of(inbuf), position, Buffers.of(outbuf), outcount, core(this)));
  }

  /** Returns the number of bytes that {@link #packExternal} writes for these elements. */
  public long packExternalSize(String datarep, int incount) {
    return Errors.get(() -> ExternalPacking.size(datarep, incount, core(this)));
  }

  /** Does the same as {@link #dup}. */
  @Override
  public Datatype clone() {
    return dup();
  }

  /** Creates a datatype with the same layout and attributes. It is committed if this one is. */
  public Datatype dup() {
    Datatype copy = create(() -> TypeConstructors.dup(core(this)));
    attributes.copyTo(copy.attributes);
    return copy;
  }

  /**
   * Sets the name for {@link #getName} and for error messages. A name that is too long for MPI is
   * truncated.
   */
  public void setName(String name) {
    Type live = live();
    int length = Errors.get(() -> Arguments.given("name", name)).length();
    this.name = name.substring(0, Math.min(length, MPI.MAX_OBJECT_NAME - 1));
    if (live instanceof DerivedType derived && length > 0) {
      derived.rename(this.name);
    }
  }

  /**
   * Returns the name that was set. The default is empty, or a name like {@code MPI_INT} for a
   * predefined type.
   */
  public String getName() {
    return type == null ? name : checked().name;
  }

  /** Creates a key for {@link #setAttr}. */
  public static int createKeyval() {
    return AttributeKeys.create(AttributeKeys.DATATYPE);
  }

  /** Frees a key. It stays valid until the last attribute that has it is deleted. */
  public static void freeKeyval(int keyval) {
    AttributeKeys.free(AttributeKeys.DATATYPE, keyval);
  }

  /** Attaches a value. */
  public void setAttr(int keyval, @Nullable Object value) {
    Errors.run(() -> AttributeKeys.set(checked().attributes, keyval, value));
  }

  /** Returns the attached value, or null. */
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

  /**
   * Returns the name that error messages use, such as {@code MPI.INT} or {@code vector of DOUBLE}.
   */
  @Override
  public String toString() {
    return type instanceof DerivedType
        ? type.toString()
        : "MPI." + (type == null ? "DATATYPE_NULL" : type);
  }
}
