package dev.muster.fabric.verbs.jna;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.muster.fabric.verbs.ibv.LibraryLoader;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Loads libraries through JNA, and leaves no system property that a user's own JNA would read. */
public final class JnaLibraryLoader implements LibraryLoader {
  /** RTLD_NOW, without JNA's usual RTLD_GLOBAL. */
  private static final Map<String, ?> OPTIONS = Map.of(Library.OPTION_OPEN_FLAGS, 2);

  /** JNA unloads a library that nothing refers to. */
  private final Set<NativeLibrary> loaded = ConcurrentHashMap.newKeySet();

  /** Starts JNA, which reads and writes system properties only while it starts. */
  public JnaLibraryLoader() {
    Properties properties = System.getProperties();
    Map<String, Object> users = takeOut(properties);
    try {
      properties.setProperty("jna.nounpack", "true"); // or it looks for a directory to write to
      properties.setProperty("jna.platform.library.path", ""); // or it runs ldconfig
      loaded.add(NativeLibrary.getProcess());
    } finally {
      takeOut(properties);
      properties.putAll(users);
    }
  }

  private static Map<String, Object> takeOut(Properties properties) {
    Map<String, Object> taken = new HashMap<>();
    for (String name : properties.stringPropertyNames()) {
      if (name.startsWith("jna.") || name.startsWith("jnidispatch.")) {
        taken.put(name, properties.remove(name));
      }
    }
    return taken;
  }

  @Override
  public <T> T load(Class<T> functions, String file) {
    Library.Handler handler;
    try {
      handler = new Library.Handler(file, functions, OPTIONS);
    } catch (UnsatisfiedLinkError everyAttempt) {
      Throwable[] attempts = everyAttempt.getSuppressed();
      throw attempts.length > 0 && attempts[0] instanceof UnsatisfiedLinkError first
          ? first
          : everyAttempt;
    }
    loaded.add(handler.getNativeLibrary());
    return functions.cast(
        Proxy.newProxyInstance(functions.getClassLoader(), new Class<?>[] {functions}, handler));
  }

  @Override
  public void unload(Object library) {
    loaded.remove(of(library));
    of(library).close();
  }

  @Override
  public long address(Object library, String function) {
    return Pointer.nativeValue(of(library).getFunction(function));
  }

  @Override
  public int errno() {
    return Native.getLastError();
  }

  private static NativeLibrary of(Object library) {
    return ((Library.Handler) Proxy.getInvocationHandler(library)).getNativeLibrary();
  }
}
