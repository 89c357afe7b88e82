package dev.muster.cli.check;

/**
 * Pairs every host with every other, and once with itself, in as many rounds as there are hosts. No
 * host is in two pairs of one round, so the pairs of a round can be measured at once.
 */
record RoundRobinSchedule(int hosts) {
  int rounds() {
    return hosts;
  }

  int partner(int host, int round) {
    return Math.floorMod(round - host, hosts);
  }
}
