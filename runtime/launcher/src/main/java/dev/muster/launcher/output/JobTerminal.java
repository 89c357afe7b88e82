package dev.muster.launcher.output;

import dev.muster.launcher.protocol.ControlMessage.Output;
import java.util.function.Supplier;

/** mpiexec's own streams, as a job uses them. Nothing blocks. */
public interface JobTerminal {
  /** Writes output, after all that was given before. The job's thread then runs {@code written}. */
  void write(Output output, Runnable written);

  /** Writes a message of mpiexec's own, which may have several lines. */
  void say(String text);

  /**
   * Writes a report, if a program follows the job. Only then is the JSON made, so other jobs do not
   * load the JSON library.
   */
  void report(Supplier<String> json);

  /** The name of the host that mpiexec runs on. */
  String host();

  /** Whether output is waiting for its reader. */
  boolean hasPendingOutput();

  /** Reads one more piece of stdin, which the job gets on its own thread. */
  void readInput();
}
