/*
 * Opens a libmpicxx, and reads lines of "size name" for its data. It prints the functions in each vtable,
 * the class and the handle of each object, and the value of each number.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const char *name_at(void *address) {
  Dl_info info;
  return dladdr(address, &info) && info.dli_sname && strstr(info.dli_sname, "3MPI") ? info.dli_sname : "-";
}

int main(int argc, char **argv) {
  void *library = dlopen(argv[1], RTLD_LAZY);
  if (!library) return fprintf(stderr, "%s\n", dlerror());
  char name[256];
  for (size_t size; scanf("%zx %255s", &size, name) == 2;) {
    void **data = dlsym(library, name);
    if (strncmp(name, "_ZTV", 4) == 0) {
      /* The four entries before these are the offset, the type and the destructors. */
      for (size_t i = 4; i < size / sizeof *data; i++) printf("%s %zu %s\n", name, i, name_at(data[i]));
    } else if (size == 16) {
      printf("%s %s %d\n", name, name_at(data[0]), *(int *)(data + 1));
    } else {
      printf("%s %lld\n", name, size == 4 ? *(int *)data : *(long long *)data);
    }
  }
}
