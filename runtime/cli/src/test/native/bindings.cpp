// Uses the C++ bindings of MPI 2.2, on two ranks. Rank 0 prints what it sees, to be compared between two libraries.
// It can also be linked as a library for a C program to open, whose entry is run_bindings.
#include <mpi.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <typeinfo>

using namespace MPI;

static int rank;

#define SHOW(value) show(#value, static_cast<long long>(value))
static void show(const char *name, long long value) {
  if (rank == 0) printf("%s = %lld\n", name, value);
}

static void show(const char *name, const char *text) {
  if (rank == 0) printf("%s = %s\n", name, text);
}

// The compiler cannot know the object's class, so each call goes through the library's vtable.
template <class Object>
static Object &any(Object &object) {
  Object *volatile hidden = &object;
  return *hidden;
}

// The bindings must be ready before the program's own constructors run.
static const int early_type = any(INT);

static void messages() {
  Comm &world = any(COMM_WORLD);
  int other = 1 - rank, out[4] = {rank + 10, 1, 2, 3}, in[4] = {};
  Status status;
  world.Sendrecv(out, 3, INT, other, 7, in, 4, INT, ANY_SOURCE, ANY_TAG, status);
  SHOW(in[0] * 1000 + status.Get_source() * 100 + status.Get_tag() * 10 + any(status).Get_count(INT));
  Request receive = world.Irecv(in, 1, INT, other, 8);
  Prequest send = world.Send_init(out + 3, 1, INT, other, 8);
  any(send).Start();
  any(receive).Wait();
  any(send).Wait();
  any(send).Free();
  SHOW(in[0] + 10 * (receive == REQUEST_NULL));
  int counts[] = {1, 1}, displacements[] = {0, 4};
  Datatype types[] = {INT, INT};
  world.Alltoallw(out, counts, displacements, types, in, counts, displacements, types);
  SHOW(in[0] * 100 + in[1]);
  world.Allreduce(IN_PLACE, out, 1, INT, SUM);
  SHOW(out[0]);
}

static void concatenate(const void *in, void *inout, int count, const Datatype &type) {
  for (int i = 0; i < count; i++) static_cast<int *>(inout)[i] += 10 * static_cast<const int *>(in)[i] + 100 * type.Get_size();
}

static void datatypes() {
  Datatype vector = any(INT).Create_vector(2, 1, 3), old[1];
  any(vector).Commit();
  int integers[3], data[4] = {1, 2, 3, 4}, unpacked[2], position = 0, length;
  Aint none[1];
  any(vector).Get_contents(3, 0, 1, integers, none, old);
  SHOW(integers[2] * 10 + (old[0] == INT));
  char packed[64], name[MPI_MAX_OBJECT_NAME];
  any(vector).Pack(data, 1, packed, sizeof packed, position, COMM_WORLD);
  SHOW(position);
  position = 0;
  INT.Unpack(packed, sizeof packed, unpacked, 2, position, COMM_WORLD);
  SHOW(unpacked[1]);
  any(vector).Free();
  any(BOOL).Get_name(name, length);
  show("BOOL", name);
  Op op;
  op.Init(concatenate, false);
  int mine = rank + 1, all;
  any(COMM_WORLD).Allreduce(&mine, &all, 1, INT, op);
  SHOW(all * 10 + any(op).Is_commutative());
  any(op).Free();
}

static int copy_attribute(const Comm &comm, int, void *state, void *value, void *copy, bool &copied) {
  show("copied from", typeid(comm).name());
  *static_cast<char **>(copy) = static_cast<char *>(value) + *static_cast<int *>(state);
  copied = true;
  return SUCCESS;
}

static int delete_attribute(Comm &comm, int, void *value, void *) {
  SHOW(dynamic_cast<Cartcomm *>(&comm) != 0);
  show("deleted", static_cast<char *>(value));
  return SUCCESS;
}

static void communicators() {
  int dims[2] = {2, 1}, coords[2], step = 2, source, dest;
  bool periods[2] = {true, false}, keep[10] = {false, true};
  Cartcomm cart = any(COMM_WORLD).Create_cart(2, dims, periods, false);
  periods[0] = false;
  any(cart).Get_topo(2, dims, periods, coords);
  any(cart).Shift(0, 1, source, dest);
  Cartcomm row = any(cart).Sub(keep);
  SHOW(periods[0] * 100 + dest * 10 + any(row).Get_size());
  int keyval = Comm::Create_keyval(copy_attribute, delete_attribute, &step);
  any(cart).Set_attr(keyval, "value");
  Comm::Free_keyval(keyval);
  Comm &clone = any<Comm>(cart).Clone();
  SHOW(clone.Get_topology() == CART);
  clone.Free();
  delete &clone;
  any(cart).Free();
  Intercomm inter = any(COMM_SELF).Create_intercomm(0, COMM_WORLD, 1 - rank, 0);
  Intracomm merged = any(inter).Merge(rank == 0);
  SHOW(any(inter).Get_remote_size() * 10 + any(merged).Get_rank());
  any(row).Free();
  any(merged).Free();
  any(inter).Free();
  SHOW(Comm::Get_parent() == COMM_NULL);
}

static int handled;
static void count_errors(Comm &, int *code, ...) { handled = handled * 100 + Get_error_class(*code); }

static void errors() {
  Intracomm comm = COMM_WORLD.Dup();
  any(comm).Set_errhandler(ERRORS_THROW_EXCEPTIONS);
  try {
    any(comm).Send(&rank, 1, INT, 5, 0);
  } catch (Exception &exception) {
    SHOW(exception.Get_error_class() == ERR_RANK && *exception.Get_error_string());
  }
  SHOW(std::uncaught_exceptions());
  Errhandler counting = Comm::Create_errhandler(count_errors);
  any(comm).Set_errhandler(counting);
  any(counting).Free();
  any(comm).Send(&rank, 1, INT, 0, -5);
  any(comm).Call_errhandler(ERR_OTHER);
  any(comm).Call_errhandler(ERR_OTHER);
  SHOW(handled);
  any(comm).Free();
  any(FILE_NULL).Set_errhandler(ERRORS_THROW_EXCEPTIONS);
  try {
    File::Open(COMM_SELF, "missing", MODE_RDONLY, INFO_NULL);
  } catch (Exception &exception) {
    SHOW(exception.Get_error_class() == ERR_NO_SUCH_FILE);
  }
}

static int query(void *, Status &status) {
  any(status).Set_elements(INT, 3);
  any(status).Set_cancelled(false);
  return SUCCESS;
}
static int release(void *state) { return ++*static_cast<int *>(state), SUCCESS; }
static int cancel(void *, bool) { return SUCCESS; }

static void requests_windows_and_files() {
  int released = 0, exposed = 0, mine = rank + 5, both[2];
  Status status;
  Grequest request = Grequest().Start(query, release, cancel, &released);
  any(request).Complete();
  any(request).Wait(status);
  SHOW(any(status).Get_count(INT) * 10 + released);
  Win win = Win::Create(&exposed, sizeof exposed, 1, INFO_NULL, COMM_WORLD);
  any(win).Fence(0);
  any(win).Put(&mine, 1, INT, 1 - rank, 0, 1, INT);
  any(win).Fence(0);
  any(win).Free();
  SHOW(exposed);
  File file = File::Open(COMM_WORLD, "bindings.bin", MODE_CREATE | MODE_RDWR | MODE_DELETE_ON_CLOSE, INFO_NULL);
  any(file).Set_view(0, INT, INT, "native", INFO_NULL);
  any(file).Write_at_all(rank, &mine, 1, INT);
  any(file).Sync();
  any(COMM_WORLD).Barrier();
  any(file).Sync();
  any(file).Read_at(0, both, 2, INT, status);
  SHOW(both[0] * 1000 + both[1] * 100 + any(file).Get_size() * 10 + status.Get_count(INT));
  any(file).Close();
}

extern "C" int run_bindings() {
  Init();
  rank = any(COMM_WORLD).Get_rank();
  SHOW(early_type == MPI_INT);
  if (getenv("MISTAKE")) any(COMM_WORLD).Bcast(&rank, 1, INT, 7);
  messages();
  datatypes();
  communicators();
  errors();
  requests_windows_and_files();
  Finalize();
  SHOW(Is_finalized());
  return 0;
}

int main() { return run_bindings(); }
