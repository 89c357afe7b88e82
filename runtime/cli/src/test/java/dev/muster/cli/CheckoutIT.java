package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import dev.muster.cli.Terminal.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * {@code ./muster}, in a copy of the sources, with no C compiler. One test, as each build takes a
 * while.
 */
class CheckoutIT {
  private static final String BUILDING = "muster: building";

  @RegisterExtension final Terminal terminal = new Terminal();

  @Test
  void buildsOnceWhatIsStaleAndRunsPi() throws Exception {
    terminal
        .run(
            "mkdir 'a clone' && tar -C \"$1\" --exclude=target --exclude=.git -c . | tar -xm -C a*",
            Built.CHECKOUT)
        .succeeded();
    Path clone = terminal.directory().resolve("a clone");
    Path home = clone.resolve("runtime/cli/target/muster");

    terminal.export("CC", "no-such-compiler");
    terminal.write("a clone/.mvn/maven.config", "-Dmuster.skipCaches\n");
    Running other = terminal.start("'a clone/muster' home");
    Result pi = terminal.run("cd a* && ./muster run examples/pi/mpijob.yaml").succeeded();
    Result found = other.finish().succeeded();
    assertThat(pi.out()).matches("pi is approximately 3\\.14159265358\\d* \\(ranks: 4\\)\n");
    assertThat(found.out()).isEqualTo(home + "\n");
    assertThat(pi.err() + found.err())
        .containsOnlyOnce(BUILDING)
        .containsOnlyOnce("the library for C and Fortran is left out");
    assertThat(terminal.run("\"$1\"/bin/mpicc x.c", home).err())
        .contains("was built with no C compiler");
    assertThat(clone.resolve("operator/target")).doesNotExist();

    Path marker = Files.createFile(home.resolve("lib/witness"));
    assertThat(terminal.run("'a clone/muster' home")).isEqualTo(new Result(0, home + "\n", ""));
    assertThat(marker).exists();

    terminal.write("a clone/crds/src/main/java/Broken.java", "class Broken {");
    Result broken = terminal.run("'a clone/muster' home");
    assertThat(broken.code()).isNotZero();
    assertThat(broken.out()).isEmpty();
    assertThat(broken.err()).contains(BUILDING, "Broken.java");
  }
}
