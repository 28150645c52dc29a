// Decides when processors run: triggers, delays, waits and hooks, and the limits on a runaway item.
#include "sim/weapons/actions/processor_context.h"

namespace projsim {
namespace {

// Events point to these strings, so they are constants.
constexpr std::string_view kTooManyRuns = "10000 runs of processors in a tick";
constexpr std::string_view kTooManyProjectiles = "100000 projectiles in a tick";
constexpr std::string_view kTooManyTimers = "10000 delays and waits at once";
static_assert(limits::kRunsPerTick == 10'000 && limits::kProjectilesPerTick == 100'000 &&
              limits::kPendingTimers == 10'000);

void end_wait(const ProcessorContext& context, WaitEnd end) {
  if (const auto& on_wait_end = context.ref.processor().on_wait_end) {
    on_wait_end(context, end);
  }
  context.complete_if(end == WaitEnd::kElapsed);
}

}  // namespace

void ItemRunner::run_timers() {
  if (context_.now == Tick{}) {
    for (const LauncherId launcher : action_table_.with_actions()) {
      const std::optional<BodyId> owner = context_.scenario[launcher].owner;
      if (!owner || context_.actors.presence(*owner) != Presence::kAway) {
        notify_item(launcher, Hook::kWake);
      }
    }
    run_queue();
  }
  for (const auto& [name, entry] : context_.items.changed()) {
    const LauncherId launcher = entry.launcher;
    if (!entry.item.playing && entry.item.timers.empty()) {
      continue;
    }
    if (!is_usable(launcher)) {
      interrupt(launcher, unusable_reason(launcher));
    }
    const auto is_due = [&](const Timer& timer) { return timer.deadline <= context_.now; };
    if (!entry.item.timers.empty() && is_due(entry.item.timers.front())) {
      for (Timer& timer : take_if(item(launcher).timers, is_due)) {
        enqueue(launcher, std::move(timer));
      }
    }
    run_queue();
  }
}

void ItemRunner::trigger(const ProcessorRef& first, On on, const TriggerPayload& payload) {
  for (ProcessorRef ref = first; ref.index < ref.action->processors.size(); ++ref.index) {
    const Processor& definition = ref.processor().definition;
    if (ref.processor().runs_on(on) &&
        (on != On::kAnimation || definition.mark.empty() || definition.mark == payload.mark)) {
      schedule(ref, Timer::Kind::kDelay, definition.delay, payload);
    }
  }
}

void ItemRunner::schedule(const ProcessorRef& ref, Timer::Kind kind, Tick delay,
                          TriggerPayload payload) {
  const LauncherId launcher = ref.launcher;
  if (kind != Timer::Kind::kAlarm && !is_usable(launcher)) {
    return;
  }
  if (++runs_[launcher] > limits::kRunsPerTick) {
    stop_runaway(launcher, kTooManyRuns);
  }
  if (!item(launcher).runaway.empty()) {
    return;
  }
  Timer timer{context_.now + delay, kind, ref.action->key, ref.index, std::move(payload)};
  std::vector<Timer>& timers = item(launcher).timers;
  if (delay == Tick{}) {
    enqueue(launcher, std::move(timer));
  } else if (timers.size() >= limits::kPendingTimers) {
    stop_runaway(launcher, kTooManyTimers);
  } else {
    const auto place = std::partition_point(timers.begin(), timers.end(), [&](const Timer& other) {
      return other.deadline <= timer.deadline;
    });
    timers.insert(place, std::move(timer));
  }
}

void ItemRunner::cancel(LauncherId launcher,
                        const std::function<bool(const Timer&)>& is_cancelled) {
  std::vector<Timer> cancelled = take_if(item(launcher).timers, is_cancelled);
  std::erase_if(queue_, [&](const auto& queued) {
    const auto& [queued_launcher, timer] = queued.second;
    const bool matches = queued_launcher == launcher && is_cancelled(timer);
    if (matches) {
      cancelled.push_back(timer);
    }
    return matches;
  });
  for (const Timer& timer : cancelled) {
    if (timer.kind == Timer::Kind::kWait) {
      end_wait({context_, *this, ref_of(launcher, timer), timer.payload}, WaitEnd::kCancelled);
    }
  }
}

void ItemRunner::run_queue() {
  while (!queue_.empty()) {
    auto [launcher, timer] = std::move(queue_.extract(queue_.begin()).mapped());
    run_timer(launcher, std::move(timer));
  }
}

void ItemRunner::enqueue(LauncherId launcher, Timer timer) {
  const RunOrder order = order_of(ref_of(launcher, timer));
  queue_.emplace(order, std::pair(launcher, std::move(timer)));
}

void ItemRunner::run_timer(LauncherId launcher, Timer timer) {
  const ProcessorRef ref = ref_of(launcher, timer);
  if (!item(launcher).runaway.empty() ||
      (timer.kind == Timer::Kind::kDelay && !is_usable(launcher))) {
    return;
  }
  const ProcessorContext context{context_, *this, ref, std::move(timer.payload)};
  switch (timer.kind) {
    case Timer::Kind::kDelay:
      if (are_met(ref.processor().definition.requirements, launcher, context.charge())) {
        record_run(ref);
        ref.processor().run(context);
      }
      break;
    case Timer::Kind::kWait:
      end_wait(context, WaitEnd::kElapsed);
      break;
    case Timer::Kind::kAlarm:
      if (ref.processor().on_alarm) {
        ref.processor().on_alarm(context);
      }
      break;
    case Timer::Kind::kModeMark:
    case Timer::Kind::kActionMark:
      context.emit(events::Mark{
          find_mark(context.launcher(), ref.action->definition, context.payload.mark)->name});
      trigger({launcher, ref.action}, On::kAnimation, context.payload);
      break;
  }
}

bool ItemRunner::may_fire(LauncherId launcher, std::int64_t projectiles) {
  projectiles_[launcher] += projectiles;
  if (projectiles_[launcher] > limits::kProjectilesPerTick) {
    stop_runaway(launcher, kTooManyProjectiles);
  }
  return item(launcher).runaway.empty();
}

void ItemRunner::stop_runaway(LauncherId launcher, std::string_view limit) {
  if (std::string& runaway = item(launcher).runaway; runaway.empty()) {
    runaway = limit;
    emit(launcher, events::Runaway{limit});
  }
}

void ItemRunner::notify_action(LauncherId launcher, const CompiledAction& action, Hook hook,
                               const TriggerPayload& payload) {
  for (ProcessorRef ref{launcher, &action}; ref.index < action.processors.size(); ++ref.index) {
    if (ref.processor().definition.active && ref.processor().hooks.contains(hook)) {
      ref.processor().hooks.at(hook)({context_, *this, ref, payload});
    }
  }
}

void ItemRunner::notify_item(LauncherId launcher, Hook hook) {
  for (const CompiledAction& action : action_table_.actions(launcher)) {
    if (hook == Hook::kWake || find_action(launcher, action.definition.name) == &action) {
      notify_action(launcher, action, hook);
    }
  }
}

}  // namespace projsim
