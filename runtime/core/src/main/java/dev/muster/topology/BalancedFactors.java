package dev.muster.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Factors a number into a given count of factors that are close to each other. The standard does
 * not say what is closest, and programs' results depend on the choice, so it is MPICH's:
 *
 * <ol>
 *   <li>A prime above the square root of what is left is a factor by itself.
 *   <li>Among the other factors, the largest minus the smallest is as small as it can be.
 *   <li>A tie goes to the larger smallest factor, then to the larger second smallest, and so on.
 * </ol>
 */
final class BalancedFactors {
  /** The divisors above 1, from the largest down. */
  private final int[] divisors;

  private final int largestPrime;

  /** The factors that are being tried, from the smallest up. */
  private final int[] trial;

  private int[] best;
  private int bestSpread = Integer.MAX_VALUE;

  private BalancedFactors(int number, int largestPrime, int count) {
    this.divisors =
        IntStream.rangeClosed(1, (int) Math.sqrt(number))
            .filter(low -> number % low == 0)
            .flatMap(low -> IntStream.of(-low, -number / low))
            .filter(negated -> negated < -1)
            .sorted()
            .distinct()
            .map(negated -> -negated)
            .toArray();
    this.largestPrime = largestPrime;
    this.trial = new int[count];
    this.best = trial;
    search(number, 0);
  }

  /** Returns the factors, from the largest down. The count may be 0 only if the number is 1. */
  static int[] of(int number, int count) {
    int[] factors = new int[count];
    Arrays.fill(factors, 1);
    List<Integer> primes = primes(number);
    int rest = number;
    int next = 0;
    while (!primes.isEmpty() && next < count - 1 && standsAlone(primes, rest, count - next)) {
      factors[next] = primes.removeLast();
      rest /= factors[next++];
    }
    if (rest > 1) {
      int[] ascending = new BalancedFactors(rest, primes.getLast(), count - next).best;
      for (int i = 0; i < ascending.length; i++) {
        factors[count - 1 - i] = ascending[i];
      }
    }
    return factors;
  }

  private static boolean standsAlone(List<Integer> primes, int rest, int count) {
    return primes.size() <= count || (long) primes.getLast() * primes.getLast() > rest;
  }

  /** The prime factors, with repeats, from the smallest up. */
  private static List<Integer> primes(int number) {
    List<Integer> primes = new ArrayList<>();
    int rest = number;
    for (int prime = 2; prime <= rest / prime; prime++) {
      for (; rest % prime == 0; rest /= prime) {
        primes.add(prime);
      }
    }
    if (rest > 1) {
      primes.add(rest);
    }
    return primes;
  }

  /** Tries larger factors first, so that the first of equally good results is the one to keep. */
  private void search(int rest, int index) {
    int left = trial.length - index;
    if (left == 1) {
      trial[index] = rest;
      if (rest - trial[0] < bestSpread) {
        bestSpread = rest - trial[0];
        best = trial.clone();
      }
      return;
    }
    for (int factor : divisors) {
      if (index > 0 && factor < trial[index - 1]) {
        return;
      }
      if (rest % factor == 0 && Math.pow(factor, left) <= rest) {
        trial[index] = factor;
        int others = rest / factor;
        int leastLargest = Math.max(largestPrime, (int) Math.pow(others, 1.0 / (left - 1)));
        if (leastLargest - trial[0] >= bestSpread) {
          return; // A smaller factor here would only spread them further.
        }
        search(others, index + 1);
      }
    }
  }
}
