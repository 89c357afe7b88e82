package dev.muster.launcher.options;

import java.util.Set;

/**
 * Which of mpiexec's variables a program's ranks get.
 *
 * @param allowList true if they get only the named variables, and false if they get all the others
 */
public record VariableFilter(boolean allowList, Set<String> names) {
  static final VariableFilter ALL = new VariableFilter(false, Set.of());
  static final VariableFilter NONE = new VariableFilter(true, Set.of());

  public boolean passes(String name) {
    return names.contains(name) == allowList;
  }

  /** Whether the user asked for this variable by its name. */
  public boolean lists(String name) {
    return allowList && names.contains(name);
  }
}
