/* Prints what the library says of datatypes, operations and wrong calls. MPICH must print the same. One rank. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define SELF MPI_COMM_SELF
#define LENGTH(array) (int)(sizeof array / sizeof *array)
#define CLASS(call) printf("%s: class %d\n", #call, class_of(call))

static uint64_t seed = 1;

static int between(int least, int most) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return least + (int)((seed >> 33) % (unsigned)(most - least + 1));
}

static int class_of(int code) {
  MPI_Error_class(code, &code);
  return code;
}

static unsigned hash(const void *bytes, size_t length) {
  unsigned sum = 0;
  for (size_t i = 0; i < length; i++) sum = sum * 31 + ((const unsigned char *)bytes)[i];
  return sum;
}

static const char *name_of(MPI_Datatype type) {
  static char name[MPI_MAX_OBJECT_NAME];
  int length;
  if (type == MPI_DATATYPE_NULL) return "none";
  MPI_Type_get_name(type, name, &length);
  return name;
}

static MPI_Datatype random_type(int depth) {
  MPI_Datatype basic[] = {MPI_CHAR, MPI_SHORT, MPI_INT, MPI_DOUBLE, MPI_SHORT_INT, MPI_LONG_DOUBLE};
  if (depth == 0) return basic[between(0, LENGTH(basic) - 1)];
  MPI_Datatype old = random_type(between(0, depth - 1)), type, members[3];
  int count = between(0, 9) ? between(1, 3) : 0, lengths[3], indices[3], large = between(0, 1);
  MPI_Count long_lengths[3], long_indices[3], long_offsets[3];
  MPI_Aint offsets[3];
  for (int i = 0; i < 3; i++) {
    long_lengths[i] = lengths[i] = between(0, 9) ? between(1, 3) : 0;
    long_indices[i] = indices[i] = between(-4, 8);
    long_offsets[i] = offsets[i] = between(-20, 60);
  }
  switch (between(0, 11)) {
    case 0:
      large ? MPI_Type_contiguous_c(count, old, &type) : MPI_Type_contiguous(count, old, &type);
      break;
    case 1:
      large ? MPI_Type_vector_c(count, lengths[0] + 1, indices[0], old, &type)
            : MPI_Type_vector(count, lengths[0] + 1, indices[0], old, &type);
      break;
    case 2:
      large ? MPI_Type_create_hvector_c(count, lengths[0] + 1, offsets[0], old, &type)
            : MPI_Type_create_hvector(count, lengths[0] + 1, offsets[0], old, &type);
      break;
    case 3:
      large ? MPI_Type_indexed_c(count, long_lengths, long_indices, old, &type) : MPI_Type_indexed(count, lengths, indices, old, &type);
      break;
    case 4:
      large ? MPI_Type_create_hindexed_c(count, long_lengths, long_offsets, old, &type)
            : MPI_Type_create_hindexed(count, lengths, offsets, old, &type);
      break;
    case 5:
      large ? MPI_Type_create_indexed_block_c(count, lengths[0] + 1, long_indices, old, &type)
            : MPI_Type_create_hindexed_block(count, lengths[0] + 1, offsets, old, &type);
      break;
    case 6:
      large ? MPI_Type_create_resized_c(old, offsets[0], offsets[1], &type) : MPI_Type_create_resized(old, offsets[0], offsets[1], &type);
      break;
    case 7:
      large ? MPI_Type_create_subarray_c(2, (MPI_Count[]){3, 4}, (MPI_Count[]){2, 2}, (MPI_Count[]){1, count / 2}, MPI_ORDER_C, old, &type)
            : MPI_Type_create_subarray(2, (int[]){3, 4}, (int[]){2, 2}, (int[]){1, count / 2}, MPI_ORDER_FORTRAN, old, &type);
      break;
    case 8:
      MPI_Type_create_darray_c(2, large, 1, (MPI_Count[]){5}, (int[]){MPI_DISTRIBUTE_BLOCK}, (int[]){MPI_DISTRIBUTE_DFLT_DARG}, (int[]){2},
                               MPI_ORDER_C, basic[count], &type);
      break;
    default:
      for (int i = 0; i < count; i++) members[i] = between(0, 2) ? random_type(between(0, depth - 1)) : old;
      large ? MPI_Type_create_struct_c(count, long_lengths, long_offsets, members, &type)
            : MPI_Type_create_struct(count, lengths, offsets, members, &type);
  }
  MPI_Count size, lower, extent, numbers[4], counts[16];
  int combiner, integers[16];
  MPI_Type_size_c(type, &size);
  MPI_Type_get_extent_c(type, &lower, &extent);
  MPI_Type_get_envelope_c(type, numbers, numbers + 1, numbers + 2, numbers + 3, &combiner);
  MPI_Type_get_contents_c(type, 16, 3, 16, 3, integers, offsets, counts, members);
  printf("combiner %d of", combiner);
  for (int i = 0; i < numbers[0]; i++) printf(" i%d", integers[i]);
  for (int i = 0; i < numbers[1]; i++) printf(" a%ld", (long)offsets[i]);
  for (int i = 0; i < numbers[2]; i++) printf(" c%ld", (long)counts[i]);
  for (int i = 0; i < numbers[3]; i++) {
    MPI_Count old_lower, old_extent, old_size;
    MPI_Type_get_extent_c(members[i], &old_lower, &old_extent);
    MPI_Type_size_c(members[i], &old_size);
    printf(" [%s %ld %ld %ld]", name_of(members[i]), (long)old_size, (long)old_lower, (long)old_extent);
  }
  printf(": size %ld, lb %ld, extent %ld\n", (long)size, (long)lower, (long)extent);
  return type;
}

static void predefined_types(void) {
  MPI_Datatype types[] = {MPI_REAL2, MPIX_C_FLOAT16, MPIX_BFLOAT16, MPI_INTEGER16, MPI_LOGICAL1, MPI_LOGICAL16, MPI_C_FLOAT_COMPLEX};
  for (int i = 0; i < LENGTH(types); i++) {
    int size;
    MPI_Aint lower, extent;
    MPI_Datatype padded;
    MPI_Type_size(types[i], &size);
    MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, size}, (MPI_Datatype[]){types[i], MPI_CHAR}, &padded);
    MPI_Type_get_extent(padded, &lower, &extent);
    printf("%s: size %d, with a char %ld\n", name_of(types[i]), size, (long)extent);
  }
  MPI_Datatype type, values[] = {MPI_SHORT, MPI_INT, MPI_LONG, MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE, MPI_CHAR, MPI_INT32_T};
  for (int i = 0; i < LENGTH(values); i++) {
    for (int index = 0; index < 4; index++) {
      MPI_Type_get_value_index(values[i], values[index], &type);
      printf("pair %d %d: %s\n", i, index, name_of(type));
    }
  }
  int classes[] = {MPI_TYPECLASS_INTEGER, MPI_TYPECLASS_REAL, MPI_TYPECLASS_COMPLEX};
  for (int i = 0; i < LENGTH(classes); i++) {
    for (int size = 1; size <= 64; size *= 2) {
      int code = MPI_Type_match_size(classes[i], size, &type);
      printf("class %d, size %d: %s, class %d\n", i, size, code ? "none" : name_of(type), class_of(code));
    }
  }
}

static void reductions(void) {
  MPI_Op ops[] = {MPI_SUM, MPI_PROD, MPI_MAX, MPI_MIN, MPI_BAND, MPI_BXOR};
  for (int op = 0; op < LENGTH(ops); op++) {
    uint16_t in[64], inout[64];
    for (int i = 0; i < 64; i++) in[i] = between(0, 0xffff), inout[i] = between(0, 0xffff);
    MPI_Reduce_local(in, inout, 8, MPI_INTEGER16, ops[op]);
    printf("op %d on MPI_INTEGER16: %x\n", op, hash(inout, sizeof inout));
  }
}

static void packing(void) {
  long records[] = {1, -2, 3, -4, 5, -6, 7, -8, 9, -10}, back[10] = {0};
  MPI_Datatype type, large;
  MPI_Type_vector(2, 2, 3, MPI_LONG, &type);
  MPI_Type_commit(&type);
  char packed[100];
  MPI_Aint size, position = 3, read = 3;
  MPI_Pack_external_size("external32", 2, type, &size);
  MPI_Pack_external("external32", records, 2, type, packed, sizeof packed, &position);
  MPI_Unpack_external("external32", packed, position, &read, back, 2, type);
  printf("external32: %ld %ld %ld %x %x\n", (long)size, (long)position, (long)read, hash(packed + 3, size), hash(back, sizeof back));

  int at = 0, number;
  MPI_Count bytes;
  MPI_Pack_size_c(3000000000, MPI_INT, SELF, &bytes);
  MPI_Pack_size(1000000000, MPI_INT, SELF, &at);
  printf("long packs: %ld %d\n", (long)bytes, at);
  MPI_Type_contiguous_c(3000000000, MPI_INT, &large);
  CLASS(MPI_Type_get_envelope(large, &at, &at, &at, &number));
  CLASS(MPI_Type_get_contents(large, 1, 1, 1, &at, &size, &type));
  CLASS(MPI_Type_create_f90_integer(39, &type));
  CLASS(MPI_Type_create_f90_real(34, 1, &type));
  CLASS(MPI_Reduce_local(packed, packed + 1, 1, MPI_BYTE, MPI_MAX));

  CLASS(MPI_Get_address(MPI_BUFFER_AUTOMATIC, &size));

  MPIX_Iov iov[8];
  MPI_Count count;
  MPI_Type_vector(5, 2, -3, MPI_INT, &type);
  MPI_Type_commit(&type);
  MPIX_Type_iov_len(type, 31, &count, &bytes);
  printf("iov: %ld %ld", (long)count, (long)bytes);
  MPIX_Type_iov(type, 2, iov, 8, &count);
  for (int i = 0; i < count; i++) printf(", %ld+%ld", (long)iov[i].iov_base, (long)iov[i].iov_len);
  puts("");
}

static MPI_Datatype ints_at(int first, int length, int second) {
  MPI_Datatype type;
  MPI_Type_indexed(2, (int[]){length, 1}, (int[]){first, second}, MPI_INT, &type);
  MPI_Type_commit(&type);
  return type;
}

static int view(MPI_File file, MPI_Datatype etype, MPI_Datatype filetype) {
  return MPI_File_set_view(file, 0, etype, filetype, "native", MPI_INFO_NULL);
}

static void files(void) {
  MPI_File file;
  MPI_Datatype empty, etype, filetype;
  MPI_Info hints;
  char text[MPI_MAX_INFO_VAL];
  MPI_Info_create(&hints);
  MPI_Info_set(hints, "cb_nodes", "7");
  MPI_Info_set(hints, "cb_buffer_size", "65536");
  MPI_Info_set(hints, "romio_cb_write", "perhaps");
  MPI_Info_set(hints, "romio_ds_read", "disable");
  CLASS(MPI_File_open(SELF, "ufs:caf\xe9 %41?#.bin", MPI_MODE_CREATE | MPI_MODE_RDWR, hints, &file));
  printf("has its name: %d\n", fopen("caf\xe9 %41?#.bin", "r") != NULL);
  MPI_File_get_info(file, &hints);
  const char *keys[] = {"cb_nodes", "cb_buffer_size", "romio_cb_read", "romio_ds_read", "mpi_memory_alloc_kinds"};
  for (int i = 0, found; i < LENGTH(keys); i++) {
    MPI_Info_get(hints, keys[i], sizeof text - 1, text, &found);
    printf("%s: %s\n", keys[i], found ? text : "none");
  }
  MPI_Type_contiguous(0, MPI_INT, &empty);
  MPI_Type_commit(&empty);
  CLASS(view(file, empty, empty));
  CLASS(view(file, MPI_INT, MPI_SHORT));
  CLASS(view(file, MPI_INT, ints_at(-2, 1, 2)));
  CLASS(view(file, MPI_INT, ints_at(0, 3, 1)));
  CLASS(view(file, ints_at(3, 1, 0), ints_at(0, 1, 3)));
  CLASS(view(file, MPI_INT, ints_at(0, 1, 3)));
  MPI_Offset displacement;
  int number, combiner;
  MPI_File_get_view(file, &displacement, &etype, &filetype, text);
  MPI_Type_get_envelope(filetype, &number, &number, &number, &combiner);
  printf("view: %s, combiner %d\n", name_of(etype), combiner);
  CLASS(MPI_File_write(file, text, 3, MPI_CHAR, MPI_STATUS_IGNORE));
  CLASS(MPI_File_write_all_end(file, text, MPI_STATUS_IGNORE));
  CLASS(MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "unknown", MPI_INFO_NULL));
  CLASS(MPI_Register_datarep("other", MPI_CONVERSION_FN_NULL, MPI_CONVERSION_FN_NULL, NULL, NULL));
  MPI_File_close(&file);
  MPI_File_open(SELF, "caf\xe9 %41?#.bin", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  CLASS(view(file, MPI_INT, ints_at(3, 1, 0)));
  CLASS(view(file, MPI_INT, ints_at(0, 3, 1)));
  CLASS(MPI_File_write(file, text, 1, MPI_INT, MPI_STATUS_IGNORE));
  MPI_File_close(&file);
  CLASS(MPI_File_delete("caf\xe9 %41?#.bin", MPI_INFO_NULL));
  CLASS(MPI_File_delete("caf\xe9 %41?#.bin", MPI_INFO_NULL));
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(SELF, MPI_ERRORS_RETURN);
  predefined_types();
  reductions();
  packing();
  files();
  for (int i = 0; i < 1500; i++) random_type(3);
  MPI_Finalize();
  return 0;
}
