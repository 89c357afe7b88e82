package dev.muster.junit;

import dev.muster.rank.Rank;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Runs a test method as one rank, in classes of that rank's own.
 *
 * @param originals JUnit's instances of the test class and those around it, the outermost first
 */
record RankTestRunner(
    ReflectiveInvocationContext<Method> call, List<Object> originals, boolean threads) {
  void run(Rank rank) throws ReflectiveOperationException {
    ClassLoader loader = new RankClassLoader(call.getTargetClass().getClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    Class<?> thisRank = loader.loadClass("mpi.ThisRank");
    invoke(method(thisRank, "adopt", Rank.class, boolean.class), null, rank, threads);
    List<Object> copies = copies(loader);
    Object test = copies.getLast();
    Class<?>[] parameters = call.getExecutable().getParameterTypes();
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] =
          parameters[i].isPrimitive()
              ? parameters[i]
              : Class.forName(parameters[i].getName(), false, loader);
    }
    @Nullable Object[] arguments = new Object[parameters.length];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = convertArgument(call.getArguments().get(i), parameters[i]);
    }
    copies.forEach(copy -> invokeAll(copy, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN));
    invoke(method(test.getClass(), call.getExecutable().getName(), parameters), test, arguments);
    copies
        .reversed()
        .forEach(copy -> invokeAll(copy, AfterEach.class, HierarchyTraversalMode.BOTTOM_UP));
    invoke(method(loader.loadClass("mpi.MPI"), "Finalize"), null);
  }

  private List<Object> copies(ClassLoader loader) throws ReflectiveOperationException {
    List<Object> copies = new ArrayList<>();
    for (Object original : originals) {
      Class<?> type = loader.loadClass(original.getClass().getName());
      Object copy =
          copies.isEmpty()
              ? ReflectionSupport.newInstance(type)
              : ReflectionSupport.newInstance(type, copies.getLast());
      for (Field from : AnnotationSupport.findAnnotatedFields(original.getClass(), TempDir.class)) {
        Field to =
            loader.loadClass(from.getDeclaringClass().getName()).getDeclaredField(from.getName());
        from.setAccessible(true);
        to.setAccessible(true);
        to.set(copy, from.get(original));
      }
      copies.add(copy);
    }
    return copies;
  }

  /** Converts an argument for a rank, which has its own copies of the program's classes. */
  @SuppressWarnings("EnumOrdinal") // of two copies of one enum
  private static @Nullable Object convertArgument(@Nullable Object argument, Class<?> parameter) {
    if (argument == null || parameter.isPrimitive() || parameter.isInstance(argument)) {
      return argument;
    }
    if (argument instanceof Enum<?> constant && parameter.isEnum()) {
      return parameter.getEnumConstants()[constant.ordinal()];
    }
    throw new ExtensionConfigurationException(
        "A rank cannot be given a "
            + parameter.getName()
            + ", as it has its own copy of that class."
            + " Pass primitives, enums or classes of the JDK.");
  }

  private static void invokeAll(
      Object test, Class<? extends Annotation> marker, HierarchyTraversalMode order) {
    for (Method method : AnnotationSupport.findAnnotatedMethods(test.getClass(), marker, order)) {
      if (method.getParameterCount() > 0) {
        throw new ExtensionConfigurationException(
            "With @Ranks, " + method.getName() + " cannot have parameters. Give them to the test.");
      }
      invoke(method, test);
    }
  }

  private static Method method(Class<?> type, String name, Class<?>... parameters) {
    return ReflectionSupport.findMethod(type, name, parameters).orElseThrow();
  }

  private static void invoke(
      Method method, @Nullable Object target, @Nullable Object... arguments) {
    ReflectionSupport.invokeMethod(method, target, arguments);
  }
}
