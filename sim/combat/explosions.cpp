// Area damage, from explosions and clouds.
#include <algorithm>

#include "sim/combat/combat.h"

namespace projsim {
namespace {

/// Returns the coordinates on one axis of the points at which Minecraft samples an actor's
/// exposure, as its wiki gives them. There are 2 × size + 1 gaps, and at most 17 (a size of 8).
std::vector<Fixed> sample_places(const Bounds& bounds, Axis axis) {
  const Fixed size = bounds.high[axis] - bounds.low[axis];
  const Fixed gaps = std::min(size + size + kOne, Fixed::whole(17));
  const auto last = static_cast<std::int32_t>(gaps.raw >> Fixed::kFractionBits);
  const Fixed offset =
      axis == Axis::kY ? Fixed{}
                       : kOne * (Unit::one() - clamped_fraction(Fixed::whole(last), gaps)) * kHalf;
  std::vector<Fixed> places;
  for (std::int32_t i = 0; i <= last; ++i) {
    places.push_back(bounds.low[axis] + offset + size * clamped_fraction(Fixed::whole(i), gaps));
  }
  return places;
}

/// Returns the fraction of the sample places in `bounds` from which `centre` is in sight.
Unit exposure_of(const StepContext& context, const Bounds& bounds, const Vec3& centre,
                 const QueryTime& query) {
  Fixed seen;
  Fixed all;
  for (const Fixed x : sample_places(bounds, Axis::kX)) {
    for (const Fixed y : sample_places(bounds, Axis::kY)) {
      for (const Fixed z : sample_places(bounds, Axis::kZ)) {
        seen = seen + (has_line_of_sight(context.world, {x, y, z}, centre, query) ? kOne : Fixed{});
        all = all + kOne;
      }
    }
  }
  return clamped_fraction(seen, all);
}

/// Whether an explosion reaches an actor, and how strongly.
struct BlastReach {
  BlastLine::Verdict verdict = BlastLine::Verdict::kHurt;
  Fixed distance;
  std::optional<Unit> strength{};  ///< Unset if the actor gets no splash.
};

BlastReach reach_at(const StepContext& context, const ProjectileType& type, const Blast& blast,
                    const NearestPoint& nearest, const QueryTime& query) {
  using enum BlastLine::Verdict;
  const Explosion& rule = *type.explosion;
  if (rule.full_on_direct_target && nearest.body == blast.direct_target) {
    return {kHurt, nearest.distance, Unit::one()};
  }
  const Burst& burst = blast.burst;
  const Seconds time = context.world.seen_by(query, nearest.body).end;
  const auto bounds = [&] { return context.world.bounds_at(nearest.body, time); };
  Vec3 centre = burst.at.position;
  Fixed distance = nearest.distance;
  if (rule.box_to_box) {
    centre = centre + context.scenario.up * (type.size * kHalf);
    distance = length(bounds().grown(blast.margin + type.size * kHalf).nearest_to(centre) - centre);
  } else if (rule.to_position) {
    distance = length(context.world.pose_of(nearest.body, time).position - centre);
  }
  if (distance >= rule.radius) {
    return {kOutOfRange, distance};
  }
  if (rule.height &&
      !bounds().is_level_with(centre, context.scenario.up, -*rule.height, *rule.height)) {
    return {kAboveOrBelow, distance};
  }
  if (rule.cover == Explosion::Cover::kNearestPoint &&
      !can_see(context.world, burst.clear, nearest.body, query)) {
    return {kBehindCover, distance};
  }
  const Unit strength = Unit::one() - clamped_fraction(distance, rule.radius);
  if (rule.cover != Explosion::Cover::kExposure) {
    return {kHurt, distance, strength};
  }
  const Unit exposure = exposure_of(context, bounds(), burst.clear, query);
  const bool is_spared = exposure == Unit{} && rule.base_damage == Fixed{};
  return {is_spared ? kBehindCover : kHurt, distance, strength * exposure};
}

QueryTime query_time_of_blast(const StepContext& context, const Outcome& outcome,
                              const Blast& blast) {
  const ProjectileType& type = context.scenario[outcome.shot().type];
  return query_time_at(type, blast.burst.rewind,
                       type.frozen_poses ? context.instant() : to_seconds(outcome.time));
}

bool is_affected_by(const StepContext& context, const Explosion& rule, const Blast& blast,
                    BodyId body, const QueryTime& query) {
  const std::optional<Actor>& actor = context.scenario[body].actor;
  return actor && is_among(rule.kinds, *actor) && !context.world.is_past_life(body, query) &&
         !(rule.skip_direct_target && body == blast.direct_target);
}

Unit damage_fraction(Explosion::Curve curve, Unit strength) {
  switch (curve) {
    case Explosion::Curve::kSquareRoot:
      return {to_int64(square_root(shift_up<Unit::kFractionBits>(exact(strength))))};
    case Explosion::Curve::kSteep:
      return strength * (strength * kHalf + kHalf);
    case Explosion::Curve::kLinear:
      break;
  }
  return strength;
}

/// Deals area damage to one actor, scaled by its profile and the shot's charge, and emits `splash`.
void splash(const StepContext& context, const Outcome& outcome, BodyId actor, const Vec3& to_source,
            Fixed amount, std::string_view status, Unit strength) {
  const Strike& strike = context.scenario[outcome.shot().type].strike;
  const Fixed damage =
      damage_taken(profile_against(context, actor, strike.ignores_shields ? Vec3{} : to_source),
                   strike.element, times(amount, kOne - outcome.weakness));
  deal_damage(context, emitter_for(context, outcome), actor, damage,
              [&](Fixed dealt, std::optional<Fixed> health) {
                const std::string_view name = context.scenario[actor].name;
                return status.empty()
                           ? events::Splash{name, dealt, health}
                           : events::Splash{name, dealt, health, status, kOne * strength};
              });
}

}  // namespace

void explode(const StepContext& context, const Outcome& outcome, const Blast& blast) {
  const Scenario& scenario = context.scenario;
  const ProjectileType& type = scenario[outcome.shot().type];
  const Explosion& rule = *type.explosion;
  const Burst& burst = blast.burst;
  if (context.on_blast != nullptr && *context.on_blast) {
    (*context.on_blast)(context, outcome, blast);
  }
  const QueryTime query = query_time_of_blast(context, outcome, blast);
  const auto is_affected = [&](BodyId body) {
    return is_affected_by(context, rule, blast, body, query);
  };
  // The corners of two boxes reach up to √3 times as far as their faces.
  const Fixed enlargement = rule.box_to_box ? blast.margin + type.size : Fixed{};
  for (const NearestPoint& nearest : context.world.nearest_points(
           burst.at.position, rule.radius + enlargement + enlargement, query, is_affected)) {
    context.budget.on_contacts(1);
    const std::optional<Unit> strength = reach_at(context, type, blast, nearest, query).strength;
    if (!strength) {
      continue;
    }
    const Body& body = scenario[nearest.body];
    const Vec3 position = context.world.seen_pose(nearest.body, query).position;
    splash(context, outcome, nearest.body, burst.at.position - position,
           times(rule.base_damage + rule.damage * damage_fraction(rule.curve, *strength),
                 nearest.body == outcome.owner ? rule.owner_multiplier : kOne),
           rule.status, *strength);
    if (body.actor->mass) {
      const Vec3 eyes = position + scenario.up * body.actor->eye_height;
      push(context, emitter_for(context, outcome), nearest.body,
           normalize(eyes - burst.at.position).value_or(scenario.up),
           quotient(rule.knockback * *strength, *body.actor->mass), rule.lifts);
    }
  }
}

BlastShape explain_blast(const StepContext& context, const Outcome& outcome, const Blast& blast) {
  const World& world = context.world;
  const ProjectileType& type = context.scenario[outcome.shot().type];
  const Explosion& rule = *type.explosion;
  const QueryTime query = query_time_of_blast(context, outcome, blast);
  BlastShape shape{outcome.shot().id, outcome.time, blast.burst.at.position, rule.radius};
  for (const NearestPoint& nearest :
       world.nearest_points(shape.centre, std::min(rule.radius + rule.radius, limits::kCoordinate),
                            query, [&](BodyId body) { return world.is_actor(body); })) {
    const BlastReach reach = reach_at(context, type, blast, nearest, query);
    BlastLine& line = shape.lines.emplace_back(
        BlastLine{nearest.body, reach.verdict, nearest.point, reach.distance});
    if (!is_affected_by(context, rule, blast, nearest.body, query)) {
      line.verdict = BlastLine::Verdict::kExempt;
    }
    const Sweep sight{blast.burst.clear, nearest.point, {}};
    if (in_range(sight.from) && in_range(sight.to) &&
        !has_line_of_sight(world, sight.from, sight.to, query)) {
      if (const auto solid =
              world.cast(sight, query, [&](BodyId body) { return world.is_solid(body); })) {
        line.cover = solid->body;
        line.blocked_at = sight.at(solid->touch.time);
      }
    }
  }
  return shape;
}

void apply_cloud_hit(const StepContext& context, const Outcome& outcome, BodyId actor) {
  const Cloud& cloud = *context.scenario[outcome.shot().type].cloud;
  splash(context, outcome, actor, {}, cloud.damage, cloud.status, Unit::one());
}

}  // namespace projsim
