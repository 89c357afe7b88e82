/* Reads the dynamic sections of the program and of the libraries that are loaded with it. */
#include <link.h>
#include <string.h>

#include "internal.h"

static const ElfW(Dyn) *dynamic_section(const struct dl_phdr_info *object) {
  static const ElfW(Dyn) none = {.d_tag = DT_NULL};
  for (int i = 0; i < object->dlpi_phnum; i++) {
    if (object->dlpi_phdr[i].p_type == PT_DYNAMIC) return (void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
  }
  return &none;
}

static uintptr_t value_of(const struct dl_phdr_info *object, int tag) {
  for (const ElfW(Dyn) *entry = dynamic_section(object); entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

static const void *table(const struct dl_phdr_info *object, int tag) {
  uintptr_t address = value_of(object, tag);
  /* The loader does not relocate a dynamic section that is read-only. */
  return (void *)(address < object->dlpi_addr ? address + object->dlpi_addr : address);
}

const char *muster_named_library(const struct dl_phdr_info *object, int tag, int (*is_wanted)(const char *name)) {
  const char *strings = table(object, DT_STRTAB);
  for (const ElfW(Dyn) *entry = dynamic_section(object); entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == tag && is_wanted(strings + entry->d_un.d_val)) return strings + entry->d_un.d_val;
  }
  return NULL;
}

int muster_has_in_a_name(const struct dl_phdr_info *object, const char *text) {
  return memmem(table(object, DT_STRTAB), value_of(object, DT_STRSZ), text, strlen(text)) != NULL;
}

int muster_each_import(const struct dl_phdr_info *object, int (*visit)(const char *name, void **slot)) {
  static const int TABLES[][2] = {{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}};
  const char *strings = table(object, DT_STRTAB);
  const ElfW(Sym) *symbols = table(object, DT_SYMTAB);
  for (int t = 0; t < 2; t++) {
    const ElfW(Rela) *relocations = table(object, TABLES[t][0]);
    size_t count = value_of(object, TABLES[t][1]) / sizeof *relocations;
    for (size_t i = 0; i < count; i++) {
      const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
      if (!symbol->st_name || symbol->st_shndx != SHN_UNDEF) continue;
      if (visit(strings + symbol->st_name, (void **)(object->dlpi_addr + relocations[i].r_offset))) return 1;
    }
  }
  return 0;
}

static int find_code_location(struct dl_phdr_info *object, size_t size, void *found) {
  struct muster_code_location *location = found;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *part = &object->dlpi_phdr[i];
    if (part->p_type == PT_LOAD && location->address - object->dlpi_addr - part->p_vaddr < part->p_memsz) {
      *location = (struct muster_code_location){location->address - object->dlpi_addr, object->dlpi_name};
      return 1;
    }
  }
  return 0;
}

int muster_locate(struct muster_code_location *location) { return dl_iterate_phdr(find_code_location, location); }
