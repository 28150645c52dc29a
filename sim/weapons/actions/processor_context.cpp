#include "sim/weapons/actions/processor_context.h"

#include <algorithm>

#include "sim/weapons/actions/runner.h"

namespace projsim {

ProcessorContext::ProcessorContext(ItemRunner& runner, const Station& station, Cause cause)
    : runner_(runner), context_(runner.context()), station_(station), cause_(std::move(cause)) {}

Playing* ProcessorContext::playing() const {
  std::optional<Playing>& playing = item().playing;
  return playing && playing->action == station_.action->key ? &*playing : nullptr;
}

Fixed ProcessorContext::charge() const {
  return cause_.charge.value_or(playing() != nullptr ? charge_of(*playing(), context_.now)
                                                     : Fixed{});
}

std::vector<Touched> ProcessorContext::touched() const {
  if (cause_.touched) {
    return {*cause_.touched};
  }
  return playing() != nullptr ? playing()->touching : std::vector<Touched>();
}

std::vector<BodyId> ProcessorContext::targets() const {
  const Actors& actors = context_.actors;
  std::vector<BodyId> bodies;
  for (const Touched& one : touched()) {
    bodies.push_back(one.body);
  }
  if (const auto aimed =
          bodies.empty() && launcher().owner ? actors.aim_target(owner()).target : std::nullopt) {
    bodies.push_back(*aimed);
  }
  std::erase_if(
      bodies, [&](BodyId body) { return !context_.scenario[body].actor || !actors.exists(body); });
  return bodies;
}

Author ProcessorContext::author() const { return {launcher().name, station_.action->given->name}; }

RandomStream ProcessorContext::random() const {
  return RandomStream(context_.scenario.seed, runner_.count_draw(station_), launcher().name)
      .about(station_.action->key)
      .about(station_.action->processors[station_.processor].purpose)
      .about(context_.now);
}

void ProcessorContext::complete() const {
  runner_.trigger({station_.launcher, station_.action, station_.processor + 1}, On::kPrevCompleted,
                  cause_);
}

void ProcessorContext::cut_short() const {
  runner_.trigger({station_.launcher, station_.action, station_.processor + 1},
                  On::kPrevInterrupted, cause_);
}

void ProcessorContext::wait(Tick duration) const {
  runner_.schedule(station_, Timer::Kind::kWait, duration, cause_);
}

void ProcessorContext::stop_waiting() const {
  runner_.cancel(station_.launcher, [&](const Timer& timer) {
    return (timer.kind == Timer::Kind::kWait || timer.kind == Timer::Kind::kModeMark) &&
           timer.action == station_.action->key && timer.processor == station_.processor;
  });
}

void ProcessorContext::remind(Tick later) const {
  runner_.schedule(station_, Timer::Kind::kLasting, later, cause_);
}

void ProcessorContext::remember(std::string_view subject, Fixed value) const {
  forget(subject);
  item().memos.push_back({station_.action->key, station_.processor, std::string(subject), value});
}

bool ProcessorContext::remembers(std::string_view subject) const {
  return std::any_of(item().memos.begin(), item().memos.end(),
                     [&](const Memo& memo) { return is_mine(memo) && memo.subject == subject; });
}

std::vector<Memo> ProcessorContext::forget(std::optional<std::string_view> subject) const {
  return take_if(item().memos, [&](const Memo& memo) {
    return is_mine(memo) && subject.value_or(memo.subject) == memo.subject;
  });
}

std::optional<std::pair<ProcessorContext, Memo>> ProcessorContext::holder_of(
    std::string_view subject) const {
  const auto kind_of = [](const Station& station) {
    return station.action->given->processors[station.processor].kind;
  };
  for (auto& one : runner_.memos_in_kit(station_.launcher)) {
    if (one.second.subject == subject && kind_of(one.first.station_) == kind_of(station_)) {
      return std::move(one);
    }
  }
  return std::nullopt;
}

const Behaviour& ProcessorContext::behaviour() const {
  return *station_.action->processors[station_.processor].behaviour;
}

std::vector<ProcessorContext> ProcessorContext::above() const {
  std::vector<ProcessorContext> turns;
  for (std::uint32_t index = 0; index < station_.processor; ++index) {
    if (station_.action->processors[index].given->active) {
      turns.emplace_back(runner_, Station{station_.launcher, station_.action, index}, cause_);
    }
  }
  return turns;
}

bool ProcessorContext::is_mine(const Memo& memo) const {
  return memo.processor == station_.processor && memo.action == station_.action->key;
}

}  // namespace projsim
