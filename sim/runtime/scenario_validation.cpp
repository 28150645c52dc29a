// Checks a scenario's structs against their rows, and against the rules that relate their members.
#include <projsim/math/algebra.h>
#include <projsim/schedule.h>
#include <projsim/validation.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <unordered_set>

#include "sim/runtime/row_check.h"

namespace projsim {
namespace {

bool is_index_in(auto id, const auto& list) { return static_cast<std::size_t>(id) < list.size(); }

void require(bool holds, std::string_view subject, std::string_view problem) {
  if (!holds) {
    throw std::invalid_argument(std::string(subject) + ": " + std::string(problem));
  }
}

bool holds_for_all(const auto& list, const auto& holds) {
  return std::all_of(list.begin(), list.end(), holds);
}

bool has_unique_names(const auto& list) {
  std::unordered_set<std::string_view> names;
  return list.size() < 2 ||
         holds_for_all(list, [&](const auto& item) { return names.insert(item.name).second; });
}

bool are_in_order(const std::vector<Keyframe>& keys) {
  return std::adjacent_find(keys.begin(), keys.end(), [](const Keyframe& a, const Keyframe& b) {
           return a.time >= b.time;
         }) == keys.end();
}

/// Types that have no invalid value.
template <class T>
concept AlwaysValid = std::is_same_v<T, bool> || std::is_same_v<T, std::string> ||
    std::is_enum_v<T> || std::is_empty_v<T>;

class ScenarioValidator {
 public:
  /// The scenario's tick rate must be in range.
  explicit ScenarioValidator(const Scenario& scenario)
      : scenario_(scenario), latest_(latest_tick(scenario.tick_rate)) {}

  /// Whether `value`, and all that it holds, satisfies `rule` and its own rows.
  template <class T, class Rule = FieldRule>
  bool is_valid(const T& value, const Rule& rule = {}) const {
    if constexpr (std::is_same_v<Rule, allowed::Unchecked>) {
      return true;
    } else {
      return satisfies(value, rule);
    }
  }

 private:
  // `satisfies` is overloaded by the type of member, so a number with no range does not compile.
  template <HasRows T>
  bool satisfies(const T& value, const FieldRule& /*rule*/) const {
    static_assert(row_check::kHasRowForEachMember<T>, "each member needs one line in rows()");
    bool all_valid = true;
    const auto check_row = [&]<class Member>(const auto& /*field*/, const Member& member,
                                             const auto&... rule) {
      static_assert(
          sizeof...(rule) > 0 || !(std::is_same_v<Member, Fixed> || std::is_same_v<Member, Tick> ||
                                   std::is_same_v<Member, Vec3>),
          "a number's row needs a range from projsim::allowed");
      all_valid = all_valid && this->is_valid(member, rule...);
    };
    T::rows(value, check_row);
    return all_valid && is_consistent(value);
  }
  template <class T>
  bool satisfies(const std::optional<T>& value, const auto& rule) const {
    return !value || satisfies(*value, rule);
  }
  template <class T>
  bool satisfies(const std::vector<T>& list, const auto& rule) const {
    return holds_for_all(list, [&](const T& item) { return this->satisfies(item, rule); });
  }
  template <class T>
  bool satisfies(const std::map<std::string, T>& map, const auto& rule) const {
    return holds_for_all(map,
                         [&](const auto& entry) { return this->satisfies(entry.second, rule); });
  }
  bool satisfies(const std::shared_ptr<const Clip>& clip, const FieldRule& rule) const {
    return clip && satisfies(*clip, rule);
  }
  template <class... Kind>
  bool satisfies(const std::variant<Kind...>& value, const auto& rule) const {
    return std::visit([&](const auto& kind) { return this->satisfies(kind, rule); }, value);
  }
  template <class T, class Number>
  bool satisfies(const Vector<T>& v, const allowed::Range<Number>& range) const {
    return satisfies(v.x, range) && satisfies(v.y, range) && satisfies(v.z, range);
  }
  template <class Number>
  static bool satisfies(Number value, const allowed::Range<Number>& range) {
    return (range.low <= value && value <= range.high) ||
           (range.kind == FieldRule::Kind::kZeroOrRange && value == Number{});
  }
  bool satisfies(Tick value, const allowed::Range<Tick>& range) const {
    return range.low <= value &&
           value <= (range.high == allowed::kLatestTick ? latest_ : range.high);
  }
  static bool satisfies(Angle value, const allowed::Range<Fixed>& range) {
    return satisfies(value.degrees, range);
  }
  static bool satisfies(const Span& span, const allowed::Range<Fixed>& range) {
    return satisfies(span.low, range) && satisfies(span.high, range);
  }
  template <AlwaysValid T>
  static bool satisfies(const T& /*value*/, const FieldRule& /*rule*/) {
    return true;
  }
  /// A direction must have length one, as a plane's normal must.
  static bool satisfies(const Direction& value, const FieldRule&) {
    return is_valid_shape(Plane{value});
  }
  static bool satisfies(const Shape& shape, const FieldRule&) { return is_valid_shape(shape); }
  bool satisfies(const Portal& portal, const FieldRule&) const {
    return satisfies(portal.exit, allowed::kPosition);
  }
  bool satisfies(BodyId id, const FieldRule&) const { return is_index_in(id, scenario_.bodies); }
  bool satisfies(BodyId id, const allowed::ActorOnly&) const {
    return is_index_in(id, scenario_.bodies) && scenario_[id].actor;
  }
  bool satisfies(LauncherId id, const FieldRule&) const {
    return is_index_in(id, scenario_.launchers);
  }
  bool satisfies(MaterialId id, const FieldRule&) const {
    return is_index_in(id, scenario_.materials);
  }
  bool satisfies(ProjectileTypeId id, const FieldRule&) const {
    return is_index_in(id, scenario_.projectile_types);
  }

  bool is_valid_swing(const std::vector<Keyframe>& keys) const {
    return are_in_order(keys) && holds_for_all(keys, [&](const Keyframe& key) {
             return key.time >= Fixed{} &&
                    satisfies(key.position, allowed::either_way(limits::kReach));
           });
  }

  // `is_consistent` has the rules that relate members. Each member is valid by then.
  static bool is_consistent(const auto& /*value*/) { return true; }
  static bool is_consistent(const Span& span) { return span.low <= span.high; }
  static bool is_consistent(const Strafing& strafe) { return strafe.min_time <= strafe.max_time; }
  bool is_consistent(const Body& body) const {
    return !body.loops || body.keyframes.empty() || can_loop(body.keyframes, scenario_.tick_rate);
  }
  static bool is_consistent(const Zigzag& path) { return path.shortest_leg <= path.longest_leg; }
  bool is_consistent(const Mode& mode) const { return is_valid_swing(mode.swing); }
  bool is_consistent(const TriggerShape& shape) const { return is_valid_swing(shape.swing); }
  static bool is_consistent(const Flying& flying) {
    const std::vector<Stage>& order = flying.step_order;
    return holds_for_all(
        order, [&](Stage one) { return std::count(order.begin(), order.end(), one) == 1; });
  }
  static bool is_consistent(const ProjectileType& type) {
    return (!type.when_struck || type.size >= limits::kSmallestSize) &&
           type.lifetime_dice.size() <= limits::kLifetimeDice;
  }
  static bool is_consistent(const Launcher& launcher) {
    return has_unique_names(launcher.modes) &&
           (launcher.level_speed == Fixed{} || launcher.max_pitch) &&
           (!launcher.rounds_per_minute || launcher.loads.contains("")) &&
           holds_for_all(launcher.actions, [&](const Action& action) {
             return action.set.empty() || has(launcher.sets, action.set);
           });
  }
  bool is_consistent(const FireCommand& fire) const {
    return fire.number.value_or(1) - 1 <= UINT32_MAX - count_of(fire, scenario_) &&
           !is_too_fast(fire.velocity.value_or(Vec3{}));
  }
  bool is_consistent(const PoseCommand& pose) const {
    const Body& body = scenario_[pose.actor];
    return pose.hitboxes.empty() ||
           (pose.hitboxes.size() == body.parts.size() && can_pose_hitboxes(body));
  }
  static bool is_consistent(const Actor& actor) {
    return (!actor.animation || actor.find_clip(actor.animation->clip) != nullptr) &&
           (!actor.drag || actor.friction == Fixed{});
  }
  bool is_consistent(const AnimateCommand& command) const {
    return scenario_[command.actor].actor->find_clip(command.animation.clip) != nullptr;
  }
  bool is_consistent(const LabelCommand& command) const {
    return !command.team || scenario_[command.body].actor;
  }
  bool is_consistent(const CreateCommand& command) const {
    const Body& body = scenario_[command.body];
    return body.is_created && (!command.team || body.actor);
  }
  bool is_consistent(const ProfileCommand& command) const {
    return is_index_in(command.profile, scenario_[command.actor].actor->profiles);
  }
  bool is_consistent(const SwapCommand& command) const {
    return has(scenario_[command.launcher].sets, command.set);
  }
  bool is_consistent(const StatCommand& command) const {
    const auto* actor = std::get_if<BodyId>(&command.subject);
    return (actor != nullptr ? scenario_[*actor].actor->stats
                             : scenario_[std::get<LauncherId>(command.subject)].stats)
        .contains(command.name);
  }

  const Scenario& scenario_;
  Tick latest_;
};

constexpr std::string_view kBadSettings =
    "its tick rate, last tick, history or up direction is out of range";
constexpr std::string_view kBadActor =
    "its mass, friction, gravity, aim, interactor, animation, a stat or a profile is out of range";
constexpr std::string_view kBadKeyframe = "a keyframe is out of range or out of order";
constexpr std::string_view kBadCommand =
    "a value is out of range, or its launcher, type or actor is not in the scenario";
constexpr std::string_view kBadTicks = "a command's ticks are out of range";

/// Always throws, naming the part of an invalid scenario that is at fault.
void explain_invalid(const Scenario& scenario, const ScenarioValidator& check) {
  for (const Body& body : scenario.bodies) {
    require(check.is_valid(body.parts), body.name, "a part is out of range");
    require(check.is_valid(body.keyframes), body.name, kBadKeyframe);
    require(check.is_valid(body.volume) && check.is_valid(body.material), body.name,
            "its medium, portal or material is out of range");
    require(!body.actor || check.is_valid(Actor{.health = body.actor->health}), body.name,
            "its health is out of range");
    require(check.is_valid(body.actor), body.name, kBadActor);
    require(check.is_valid(body), body.name, "its position, rotation or velocity is out of range");
  }
  for (const ProjectileType& type : scenario.projectile_types) {
    require(check.is_valid(type.spawns), type.name, "a spawn is out of range");
    require(check.is_valid(type), type.name, "a value is out of range");
  }
  for (const Material& material : scenario.materials) {
    require(check.is_valid(material), material.name, "its hardness is out of range");
  }
  require(check.is_valid(scenario.air), "scenario", "its air is out of range");
  for (const Launcher& launcher : scenario.launchers) {
    require(check.is_valid(launcher.owner), launcher.name, "its owner is not in the scenario");
    require(
        check.is_valid(launcher), launcher.name,
        "its position, its direction or another value, or an action or a mode, is out of range");
  }
  for (const Command& command : scenario.timeline) {
    require(check.is_valid(command.action), "command", kBadCommand);
    require(check.is_valid(command), "timeline", kBadTicks);
  }
  require(false, "scenario", kBadSettings);
}

void check_structure(const Body& body, const ScenarioValidator& check) {
  require(has_unique_names(body.parts), body.name, "two parts have the same name");
  require(are_in_order(body.keyframes), body.name, kBadKeyframe);
  for (const Part& part : body.parts) {
    require(!is_height_field(part.shape) || (body.parts.size() == 1 && !body.actor && !body.volume),
            body.name, "a height field must be a solid's only part");
    if (const auto* voxels = std::get_if<std::shared_ptr<const Voxels>>(&part.shape)) {
      require(body.parts.size() == 1 && !body.actor && !body.volume, body.name,
              "voxels must be a solid's only part");
      for (const Block& block : (*voxels)->palette) {
        require(check.is_valid(block.material), body.name,
                "a block's material is not in the scenario");
      }
    }
  }
  require(!body.actor || !body.volume, body.name, kBadActor);
  for (std::size_t i = 0; body.actor && i < body.actor->clips.size(); ++i) {
    const Clip& clip = *body.actor->clips[i];
    const std::size_t frames = body.parts.empty() ? 0 : clip.poses.size() / body.parts.size();
    require(can_pose_hitboxes(body) && frames > 1 &&
                frames * body.parts.size() == clip.poses.size() &&
                clip.duration.raw / Clip::kShortestFrame.raw >=
                    std::ssize(clip.poses) / std::ssize(body.parts) - 1,
            body.name, "a clip has too few frames or too many, or does not fit its hitboxes");
  }
}

}  // namespace

std::vector<std::optional<std::uint32_t>> count_descendants(const Scenario& scenario) {
  // Each pass counts one more generation. A type that spawns too deep or too many has no count.
  std::vector<std::optional<std::uint32_t>> counts(scenario.projectile_types.size());
  for (std::size_t depth = 0; depth <= limits::kSpawnDepth; ++depth) {
    const auto shallower = counts;
    for (std::size_t type = 0; type < counts.size(); ++type) {
      std::uint64_t count = 0;
      for (const Spawn& spawn : scenario.projectile_types[type].spawns) {
        const std::uint64_t each_has =
            shallower[static_cast<std::size_t>(spawn.type)].value_or(limits::kDescendants);
        count += std::max(spawn.count, 1U) * (each_has + 1);
      }
      counts[type] = count <= limits::kDescendants
                         ? std::optional(static_cast<std::uint32_t>(count))
                         : std::nullopt;
    }
  }
  return counts;
}

bool can_loop(const std::vector<Keyframe>& keys, Fixed tick_rate) {
  return keys.size() > 1 && keys.back().position == keys.front().position &&
         keys.back().rotation == keys.front().rotation &&
         times(keys.back().time - keys.front().time, tick_rate) >= kOne;
}

Tick latest_tick(Fixed tick_rate) { return Clock(tick_rate).ticks(to_seconds(limits::kSeconds)); }

bool can_pose_hitboxes(const Body& body) {
  return body.actor && body.parts.size() <= limits::kPosedHitboxes &&
         holds_for_all(body.parts, [](const Part& part) {
           return max_abs_component(part.position) <= limits::kHitboxOffset;
         });
}

void require_valid(const Command::Action& given, const Scenario& scenario) {
  require(ScenarioValidator(scenario).is_valid(given), "command", kBadCommand);
  const auto* fire = std::get_if<FireCommand>(&given);
  require(fire == nullptr || fire->rewind <= scenario.history, "command",
          "a live shot cannot rewind past the history");
}

void require_valid(const BodyDefinition& definition, const Scenario& scenario) {
  const std::string& name = definition.name;
  const ScenarioValidator check(scenario);
  require(check.is_valid(definition), name, "a value of its definition is out of range");
  const Body* like = definition.like ? &scenario[*definition.like] : nullptr;
  require(like == nullptr || !(like->is_created || like->name.empty()), name,
          "it can only be like one of the scenario's own bodies");
  const Body body = make_body(definition, scenario);
  check_structure(body, check);
  require(body.actor || body.parts.size() == 1, name, "a solid needs exactly one shape");
  require(body.actor || !definition.health, name, "only an actor has health");
  // The index of a mesh is shared among runs, and so cannot grow.
  require(
      holds_for_all(definition.parts,
                    [](const Part& part) {
                      return !is_hollow(part.shape) &&
                             !std::holds_alternative<std::shared_ptr<const Voxels>>(part.shape) &&
                             !is_height_field(part.shape);
                    }),
      name, "to have a mesh, voxels or a height field, it must be like a body that has them");
}

void require_valid(const Scenario& scenario) {
  require(limits::kLowestTickRate <= scenario.tick_rate &&
              scenario.tick_rate <= limits::kHighestTickRate,
          "scenario", kBadSettings);
  require(has_unique_names(scenario.bodies) && has_unique_names(scenario.launchers), "scenario",
          "two bodies, or two launchers, have the same name");
  const ScenarioValidator check(scenario);
  if (!check.is_valid(scenario)) {
    explain_invalid(scenario, check);
  }
  for (const Body& body : scenario.bodies) {
    check_structure(body, check);
  }
  std::set<std::pair<std::string_view, std::uint64_t>> types;
  for (const ProjectileType& type : scenario.projectile_types) {
    require(types.emplace(type.name, type.variant).second, type.name,
            "another projectile type has the same name and variant");
  }
  for (const std::optional<std::uint32_t>& count : count_descendants(scenario)) {
    require(count.has_value(), "scenario",
            "a projectile spawns too many others, or too many generations");
  }
  const Tick latest = latest_tick(scenario.tick_rate);
  for (const Command& command : scenario.timeline) {
    require(last_run(command, scenario).value_or(Tick{}) <= latest, "timeline", kBadTicks);
  }
  require(find_number_clashes(scenario).empty(), "timeline", "two shots have the same id");
}

}  // namespace projsim
