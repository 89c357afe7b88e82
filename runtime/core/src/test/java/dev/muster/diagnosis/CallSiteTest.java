package dev.muster.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.security.cert.Certificate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallSiteTest {
  private static final StackTraceElement[] STACK =
      Stream.of("mpi.Errhandler get", "mpi.Comm get", "mpi.Win <init>", "mpi.WindowsTest over")
          .map(frame -> frame.split(" ", -1))
          .map(frame -> new StackTraceElement(frame[0], frame[1], "F.java", 9))
          .toArray(StackTraceElement[]::new);

  @Test
  void programsOwnClassInPackageMpiIsNoPartOfTheCall() {
    assertThat(CallSite.entry(STACK)).isEqualTo(2);
    assertThat(CallSite.of(STACK))
        .isEqualTo(new CallSite("new Win", "mpi.WindowsTest.over(F.java:9)"));
  }

  @Test
  void callIsFoundWhenSomeClassesComeFromTheCacheOfAnInstallationThatHasMoved() throws Exception {
    Class<?> cached = new MovedCache().define(CallSite.class);

    assertThat(cached.getMethod("entry", StackTraceElement[].class).invoke(null, (Object) STACK))
        .isEqualTo(2);
  }

  /** Gives a class the code source that it had when a start-up cache was made. */
  private static final class MovedCache extends ClassLoader {
    MovedCache() {
      super(CallSiteTest.class.getClassLoader());
    }

    Class<?> define(Class<?> type) throws IOException {
      try (InputStream file = type.getResourceAsStream(type.getSimpleName() + ".class")) {
        byte[] bytes = file.readAllBytes();
        CodeSource before =
            new CodeSource(URI.create("file:/before/mpi.jar").toURL(), (Certificate[]) null);
        return defineClass(
            type.getName(), bytes, 0, bytes.length, new ProtectionDomain(before, null));
      }
    }
  }
}
