package dev.muster.launcher.options;

/** What a command line asks of mpiexec: a job, or a text. */
public sealed interface ParsedCommandLine permits MpiexecOptions, ParsedCommandLine.PrintText {
  /** A text that mpiexec prints before it exits, such as its help. */
  record PrintText(String text) implements ParsedCommandLine {}
}
