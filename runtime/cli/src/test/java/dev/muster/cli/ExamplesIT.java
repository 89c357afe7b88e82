package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The distribution's examples. Each fails by itself unless it finds its known answer. */
class ExamplesIT {
  private static final Path EXAMPLES = Built.HOME.resolve("examples");

  @RegisterExtension final Terminal terminal = new Terminal();

  @Test
  void conjugateGradientConverges() throws Exception {
    assertThat(terminal.run("muster run \"$1/cg/mpijob.yaml\"", EXAMPLES).succeeded().out())
        .matches("cg: \\d{3} iterations, error \\d.\\de-1\\d \\(ranks: 4\\)\n");
  }

  /** Two ranks at 10 degrees and one at 25 have a mean of 15. */
  @Test
  void theCoupledModelsKeepTheirHeat() throws Exception {
    assertThat(
            terminal
                .run("muster run \"$1/coupled/mpijob.yaml\"", EXAMPLES)
                .succeeded()
                .out()
                .lines())
        .containsExactlyInAnyOrder(
            "ocean: group 0, 2 rank(s), 15 degrees", "air: group 1, 1 rank(s), 15 degrees");
  }

  @Test
  @Tag("long")
  void stepsRunInTurn() throws Exception {
    assertThat(terminal.run("muster run \"$1/steps/mpijob.yaml\"", EXAMPLES).succeeded().out())
        .matches("Step 1.*\nStep 2.*3.14159.*ranks: 2.\nStep 3.*\ncg: .*ranks: 4.\n");
  }

  /** The exact volumes are π, 4π/3, π²/2 and 8π²/15. */
  @Test
  @Tag("long")
  void sweepRunsEachParameterOnItsWorkerOrAsAJob() throws Exception {
    assertThat(terminal.run("muster run \"$1/sweep/mpijob.yaml\"", EXAMPLES).succeeded().lines())
        .containsExactlyInAnyOrder(
            "sweep-worker-0: the ball in 2 dimensions has a volume of 3.1",
            "sweep-worker-1: the ball in 3 dimensions has a volume of 4.2",
            "sweep-worker-0: the ball in 4 dimensions has a volume of 4.9",
            "sweep-worker-1: the ball in 5 dimensions has a volume of 5.3");
    String one = "sed s/PARAMETER/3/ \"$1/sweep/template.yaml\" | muster run -";
    assertThat(terminal.run(one, EXAMPLES).succeeded().out()).endsWith("volume of 4.2\n");
  }

  @Test
  void heatResumesFromItsCheckpointOnAnotherNumberOfRanksAndDrawsThePlate() throws Exception {
    Result crash = terminal.run("mpiexec -n 3 java -cp \"$1/examples.jar\" Heat out 600", EXAMPLES);
    assertThat(crash.code()).isOne();
    assertThat(crash.err()).contains("crashing at step 600");

    String resume = "sed s,/tmp/heat,out, \"$1/heat/mpijob.yaml\" | MUSTER_ATTEMPT=2 muster run -";
    assertThat(terminal.run(resume, EXAMPLES).succeeded().out())
        .matches("resuming after step 500\nheat: 1000 steps, error \\d.\\de-1\\d, .*\n");
    BufferedImage picture = ImageIO.read(terminal.directory().resolve("out/heat.png").toFile());
    assertThat(picture.getWidth()).isEqualTo(256);
    // The crest of the short wave that is nearest the middle is white, and a trough is not.
    assertThat(picture.getRGB(96, 128) & 0xff).isGreaterThan(240);
    assertThat(picture.getRGB(160, 128) & 0xff).isZero();
  }
}
