package dev.muster.operator.lifecycle;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.Phase;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.EffectiveRunPolicy;
import dev.muster.plan.JobPlan;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.AuxiliaryObjects;
import dev.muster.pods.WorkerAllocation;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** The course of a muster.dev job: a launcher pod, and workers that run agents. */
final class AgentCourse implements Course {
  private final JobPlan plan;
  private final Observed observed;
  private final HostNetworking hostNetworking;
  private final ClusterSettings settings;
  private final JobPods all;

  AgentCourse(
      JobPlan plan, Observed observed, HostNetworking hostNetworking, ClusterSettings settings) {
    this.plan = plan;
    this.observed = observed;
    this.hostNetworking = hostNetworking;
    this.settings = settings;
    all = new JobPods(plan, observed.pods());
  }

  @Override
  public Outcome outcome(Decision job) {
    if (!job.holds(CREATED)) {
      return new Outcome.Open();
    }
    JobPods pods = all.ofAttempt(job.attempt);
    Progress.note(plan, pods, observed.surroundings(), job);
    Queues.note(plan, settings, pods, job);
    return Preemption.review(
        Judge.outcome(pods, plan.identity(), observed.surroundings(), job),
        plan.identity(),
        pods,
        observed.surroundings(),
        job);
  }

  @Override
  public void advance(Decision job) {
    JobPods pods = all.ofAttempt(job.attempt);
    if (job.phase == Phase.RUNNING) {
      noteReach(pods, job);
    } else if (pods.complete()) {
      Startup.advance(plan, pods, observed.surroundings(), job);
    } else {
      Tracking.release(pods.list().stream().filter(Pod::isMarkedForDeletion), job);
      createMissing(pods, job);
    }
    Tracking.track(pods.list().stream(), job);
  }

  /**
   * With no pod left to ask, the job may be dead or may be well. It goes on if the nodes return.
   */
  private void noteReach(JobPods pods, Decision job) {
    List<Pod> left = pods.all().filter(pod -> pod.exit().isEmpty()).map(JobPod::pod).toList();
    if (!left.isEmpty() && left.stream().allMatch(Pods::isCutOff)) {
      String consequence = "Whether the job runs or has ended cannot be told.";
      job.set(RUNNING, false, Fence.REASON, Fence.advice(left, consequence));
    } else {
      Startup.run(plan, job);
    }
  }

  private void createMissing(JobPods pods, Decision job) {
    switch (Admission.of(plan, observed, job)) {
      case Admission.Refused(Refusal refusal) -> Lifecycle.refuse(job, refusal);
      case Admission.Granted(Map<String, Integer> devices) -> {
        IntSupplier ports = hostNetworking.ports(plan, job.attempt, observed);
        Startup.createMissing(
            plan, pods, () -> new WorkerAllocation(ports.getAsInt(), devices), job);
      }
    }
  }

  @Override
  public void afterFinish(Decision job) {
    Progress.note(plan, all.ofAttempt(job.attempt), observed.surroundings(), job);
    EffectiveRunPolicy policy = plan.policy();
    if (!TimeToLive.isOver(policy.timeToLive(), job)) {
      Cleanup.afterFinish(policy.cleanPodPolicy(), all, witness(job), job);
    } else if (policy.trackedByGitOps()) {
      Fence.remove(all.list(), witness(job), job);
    } else {
      job.take(new Action.DeleteJob());
    }
  }

  @Override
  public Fence.Witness witness(Decision job) {
    return new AgentWitness(plan, all, job);
  }

  @Override
  public List<GenericKubernetesResource> companions(Decision job) {
    RuntimeImage runtime = new RuntimeImage(requireNonNullElse(job.runtimeImage, ""), "");
    return AuxiliaryObjects.of(new Attempt(plan, job.attempt, runtime, settings));
  }
}
