package dev.muster.plan;

import java.util.List;

/** The image that holds Muster's distribution and its JRE. */
public record RuntimeImage(String name, String pullPolicy) {
  /** Where the distribution is: in this image, and in every container that it is injected into. */
  public static final String HOME = "/opt/muster";

  public static final String JRE = HOME + "/jre";

  /** The command that runs a class of the launcher in any of a job's containers. */
  public static List<String> command(String mainClass) {
    return List.of(
        JRE + "/bin/java",
        "@" + HOME + "/lib/muster/jvm.options",
        "-Dmuster.home=" + HOME,
        "-cp",
        HOME + "/lib/muster/muster-launcher.jar",
        mainClass);
  }
}
