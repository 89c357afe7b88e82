package dev.muster.session;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.rank.Rank;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Starts a rank on another thread, so that opening a session waits for no other process. */
final class BackgroundStart {
  private final CompletableFuture<Rank> started;

  /** See {@link Rank#ofLaunch}. */
  BackgroundStart(Binding binding, LaunchContext launch, boolean again) {
    Thread program = Thread.currentThread();
    started =
        CompletableFuture.supplyAsync(
            () -> {
              Rank rank =
                  Rank.ofLaunch(
                      launch,
                      new OnBehalf(binding.locator(), Thread.currentThread(), program),
                      again);
              rank.awaitOtherHosts(); // Other ranks may be in Init, and wait for this one.
              return rank;
            },
            binding::beginStartUp);
  }

  /** Waits until every rank of the job has started or exited. */
  Rank await() {
    try {
      return started.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof CallException cause ? cause : e;
    }
  }

  /** A rank takes the thread that started it for the program's main thread. This corrects that. */
  private record OnBehalf(CallSiteLocator next, Thread starter, Thread program)
      implements CallSiteLocator {
    @Override
    public CallSite locate(Thread thread) {
      return next.locate(thread.equals(starter) ? program : thread);
    }

    @Override
    public String call(Thread thread, boolean inEngine) {
      return next.call(thread.equals(starter) ? program : thread, inEngine);
    }
  }
}
