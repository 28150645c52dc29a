// Triggers, delays and waits, and the order in which processors run.
#include "sim/weapons/actions/runner.h"

namespace projsim {
namespace {

// Events point to these.
constexpr std::string_view kTooManyRuns = "10000 runs of processors in a tick";
constexpr std::string_view kTooManyProjectiles = "100000 projectiles in a tick";
constexpr std::string_view kTooManyTimers = "10000 delays and waits at once";
static_assert(limits::kRunsPerTick == 10'000 && limits::kProjectilesPerTick == 100'000 &&
              limits::kPendingTimers == 10'000);

}  // namespace

void ItemRunner::run_timers() {
  if (context_.now == Tick{}) {
    for (const LauncherId launcher : action_table_.with_actions()) {
      const std::optional<BodyId> owner = context_.scenario[launcher].owner;
      if (!owner || context_.actors.presence(*owner) != Presence::kAway) {
        hook_item(launcher, Hook::kWake);
      }
    }
    drain();
  }
  for (const auto& [name, entry] : context_.items.changed()) {
    const LauncherId launcher = entry.launcher;
    if (!entry.item.playing && entry.item.timers.empty()) {
      continue;
    }
    if (!is_usable(launcher)) {
      interrupt(launcher,
                why_unusable(context_.scenario, context_.actors, context_.items, launcher));
    }
    const auto is_due = [&](const Timer& timer) { return timer.deadline <= context_.now; };
    if (!entry.item.timers.empty() && is_due(entry.item.timers.front())) {
      for (Timer& timer : take_if(item(launcher).timers, is_due)) {
        make_due(launcher, std::move(timer));
      }
    }
    drain();
  }
}

void ItemRunner::trigger(const Station& first, On on, const Cause& cause) {
  const std::vector<ReadyProcessor>& processors = first.action->processors;
  for (Station station = first; station.processor < processors.size(); ++station.processor) {
    const ReadyProcessor& processor = processors[station.processor];
    const std::string& mark = processor.given->mark;
    if (processor.runs_on(on) && (on != On::kAnimation || mark.empty() || mark == cause.mark)) {
      schedule(station, Timer::Kind::kDelay, processor.given->delay, cause);
    }
  }
}

void ItemRunner::schedule(const Station& station, Timer::Kind kind, Tick later, Cause cause) {
  const LauncherId launcher = station.launcher;
  if ((kind != Timer::Kind::kLasting && !is_usable(launcher)) || !spend_run(launcher)) {
    return;
  }
  Timer timer{context_.now + later, kind, station.action->key, station.processor, std::move(cause)};
  std::vector<Timer>& timers = item(launcher).timers;
  if (later == Tick{}) {
    make_due(launcher, std::move(timer));
  } else if (timers.size() >= limits::kPendingTimers) {
    run_away(launcher, kTooManyTimers);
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
  std::erase_if(queue_, [&](const auto& job) {
    const bool goes = job.second.first == launcher && is_cancelled(job.second.second);
    if (goes) {
      cancelled.push_back(job.second.second);
    }
    return goes;
  });
  for (Timer& timer : cancelled) {
    if (timer.kind == Timer::Kind::kWait) {
      ProcessorContext turn(*this, station_of(launcher, timer), std::move(timer.cause));
      turn.behaviour().on_cut_short(turn);
    }
  }
}

void ItemRunner::drain() {
  while (!queue_.empty()) {
    auto [launcher, job] = std::move(queue_.extract(queue_.begin()).mapped());
    run_job(launcher, std::move(job));
  }
}

void ItemRunner::make_due(LauncherId launcher, Timer timer) {
  const Rank rank = rank_of(station_of(launcher, timer));
  queue_.emplace(rank, std::pair(launcher, std::move(timer)));
}

void ItemRunner::run_job(LauncherId launcher, Timer job) {
  const Station station = station_of(launcher, job);
  if (!item(launcher).runaway.empty() ||
      (job.kind == Timer::Kind::kDelay && !is_usable(launcher))) {
    return;
  }
  ProcessorContext turn(*this, station, std::move(job.cause));
  switch (job.kind) {
    case Timer::Kind::kDelay:
      if (all_hold(station.action->processors[station.processor].given->requirements, launcher,
                   turn.charge(), *this)) {
        note_run(station);
        turn.behaviour().run(turn);
      }
      break;
    case Timer::Kind::kWait:
      turn.behaviour().after_wait(turn);
      break;
    case Timer::Kind::kLasting:
      turn.behaviour().on_reminder(turn);
      break;
    case Timer::Kind::kModeMark:
    case Timer::Kind::kActionMark:
      turn.emit(events::Mark{action_table_.mark_named(turn.cause().mark)});
      trigger({launcher, station.action}, On::kAnimation, turn.cause());
      break;
  }
}

bool ItemRunner::spend_run(LauncherId launcher) {
  if (++spent_[launcher].runs > limits::kRunsPerTick) {
    run_away(launcher, kTooManyRuns);
  }
  return item(launcher).runaway.empty();
}

bool ItemRunner::may_fire(LauncherId launcher, std::int64_t projectiles) {
  spent_[launcher].projectiles += projectiles;
  if (spent_[launcher].projectiles > limits::kProjectilesPerTick) {
    run_away(launcher, kTooManyProjectiles);
  }
  return item(launcher).runaway.empty();
}

void ItemRunner::run_away(LauncherId launcher, std::string_view limit) {
  if (std::string& runaway = item(launcher).runaway; runaway.empty()) {
    runaway = limit;
    context_.emit(author(launcher), events::Runaway{limit});
  }
}

std::uint64_t ItemRunner::count_draw(const Station& station) { return draws_[rank_of(station)]++; }

void ItemRunner::note_run(const Station& station) {
  parts_run_.insert(
      {station.launcher, place_of(station.launcher, *station.action), station.processor});
}

ItemRunner::Rank ItemRunner::rank_of(const Station& station) const {
  return {context_.scenario[station.launcher].name, place_of(station.launcher, *station.action),
          station.processor};
}

void ItemRunner::hook(LauncherId launcher, const ReadyAction& action, Hook hook,
                      const Cause& cause) {
  for (std::uint32_t index = 0; index < action.processors.size(); ++index) {
    if (action.processors[index].given->active) {
      ProcessorContext turn(*this, {launcher, &action, index}, cause);
      turn.behaviour().on_hook(hook, turn);
    }
  }
}

void ItemRunner::hook_item(LauncherId launcher, Hook hook) {
  for (const ReadyAction& action : action_table_.actions(launcher)) {
    if (hook == Hook::kWake || find_action(launcher, action.given->name) == &action) {
      this->hook(launcher, action, hook);
    }
  }
}

Author ItemRunner::author(LauncherId launcher, const ReadyAction* action) const {
  return {context_.scenario[launcher].name,
          action != nullptr ? action->given->name : std::string_view()};
}

}  // namespace projsim
