/*
 * A C program that is not linked to MPI. It opens each of its arguments, and calls run_bindings if that
 * has it. With "maps" for an argument, it prints the files that it has mapped instead.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static void print_maps(void) {
  char line[4096];
  FILE *maps = fopen("/proc/self/maps", "r");
  while (fgets(line, sizeof line, maps)) {
    if (strchr(line, '/')) fputs(strchr(line, '/'), stdout);
  }
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    if (strcmp(argv[i], "maps") == 0) {
      print_maps();
      continue;
    }
    void *library = dlopen(argv[i], RTLD_NOW);
    if (!library) return fprintf(stderr, "%s\n", dlerror());
    int (*run)(void) = dlsym(library, "run_bindings");
    if (run) run();
  }
}
