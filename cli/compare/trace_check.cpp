#include "cli/compare/trace_check.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "io/message/numbers.h"

namespace projsim {
namespace {

Real3 to_real(const Vec3& v) { return each(v, to_double); }

Real3 between(const Real3& a, const Real3& b, double share) {
  return a + each(b - a, [&](double part) { return part * share; });
}

void fail(ProjectileFit& fit, const Deviation& deviation) {
  if (!fit.first_failure) {
    fit.first_failure = deviation;
  }
  ++fit.failures;
}

Deviation absent(const Sample& sample, const std::string& reason) {
  return {&sample, reason, sample.position, {}, std::numeric_limits<double>::infinity()};
}

Deviation measure(const Sample& sample, const char* field, const Real3& traced,
                  const Real3& simulated, std::optional<Deviation>& worst) {
  const Real3 gap = traced - simulated;
  Deviation deviation{&sample, field, traced, simulated, std::hypot(gap.x, gap.y, gap.z)};
  if (!worst || deviation.size > worst->size) {
    worst = deviation;
  }
  return deviation;
}

}  // namespace

TraceCheck::TraceCheck(const std::vector<TracedProjectile>& traced, Pairing pairing,
                       Tolerances tolerances, double tick_rate)
    : pairing_(pairing), tolerances_(tolerances), tick_rate_(tick_rate) {
  fits_.reserve(traced.size());
  for (const TracedProjectile& projectile : traced) {
    by_id_.emplace(projectile.id, &fits_.emplace_back(ProjectileFit{&projectile}));
  }
}

void TraceCheck::on_tick(const TickReport& report, const Simulation& simulation) {
  now_ = static_cast<double>(report.tick.count);
  for (const Event& event : report.events) {
    if (!event.projectile) {
      continue;
    }
    if (std::holds_alternative<events::Fire>(event.details)) {
      start(*event.projectile);
    } else if (const auto* end = std::get_if<events::End>(&event.details)) {
      if (auto follower = followers_.extract(*event.projectile)) {
        const double ended = std::min(to_double(event.time) * tick_rate_, now_);
        flights_[follower.mapped().flight].ended = ended;
        // An engine may log it once more where it ended, in the tick in which it did.
        advance(follower.mapped(), {ended, to_real(end->position), {}}, now_);
        give_up(follower.mapped(),
                fmt::format("it ended in tick {} ({})", report.tick.count, to_string(end->reason)));
      }
    }
  }
  for (const auto& [id, position, velocity, forward, up, type] : simulation.projectiles()) {
    if (!followers_.contains(id)) {
      start(id);  // It was in flight in the saved state that the run starts from.
    }
    Follower& follower = followers_.at(id);
    flights_[follower.flight].ended = now_;
    advance(follower, {now_, to_real(position), to_real(velocity)}, now_);
  }
}

void TraceCheck::on_end(const Simulation& /*simulation*/) {
  for (auto& [id, follower] : followers_) {
    give_up(follower, "max_ticks has stopped the run");
  }
  followers_.clear();
  for (ProjectileFit& fit : fits_) {
    if (Follower never{&fit}; fit.id.empty()) {
      give_up(never, "no such projectile is fired");
    }
  }
}

void TraceCheck::start(const ProjectileId& id) {
  const std::string name = to_string(id);
  const std::size_t shot = flights_.size();
  ProjectileFit* fit =
      pairing_ == Pairing::kByOrder && shot < fits_.size() ? &fits_[shot] : nullptr;
  // Our own traces put an apostrophe before an id that looks like a formula.
  for (const std::string& spelling : {name, "'" + name}) {
    if (const auto found = by_id_.find(spelling);
        pairing_ == Pairing::kById && found != by_id_.end()) {
      fit = found->second;
    }
  }
  if (fit != nullptr) {
    fit->id = name;
  }
  flights_.push_back({name, fit != nullptr ? fit->traced : nullptr, now_, now_, now_});
  followers_.emplace(id, Follower{fit, shot});
}

void TraceCheck::advance(Follower& follower, const Point& point, double until) {
  constexpr double kRounding = 1e-6;
  if (follower.fit == nullptr) {
    return;
  }
  ProjectileFit& fit = *follower.fit;
  const std::vector<Sample>& samples = fit.traced->samples;
  const Point from = follower.last.value_or(point);
  if (from.position != point.position) {
    flights_[follower.flight].last_moved = point.tick;
  }
  for (; follower.next < samples.size() && samples[follower.next].tick <= until + kRounding;
       ++follower.next) {
    const Sample& sample = samples[follower.next];
    if (!follower.last && sample.tick < point.tick - kRounding) {
      fail(fit, absent(sample, fmt::format("it is not fired until tick {}", until)));
      continue;
    }
    const double share = sample.tick >= point.tick || from.tick >= point.tick
                             ? 1
                             : (sample.tick - from.tick) / (point.tick - from.tick);
    const Deviation place =
        measure(sample, "position", sample.position, between(from.position, point.position, share),
                fit.worst_position);
    Deviation motion;
    if (sample.velocity && from.velocity && point.velocity) {
      motion = measure(sample, "velocity", *sample.velocity,
                       between(*from.velocity, *point.velocity, share), fit.worst_velocity);
    }
    if (!(place.size <= tolerances_.position)) {
      fail(fit, place);
    } else if (!(motion.size <= tolerances_.velocity)) {
      fail(fit, motion);
    }
  }
  follower.last = point;
}

void TraceCheck::give_up(Follower& follower, const std::string& reason) {
  if (follower.fit == nullptr) {
    return;
  }
  const std::vector<Sample>& samples = follower.fit->traced->samples;
  for (; follower.next < samples.size(); ++follower.next) {
    fail(*follower.fit, absent(samples[follower.next], reason));
  }
}

}  // namespace projsim
