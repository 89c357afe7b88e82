package mpi;

import dev.muster.datatype.DerivedType;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link Struct}, which are fixed once its datatype is asked for. */
final class StructFields {
  private record Field(Datatype type, int offset, int length) {}

  private record Finished(Datatype type, int extent) {}

  private final List<Field> fields = new ArrayList<>();
  private final @Nullable Datatype predefined;
  private int end;
  private volatile @Nullable Finished finished;

  StructFields(@Nullable Datatype predefined) {
    this.predefined = predefined;
  }

  synchronized int add(Datatype type, int length) {
    checkOpen();
    long extent = Errors.get(() -> Datatype.core(type)).extent();
    if (length < 0 || extent < 0 || (length > 0 && extent > (Integer.MAX_VALUE - end) / length)) {
      throw refusal(
          ErrorClass.COUNT,
          "length " + length + " of " + type + " does not fit a struct of 0 to 2^31 - 1 bytes");
    }
    int offset = end;
    fields.add(new Field(type, offset, length));
    end += (int) (extent * length);
    return offset;
  }

  synchronized void skipTo(int offset) {
    checkOpen();
    if (offset < end) {
      throw new IllegalArgumentException(
          "offset " + offset + " lies within the fields so far, which end at " + end);
    }
    end = offset;
  }

  Datatype type() {
    return finished().type();
  }

  int extent() {
    return finished().extent();
  }

  boolean has(Datatype type, int offset, int index) {
    return fields.stream()
        .anyMatch(f -> f.offset == offset && f.type.equals(type) && index >= 0 && index < f.length);
  }

  private Finished finished() {
    Finished known = finished;
    return known != null ? known : finish();
  }

  private synchronized Finished finish() {
    Finished known = finished;
    if (known == null) {
      Datatype type = predefined != null ? predefined : build();
      known = new Finished(type, type.getExtent());
      finished = known;
    }
    return known;
  }

  private Datatype build() {
    Datatype type =
        Datatype.createStruct(
            fields.stream().mapToInt(Field::length).toArray(),
            fields.stream().mapToInt(Field::offset).toArray(),
            fields.stream().map(Field::type).toArray(Datatype[]::new));
    type.commit();
    ((DerivedType) Datatype.core(type)).ignoreByteOrder();
    return type;
  }

  private void checkOpen() {
    if (finished != null) {
      throw refusal(ErrorClass.TYPE, "the struct is in use; add all its fields before that");
    }
  }

  private static MPIException refusal(ErrorClass errorClass, String message) {
    return new MPIException(new CallException(errorClass, message));
  }
}
