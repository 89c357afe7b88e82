package dev.muster.rank;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;

/**
 * Reads which calls a small Java program names, from the constant pools of its classes. A program
 * that is larger, or that may find classes by their names, counts as making any call.
 */
public final class CallsInClasses {
  /** Reading more would take a good part of the time that it could save. */
  private static final int MAX_CLASSES = 16;

  private static final int MAX_CLASS_PATH_ENTRIES = 8;

  private final String[] classPath;

  /** The program's classes that have been seen, in that order. */
  private final List<String> classes = new ArrayList<>();

  private final StringBuilder names = new StringBuilder();
  private boolean isIncomplete;

  private CallsInClasses(String classPath) {
    this.classPath = classPath.split(":", -1);
    this.isIncomplete = this.classPath.length > MAX_CLASS_PATH_ENTRIES;
  }

  /** Begins with the classes that have called {@code mpi.MPI} on a stack. */
  public static ProgramCalls ofCallers(StackTraceElement[] stack, String classPath) {
    CallsInClasses calls = new CallsInClasses(classPath);
    for (int i = stack.length - 1; i >= 0 && !stack[i].getClassName().equals("mpi.MPI"); i--) {
      calls.add(stack[i].getClassName().replace('.', '/'));
    }
    try {
      for (int i = 0; i < calls.classes.size() && !calls.isIncomplete; i++) {
        calls.read(calls.classes.get(i));
      }
    } catch (IOException | IllegalArgumentException unreadable) {
      return ProgramCalls.ANY;
    }
    return calls.isIncomplete || calls.classes.isEmpty()
        ? ProgramCalls.ANY
        : ProgramCalls.named(calls.names.toString().toLowerCase(Locale.ROOT));
  }

  private void add(String name) {
    if (name.startsWith("mpi/")) {
      names.append(' ').append(name, "mpi/".length(), name.length());
    } else if (name.startsWith("java/lang/reflect/") || name.equals("java/util/ServiceLoader")) {
      isIncomplete = true;
    } else if (!name.startsWith("java/") && !name.startsWith("[") && !classes.contains(name)) {
      classes.add(name);
      isIncomplete |= classes.size() > MAX_CLASSES;
    }
  }

  private void read(String name) throws IOException {
    for (PoolEntry entry : ClassFile.of().parse(bytesOf(name + ".class")).constantPool()) {
      if (entry instanceof ClassEntry named) {
        add(named.asInternalName());
      } else if (entry instanceof MethodRefEntry method
          && method.owner().asInternalName().startsWith("mpi/")) {
        names.append(' ').append(method.name().stringValue());
      }
    }
  }

  /** A class loader would first search all modules of the JDK for it, which takes far longer. */
  private byte[] bytesOf(String file) throws IOException {
    for (String entry : classPath) {
      File root = new File(entry.isEmpty() ? "." : entry);
      if (root.isFile()) {
        try (JarFile jar = new JarFile(root, false)) {
          ZipEntry found = jar.getEntry(file);
          if (found != null) {
            return jar.getInputStream(found).readAllBytes();
          }
        }
      } else if (new File(root, file).isFile()) {
        try (InputStream stream = new FileInputStream(new File(root, file))) {
          return stream.readAllBytes();
        }
      }
    }
    throw new FileNotFoundException(file);
  }
}
