package dev.muster.generator;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code Generator DIRECTORY VERSION} writes all generated files into a directory. */
public final class Generator {
  private static final String JAVA = "java/dev/muster/abi/";

  private Generator() {}

  public static void main(String[] arguments) throws IOException {
    Tables tables = Tables.read();
    Map<String, String> files = new TreeMap<>();
    files.put("include/mpi.h", CHeader.of(tables, Abi.MPICH, arguments[1]));
    files.put("include/mpi_abi.h", CHeader.of(tables, Abi.STANDARD, arguments[1]));
    files.put("include/mpif.h", FortranModule.header(tables));
    files.put("include/mpi.f90", FortranModule.mpi(tables, true));
    files.put("include/mpi_f08.f90", FortranModule.f08(tables, true));
    files.put("include/no-descriptors/mpi.f90", FortranModule.mpi(tables, false));
    files.put("include/no-descriptors/mpi_f08.f90", FortranModule.f08(tables, false));
    files.put("c/functions.c", CShim.ofBothAbis(tables));
    files.put("c/mpich_functions.c", CShim.ofMpichsAbiOnly(tables));
    files.put("c/function_numbers.h", CShim.numbers(tables));
    files.put("c/subroutines.c", FortranShim.of(tables));
    files.put("c/modules.c", FortranModuleSymbols.of(tables));
    files.put(JAVA + "constant/Constants.java", JavaConstants.constants(tables));
    files.put(JAVA + "constant/Translation.java", JavaConstants.translation(tables));
    files.put(JAVA + "constant/ErrorClasses.java", JavaConstants.errorClasses(tables));
    files.put(
        JAVA + "datatype/PredefinedDatatypes.java", JavaConstants.predefinedDatatypes(tables));
    files.put(JAVA + "entry/FunctionNumbers.java", JavaEntries.numbers(tables));
    for (Abi abi : Abi.values()) {
      JavaEntries.of(tables, abi)
          .forEach((name, text) -> files.put(JAVA + "entry/" + name + ".java", text));
    }
    Path directory = Path.of(arguments[0]);
    for (Map.Entry<String, String> file : files.entrySet()) {
      update(directory.resolve(file.getKey()), file.getValue());
    }
    deleteOthers(directory, files.keySet());
  }

  /** Deletes what an earlier build generated and this one does not, as it would be compiled too. */
  private static void deleteOthers(Path directory, Set<String> generated) throws IOException {
    try (Stream<Path> tree = Files.walk(directory)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        String name = directory.relativize(file).toString().replace(File.separatorChar, '/');
        if (!generated.contains(name)) {
          Files.delete(file);
        }
      }
    }
  }

  /** An unchanged file keeps its modification time, so that it is not compiled again. */
  private static void update(Path file, String text) throws IOException {
    if (!Files.exists(file) || !Files.readString(file).equals(text)) {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    }
  }
}
