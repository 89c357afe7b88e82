package dev.muster.fabric.verbs.ibv;

import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The class loader of JNA and of the one class that uses it. JNA cannot be relocated to another
 * package, as its native library refers to its classes by name. So this loader is what keeps it
 * apart from a user's own JNA. That native library lies unpacked beside the jar, so JNA needs no
 * directory to write to.
 */
final class JnaClassLoader extends URLClassLoader {
  static final String JAR = "jna.jar";

  private static final String JNA_LOADER = "dev.muster.fabric.verbs.jna.JnaLibraryLoader";

  private JnaClassLoader(Path directory) throws MalformedURLException {
    super(
        "muster-jna",
        new URL[] {directory.toUri().toURL(), directory.resolve(JAR).toUri().toURL()},
        LibraryLoader.class.getClassLoader());
  }

  /** Starts the JNA in a directory. A process can do so once. */
  static LibraryLoader load(Path directory) throws IOException, ReflectiveOperationException {
    return (LibraryLoader)
        new JnaClassLoader(directory).loadClass(JNA_LOADER).getConstructor().newInstance();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("com.sun.jna.") && !name.startsWith(JNA_LOADER)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      return name.startsWith(JNA_LOADER) ? defineOurs(name) : findClass(name);
    }
  }

  private Class<?> defineOurs(String name) throws ClassNotFoundException {
    try (InputStream in =
        LibraryLoader.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] code = in.readAllBytes();
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  /** Never asks the parent loader, which may have the native library of a user's JNA. */
  @Override
  public @Nullable URL getResource(String name) {
    return findResource(name);
  }
}
