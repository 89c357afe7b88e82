package dev.muster.fabric.verbs.ibv;

import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Holds JNA and the one class that uses it. JNA cannot be relocated, as its native library names
 * its classes, so this is what keeps it apart from a user's own. That library lies unpacked beside
 * the jar, where JNA loads it with no need of a directory to write to.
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

  /** Never the parent's, which may be the native library of a user's JNA. */
  @Override
  public @Nullable URL getResource(String name) {
    return findResource(name);
  }
}
