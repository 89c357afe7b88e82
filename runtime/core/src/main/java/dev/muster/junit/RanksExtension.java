package dev.muster.junit;

import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Runs a copy of a test on each rank, in place of the test itself. */
final class RanksExtension implements InvocationInterceptor {
  private static final int MAX_RANKS = 128;

  @Override
  public void interceptTestMethod(
      Invocation<@Nullable Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    invocation.skip();
    Ranks ranks = annotation(context);
    if (ranks.value() < 1
        || ranks.value() > MAX_RANKS
        || ranks.hosts() < 1
        || ranks.hosts() > ranks.value()) {
      throw new ExtensionConfigurationException(
          "@Ranks asks for %d ranks on %d hosts: it takes 1 to %d ranks, and 1 host or more but no more than ranks"
              .formatted(ranks.value(), ranks.hosts(), MAX_RANKS));
    }
    List<Object> originals = context.getRequiredTestInstances().getAllInstances();
    new ThreadJob(ranks).run(new RankTestRunner(call, originals, ranks.threads())::run);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<@Nullable Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    interceptTestMethod(invocation, call, context);
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<@Nullable Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<@Nullable Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context) {
    invocation.skip();
  }

  /** Finds the method's annotation, or else that of the nearest class around it. */
  private static Ranks annotation(ExtensionContext context) {
    return AnnotationSupport.findAnnotation(context.getElement(), Ranks.class)
        .orElseGet(() -> annotation(context.getParent().orElseThrow()));
  }
}
