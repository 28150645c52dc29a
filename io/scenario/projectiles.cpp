// Finishes a projectile type and its movement: the members that rows cannot give, and the rules
// between fields.
#include <fmt/format.h>
#include <projsim/math/algebra.h>

#include <algorithm>

#include "io/file/text.h"
#include "io/scenario/field_rules.h"
#include "io/scenario/row_reader.h"

namespace projsim {
namespace {

/// Reports a stage that is repeated, and a force that lacks the stage which applies it.
void check_step_order(const Flying& flying, const Source& source) {
  const auto& written = source.as<v1::Flying>().step_order();
  for (int i = 0; i < written.size(); ++i) {
    if (written[i] == v1::Flying::STAGE_UNSPECIFIED || !v1::Flying::Stage_IsValid(written[i])) {
      return;  // `check_fields` has reported it.
    }
    if (std::count(written.begin(), written.begin() + i, written[i]) > 0) {
      source.context.diagnostics.error(
          source.place_of("step_order")[i],
          fmt::format("step_order has {} twice", v1::Flying::Stage_Name(written[i])));
    }
  }
  const auto lacks = [&](Stage stage) {
    return !written.empty() && !has(flying.step_order, stage);
  };
  if (lacks(Stage::kMove)) {
    source.error_at("step_order", "step_order has no MOVE, so the projectile would never move");
  }
  if (lacks(Stage::kAccelerate) && flying.gravity != Vec3{}) {
    source.error_at("gravity", "gravity needs ACCELERATE in the step_order");
  }
  if (lacks(Stage::kAccelerate) && flying.thrust != Fixed{}) {
    source.error_at("thrust", "thrust needs ACCELERATE in the step_order");
  }
  if (lacks(Stage::kDrag) &&
      (flying.linear_drag != Fixed{} || flying.quadratic_drag != Fixed{} || flying.ballistics)) {
    source.error_at("step_order", "drag needs DRAG in the step_order");
  }
  const auto needs_drag = [&](bool is_given, const char* path, std::string_view name) {
    if (is_given && !has(flying.step_order, Stage::kDrag)) {
      source.error_at(path, fmt::format("{} needs a step_order with DRAG", name),
                      "such as step_order: [MOVE, DRAG, ACCELERATE]");
    }
  };
  needs_drag(flying.keep_per_tick != Unit::one(), "keep_per_tick", "keep_per_tick");
  needs_drag(flying.in_water && flying.in_water->keep_per_tick, "in_water.keep_per_tick",
             "keep_per_tick");
  needs_drag(flying.gain_per_tick != Vector<Unit>{}, "gain_per_tick", "gain_per_tick");
}

/// Returns nothing if the projectile has no orientation.
std::optional<Attitude> build_attitude(const v1::Projectile& shot) {
  const v1::Movement& movement = shot.movement();
  const v1::Rotation& rotation =
      movement.has_rolling() ? movement.rolling().rotation() : movement.flying().rotation();
  Attitude attitude{.spin_axis = Direction{.z = Unit::one()},
                    .offset = to_euler(shot.rotation_offset())};
  if (movement.rolling().align_to_ground()) {
    attitude.base = Attitude::Base::kGround;
  } else if (movement.homing().face_travel() || rotation.has_follow()) {
    attitude.base = Attitude::Base::kTravel;
    attitude.spin = {to_fixed(rotation.follow().roll_rate())};
  } else if (rotation.has_random_spin()) {
    attitude.spin = {to_fixed(rotation.random_spin().rate())};
    attitude.spin_axis.reset();
  } else if (rotation.has_spin()) {
    attitude.base = rotation.spin().follow() ? Attitude::Base::kTravel : Attitude::Base::kLaunch;
    attitude.spin = {to_fixed(rotation.spin().rate())};
    attitude.spin_axis = to_direction(rotation.spin().axis()).value_or(Direction{.x = Unit::one()});
  } else if (!rotation.has_none() && !shot.has_rotation_offset()) {
    return std::nullopt;
  }
  return movement.has_hitscan() ? std::nullopt : std::optional(attitude);
}

void check_damage_table(const DamageTable& table, const Source& source, const char* owner) {
  const Catalog& catalog = source.context.catalog;
  for (const auto& [name, damage] : table) {
    if (catalog.all_imports_read && !catalog.has(NameKind::kActorBase, name)) {
      source.at(owner).error_at("against", "unknown actor or actor type " + quote(name),
                                suggest(name, catalog.names(NameKind::kActorBase)));
    }
  }
}

bool can_come_to_rest(const v1::Projectile& shot) {
  const auto stays = [](const v1::Impact& impact) {
    return impact.has_stop() || impact.has_stick() || impact.has_bounce() || impact.has_drop();
  };
  return stays(shot.impact()) || stays(shot.actor_impact()) || shot.movement().rolling().wait() ||
         shot.movement().flying().in_water().fate() == v1::InWater::FLOATS;
}

void warn_of_fields_with_no_effect(const ProjectileType& type, const Source& source) {
  const auto& shot = source.as<v1::Projectile>();
  for (const char* field : {"cloud", "pickup"}) {
    if (is_set(shot, field) && !can_come_to_rest(shot)) {
      source.warn_at(
          field, std::string(field) + " has no effect, since the projectile never comes to a stop",
          "give the projectile impact { stop {} }");
    }
  }
  if (type.strike.max_pierced && !type.pierce) {
    source.warn_at("max_pierced", "max_pierced has no effect without pierce");
  }
  if (shot.movement().flying().burn_time() != 0 && shot.movement().flying().thrust() == 0) {
    source.at("movement").warn_at("flying.burn_time", "burn_time has no effect without thrust");
  }
  if (shot.movement().has_hitscan() && shot.impact().has_bounce()) {
    source.warn_at("impact", "a hitscan shot cannot bounce, so it ends at the impact",
                   "give it a ricochet");
  }
  if (shot.movement().has_hitscan() && (type.filter.hit_projectiles || type.filter.use_portals)) {
    source.warn_at("filter", "a hitscan shot passes through portals and other projectiles");
  }
}

}  // namespace

void finish_reading(Flying& flying, const Source& source) {
  const v1::Ballistics& ballistics = source.as<v1::Flying>().ballistics();
  if (flying.ballistics && !(ballistics.has_table() && ballistics.has_coefficient())) {
    source.error_at("ballistics", "ballistics needs a table and a coefficient");
    flying.ballistics.reset();
  }
  check_step_order(flying, source);
}

void finish_reading(Homing& homing, const Source& source) {
  const auto& written = source.as<v1::Homing>();
  if (!written.has_turn_rate()) {
    source.error("homing needs a turn_rate", "give turn_rate in degrees a second");
  }
  if (written.target_source() != v1::Homing::NEAREST_IN_RADIUS) {
    homing.search_radius.reset();
  } else if (!homing.search_radius) {
    source.error_at("target_source", "NEAREST_IN_RADIUS needs a search_radius");
    homing.search_radius.emplace();
  }
  // The steps that end within the delay are straight, so the delay is rounded down to ticks.
  // `ticks` rounds up, but forgives a millionth of a tick. Adding two millionths therefore changes
  // its result only if the delay is a whole number of ticks.
  const Clock& clock = source.context.clock;
  const Seconds delay = to_seconds(written.delay());
  const Tick rounded_up = clock.ticks(delay);
  const bool is_whole =
      clock.ticks(narrow<Seconds::kBits>(delay + divide(clock.step(), Int<20>(500'000)))) !=
      rounded_up;
  homing.delay = is_whole ? rounded_up : rounded_up - Tick{1};
}

void finish_reading(Zigzag& zigzag, const Source& source) {
  const auto& written = source.as<v1::Zigzag>();
  if (written.has_longest_leg() && written.longest_leg() < written.shortest_leg()) {
    source.error_at("longest_leg", "longest_leg is less than shortest_leg");
  }
  zigzag.shortest_leg = std::max(zigzag.shortest_leg, Tick{1});
  zigzag.longest_leg = std::max(zigzag.longest_leg, zigzag.shortest_leg);
}

void finish_reading(Gliding& /*gliding*/, const Source& source) {
  if (const auto& written = source.as<v1::Gliding>();
      !written.has_reach() || (written.seconds() == 0 && !written.has_steering())) {
    source.error("gliding needs a reach, and either seconds or steering");
  }
}

void finish_reading(Span& span, const Source& source) {
  const auto& written = source.as<v1::Between>();
  if (!written.has_max()) {
    span.high = span.low;
  } else if (!written.has_min()) {
    span.low = std::min(span.low, span.high);
  } else if (written.max() < written.min()) {
    source.error(fmt::format("max is {}, which is less than min", written.max()));
  }
}

void finish_reading(Falloff& falloff, const Source& source) {
  const auto& written = source.as<v1::Damage::Falloff>();
  if (falloff.steps.empty() && (!written.has_end() || written.end() < written.start())) {
    source.error("falloff needs an end, no nearer than its start");
  }
  for (std::size_t i = 0; i < falloff.steps.size(); ++i) {
    const Source step = source.at("steps", i);
    if (!is_set(step.message, "amount") && !is_set(step.message, "share")) {
      step.error("a step of falloff needs an amount or a share");
    } else if (i > 0 && falloff.steps[i].from <= falloff.steps[i - 1].from) {
      step.error_at("from", "each step must start farther away than the step before it");
    }
  }
  falloff.distance = {to_fixed(written.start()), to_fixed(written.end())};
}

void finish_reading(Push& push, const Source& source) {
  if (const auto& written = source.as<v1::Push>(); written.has_multiplier()) {
    const Fixed multiplier = to_fixed(written.multiplier());
    push.force = {times(push.force.low, multiplier), times(push.force.high, multiplier)};
  }
}

void finish_reading(impacts::Bounce& bounce, const Source& source) {
  if (!is_set(source.message, "sliding_friction") && !bounce.rolls) {
    // The friction is read again, since converting the member would round it twice.
    const FieldValue friction = FieldValue::named(source.message, "friction");
    bounce.sliding_friction =
        to_fixed(RowValue{friction, source, *rules::rule_for(friction.field)}.number_or_default());
  }
}

void finish_reading(Cloud& cloud, const Source& /*source*/) {
  cloud.interval = std::max(cloud.interval, Tick{1});
}

void finish_reading(Ignite& ignite, const Source& source) {
  ignite.interval = std::max(ignite.interval, Tick{1});
  if (ignite.duration == Tick{}) {
    source.error("ignite needs a value for seconds");
  }
}

void finish_reading(WhenStruck& struck, const Source& source) {
  const auto& written = source.as<v1::WhenStruck>();
  if (!written.has_deflect() && !written.has_destroy()) {
    source.error("when_struck needs deflect {} or destroy {}");
  }
  struck.is_destroyed = written.has_destroy();
  check_damage_table(struck.against, source, "deflect");
}

/// `LauncherBuilder` sets `Spawn::type` later, since building that type may lead to more spawns.
void finish_reading(Spawn& /*spawn*/, const Source& source) {
  if (source.as<v1::Spawn>().projectile().empty()) {
    source.error("a spawn needs a projectile");
  }
}

void finish_reading(Callback& callback, const Source& source) {
  if (!source.as<v1::Callback>().has_on() || callback.name.empty()) {
    source.error("a callback needs the fields on and name");
  }
}

namespace {

/// Adds the headshot multiplier to the multipliers by hitbox, and warns of any that fits no hitbox.
void finish_part_multipliers(Strike& strike, const Source& source) {
  const v1::Damage& damage = source.as<v1::Projectile>().damage();
  if (!damage.has_headshot_multiplier() && strike.part_multipliers.empty()) {
    return;
  }
  const std::vector<std::string> hitboxes = hitbox_names(source.context.scenario);
  for (const auto& [name, multiplier] : strike.part_multipliers) {
    if (!has(hitboxes, name) && !hitboxes.empty()) {
      source.context.diagnostics.warn(source.place_of("damage") / "part_multipliers",
                                      "no actor has a hitbox named " + quote(name),
                                      suggest(name, hitboxes));
    }
  }
  if (damage.has_headshot_multiplier()) {
    // A game may create an actor later, so "head" counts even if no actor has one yet.
    strike.part_multipliers.emplace("head", to_fixed(damage.headshot_multiplier()));
    for (const std::string& name : hitboxes) {
      if (lower_case(name).ends_with("head")) {
        strike.part_multipliers.emplace(name, to_fixed(damage.headshot_multiplier()));
      }
    }
  }
}

}  // namespace

void finish_reading(ProjectileType& type, const Source& source) {
  const auto& shot = source.as<v1::Projectile>();
  type.attitude = build_attitude(shot);
  if (shot.has_lifetime() && shot.lifetime() == 0 && !shot.movement().has_hitscan()) {
    source.error_at("lifetime", "lifetime must be above 0, unless the movement is hitscan");
  }
  type.lifetime = std::max(type.lifetime, Tick{1});
  if (const v1::World* world = source.context.catalog.filter_from) {
    v1::Filter filter = world->default_filter();
    overlay(filter, shot.filter());
    const auto locate = [&](const char* field) {
      return (is_set(shot.filter(), field) ? source.place_of("filter")
                                           : Place{*world, "default_filter"}) /
             field;
    };
    type.filter = read_rows<Filter>({filter, source.context, source.place_of("filter"), locate});
  }
  check_damage_table(type.strike.against, source, "damage");
  finish_part_multipliers(type.strike, source);
  if (type.lifetime_dice.size() > limits::kLifetimeDice) {
    source.error_at("lifetime_dice",
                    fmt::format("there may be at most {} lifetime_dice", limits::kLifetimeDice));
  }
  if (type.when_struck && shot.size() == 0) {
    source.error_at("when_struck", "a projectile needs a size to be struck");
  }
  warn_of_fields_with_no_effect(type, source);
}

void check_actor_kinds(BuildContext& context) {
  const Catalog& catalog = context.catalog;
  std::set<std::string> of_types{"living"};  // This is the default kind.
  for (const auto& [name, type] : catalog.actor_types) {
    of_types.insert(type->kind());
  }
  std::set<std::string> of_actors = of_types;
  for (const auto& [name, actor] : catalog.actors) {
    of_actors.insert(actor->kind());
  }
  const auto check = [&](const std::string& kind, const std::set<std::string>& known,
                         const Place& place, const std::string& problem) {
    if (catalog.all_imports_read && !kind.empty() && !known.contains(kind)) {
      // `upper_bound` leaves out the empty name, which comes from an actor that sets no kind.
      context.diagnostics.warn(place, problem + quote(kind),
                               suggest(kind, {known.upper_bound(""), known.end()}));
    }
  };

  std::set<std::string> listed;
  for (const auto& [name, shot] : catalog.projectiles) {
    for (const auto& [field, kinds] : {std::pair("filter", &shot->filter().kinds()),
                                       {"explosion", &shot->explosion().kinds()},
                                       {"cloud", &shot->cloud().kinds()}}) {
      for (const std::string& kind : *kinds) {
        listed.insert(kind);
        check(kind, of_actors, Place{*shot, field} / "kinds",
              "no actor or actor type has the kind ");
      }
    }
  }
  if (!listed.empty()) {
    listed.merge(of_types);
    for (const auto& [name, actor] : catalog.actors) {
      check(actor->kind(), listed, {*actor, "kind"},
            "shots that filter by kind will pass through this actor, since none lists ");
    }
  }
}

}  // namespace projsim
