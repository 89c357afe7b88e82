/* Representations of the program's own in every kind of access to a file, and packing in external32. Two ranks. */
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define CHECK(fact) ((fact) ? (void)0 : (void)(fprintf(stderr, "line %d: %s\n", __LINE__, #fact), MPI_Abort(WORLD, 1)))
#define OK(call) CHECK((call) == MPI_SUCCESS)
#define FAILS(class, call) CHECK(class_of(call) == class)
#define COUNT 40
#define DIGITS 6
#define WAYS 6

static int rank, refusing, state;

static int class_of(int code) {
  MPI_Error_class(code, &code);
  return code;
}

/* The representation "decimal" has an MPI_INT as six digits. An MPI_INT32_T has three, to show that the two are told apart. */
static int extent(MPI_Datatype type, MPI_Aint *bytes, void *extra) {
  CHECK(extra == &state);
  *bytes = type == MPI_INT ? DIGITS : type == MPI_INT32_T ? 3 : MPI_UNDEFINED;
  return MPI_SUCCESS;
}

/* The datatypes that it is given have one int. */
static int *value(void *user, MPI_Datatype type, MPI_Offset index) {
  MPI_Aint lower, stride;
  MPI_Type_get_extent(type, &lower, &stride);
  return (int *)((char *)user + index * stride);
}

static int write_decimal(void *user, MPI_Datatype type, int count, void *file, MPI_Offset position, void *extra) {
  for (int i = 0; i < count; i++) {
    char text[16];
    sprintf(text, "%06d", *value(user, type, position + i));
    memcpy((char *)file + DIGITS * i, text, DIGITS);
  }
  return refusing || extra != &state ? MPI_ERR_OTHER : MPI_SUCCESS;
}

static int read_decimal(void *user, MPI_Datatype type, int count, void *file, MPI_Offset position, void *extra) {
  for (int i = 0; i < count; i++) {
    char text[DIGITS + 1] = "";
    sscanf(memcpy(text, (char *)file + DIGITS * i, DIGITS), "%d", value(user, type, position + i));
  }
  return refusing || extra != &state ? MPI_ERR_OTHER : MPI_SUCCESS;
}

static int write_large(void *user, MPI_Datatype type, MPI_Count count, void *file, MPI_Offset position, void *extra) {
  return write_decimal(user, type, (int)count, file, position, extra);
}

static void move(MPI_File file, int writes, int way, int *values, MPI_Datatype type) {
  MPI_Status status;
  MPI_Request request;
  int count;
  switch (way) {
    case 0:
      OK(writes ? MPI_File_write(file, values, COUNT, type, &status) : MPI_File_read(file, values, COUNT, type, &status));
      break;
    case 1:
      OK(writes ? MPI_File_write_at_all(file, 0, values, COUNT, type, &status) : MPI_File_read_at_all(file, 0, values, COUNT, type, &status));
      break;
    case 2:
      OK(writes ? MPI_File_iwrite_all(file, values, COUNT, type, &request) : MPI_File_iread_all(file, values, COUNT, type, &request));
      OK(MPI_Wait(&request, &status));
      break;
    case 3:
      OK(writes ? MPI_File_write_all_begin(file, values, COUNT, type) : MPI_File_read_all_begin(file, values, COUNT, type));
      OK(writes ? MPI_File_write_all_end(file, values, &status) : MPI_File_read_all_end(file, values, &status));
      break;
    case 4:
      OK(writes ? MPI_File_write_ordered(file, values, COUNT, type, &status) : MPI_File_read_ordered(file, values, COUNT, type, &status));
      break;
    default:
      for (int turn = 0; turn < 2; turn++, MPI_Barrier(WORLD)) {
        if (turn == rank) OK(writes ? MPI_File_write_shared(file, values, COUNT, type, &status) : MPI_File_read_shared(file, values, COUNT, type, &status));
      }
  }
  MPI_Get_count(&status, type, &count);
  CHECK(count == COUNT);
}

static void representations(void) {
  OK(MPI_Register_datarep("decimal", read_decimal, write_decimal, extent, &state));
  OK(MPI_Register_datarep_c("write-only", MPI_CONVERSION_FN_NULL_C, write_large, extent, &state));
  FAILS(MPI_ERR_DUP_DATAREP, MPI_Register_datarep("decimal", read_decimal, write_decimal, extent, &state));
  FAILS(MPI_ERR_DUP_DATAREP, MPI_Register_datarep("external32", read_decimal, write_decimal, extent, &state));
  MPI_Datatype column, spread, narrow;
  MPI_Type_create_subarray(2, (int[]){COUNT, 2}, (int[]){COUNT, 1}, (int[]){0, rank}, MPI_ORDER_C, MPI_INT, &column);
  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spread);
  MPI_Type_vector(2, 1, 4, MPI_INT32_T, &narrow);
  MPI_Type_commit(&column);
  MPI_Type_commit(&spread);
  MPI_File file;
  OK(MPI_File_open(WORLD, "decimal.txt", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file));
  int values[2 * COUNT], back[COUNT];
  for (int way = 0; way < WAYS; way++) {
    int shared = way >= 4;
    for (int i = 0; i < COUNT; i++) values[2 * i] = 1000 * way + (shared ? rank * COUNT + i : 2 * i + rank);
    OK(MPI_File_set_view(file, 0, MPI_INT, shared ? MPI_INT : column, way == 3 ? "write-only" : "decimal", MPI_INFO_NULL));
    move(file, 1, way, values, spread);
    OK(MPI_File_sync(file));
    FILE *text = fopen("decimal.txt", "r");
    for (int i = 0, found; i < 2 * COUNT; i++) CHECK(fscanf(text, "%6d", &found) == 1 && found == 1000 * way + i);
    CHECK(fgetc(text) == EOF);
    fclose(text);
    if (way == 3) FAILS(MPI_ERR_CONVERSION, MPI_File_read_at(file, 0, back, 1, MPI_INT, MPI_STATUS_IGNORE));
    OK(MPI_File_set_view(file, 0, MPI_INT, shared ? MPI_INT : column, "decimal", MPI_INFO_NULL));
    move(file, 0, way, back, MPI_INT);
    for (int i = 0; i < COUNT; i++) CHECK(back[i] == values[2 * i]);
  }
  MPI_Aint bytes;
  OK(MPI_File_get_type_extent(file, narrow, &bytes));
  CHECK(bytes == 5 * 3);
  FAILS(MPI_ERR_VALUE_TOO_LARGE, MPI_File_get_type_extent(file, MPI_DOUBLE, &bytes));

  /* The file ends within the third value. */
  MPI_Status status;
  int count;
  OK(MPI_File_set_size(file, 2 * DIGITS + 1));
  back[2] = -1;
  OK(MPI_File_read_at(file, 0, back, COUNT, MPI_INT, &status));
  MPI_Get_count(&status, MPI_INT, &count);
  CHECK(count == 2 && back[1] == 1000 * (WAYS - 1) + 1 && back[2] == -1);

  /* One rank's failure is every rank's, and none is left waiting. */
  OK(MPI_File_set_view(file, 0, MPI_INT, column, "decimal", MPI_INFO_NULL));
  refusing = rank;
  FAILS(MPI_ERR_CONVERSION, MPI_File_write_all(file, values, COUNT, spread, &status));
  FAILS(MPI_ERR_CONVERSION, MPI_File_read_at_all(file, 0, back, COUNT, MPI_INT, &status));
  OK(MPI_File_close(&file));
}

static void external_packing(void) {
  struct record { long number; __int128 wide; uint16_t half; } one = {-2, ((__int128)1 << 120) + 5, 0x3c01}, back = {0};
  const unsigned char expected[22] = {0xff, 0xff, 0xff, 0xfe, 1, [19] = 5, 0x3c, 1};
  unsigned char packed[22];
  MPI_Datatype type;
  MPI_Type_create_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){0, offsetof(struct record, wide), offsetof(struct record, half)},
                         (MPI_Datatype[]){MPI_LONG, MPI_INTEGER16, MPI_REAL2}, &type);
  MPI_Type_commit(&type);
  MPI_Aint position = 0;
  FAILS(MPI_ERR_TRUNCATE, MPI_Pack_external("external32", &one, 1, type, packed, 21, &position));
  FAILS(MPI_ERR_UNSUPPORTED_DATAREP, MPI_Pack_external("decimal", &one, 1, type, packed, 22, &position));
  OK(MPI_Pack_external("external32", &one, 1, type, packed, 22, &position));
  CHECK(position == 22 && memcmp(packed, expected, 22) == 0);
  position = 0;
  OK(MPI_Unpack_external("external32", packed, 22, &position, &back, 1, type));
  CHECK(back.number == -2 && back.wide == one.wide && back.half == one.half);

  /* More than is converted at a time. */
  enum { MANY = 100000 };
  static long numbers[MANY];
  static unsigned char row[4 * MANY];
  for (int i = 0; i < MANY; i++) numbers[i] = -i;
  position = 0;
  OK(MPI_Pack_external("external32", numbers, MANY, MPI_LONG, row, sizeof row, &position));
  memset(numbers, 0, sizeof numbers);
  position = 0;
  OK(MPI_Unpack_external("external32", row, sizeof row, &position, numbers, MANY, MPI_LONG));
  for (int i = 0; i < MANY; i++) CHECK(numbers[i] == -i && row[4 * i + 3] == (unsigned char)-i);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  MPI_Comm_rank(WORLD, &rank);
  representations();
  external_packing();
  puts("ok");
  MPI_Finalize();
  return 0;
}
