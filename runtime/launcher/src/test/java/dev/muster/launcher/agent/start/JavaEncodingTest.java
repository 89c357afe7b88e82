package dev.muster.launcher.agent.start;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.os.Executable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaEncodingTest {
  private static Executable java(Map<String, String> environment) {
    return new Executable("java", List.of("java", "Main"), environment);
  }

  @ParameterizedTest
  @CsvSource({"LC_ALL, C", "LANG, POSIX", "LC_CTYPE, de_DE.ISO-8859-1", "LANG, de_DE.utf8"})
  void usersLocaleIsKept(String variable, String locale) {
    Executable java = java(Map.of(variable, locale));
    assertThat(JavaEncoding.withUtf8(java, Set.of("C.UTF-8", "de_DE.utf8")::contains))
        .isEqualTo(java);
  }

  @Test
  void hostWithAnOldCLibraryHasAnotherLocale() {
    assertThat(JavaEncoding.withUtf8(java(Map.of()), "en_US.UTF-8"::equals))
        .isEqualTo(java(Map.of("LC_CTYPE", "en_US.UTF-8")));
  }

  @Test
  void hostWithNoLocalesStillHasUtf8OnTheStreamsThatTheUserHasNotSet() {
    Executable java = java(Map.of("JAVA_TOOL_OPTIONS", "-Dstdin.encoding=ISO-8859-1"));
    assertThat(JavaEncoding.withUtf8(java, _ -> false).arguments())
        .containsExactly("java", "-Dstderr.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "Main");
  }
}
