#include "proto/load/field_rules.h"

#include <projsim/numbers.h>

#include <initializer_list>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "proto/read/numbers.h"

namespace projsim::rules {
namespace {

constexpr Range either_way(Fixed limit) { return {whole(-limit), whole(limit)}; }

constexpr double kSmallest = 0.000001;
constexpr Range kPosition = either_way(limits::kCoordinate);
constexpr Range kRotation = either_way(limits::kAngle);
constexpr Range kRadius{kSmallest, whole(limits::kCoordinate)};
constexpr Range kSize{kSmallest, whole(limits::kCoordinate + limits::kCoordinate)};
constexpr Range kSpeed{0, whole(limits::kSpeed)};
constexpr Range kPoints{0, whole(limits::kPoints)};
constexpr Range kCount{1, 4'294'967'295};

using Table = std::unordered_map<const Field*, Rule>;

template <class Type>
void add(Table& table, std::initializer_list<std::pair<const char*, Rule>> fields) {
  for (const auto& [name, rule] : fields) {
    const Field* field = Type::descriptor()->FindFieldByName(name);
    if (field == nullptr) {
      throw std::logic_error(std::string("a rule names no field: ") + name);
    }
    table.emplace(field, rule);
  }
}

// clang-format off
void add_world(Table& table) {
  add<v1::World>(table, {{"solids", Any{}}, {"actors", Any{}}, {"up", Heading{}}});
  add<v1::Solid>(table, {
      {"name", Any{}}, {"shape", Any{}}, {"position", kPosition}, {"rotation", kRotation},
      {"layer", Any{}}, {"tags", Any{}}, {"motion", Any{}}});
  add<v1::Actor>(table, {
      {"name", Any{}}, {"shape", Any{}}, {"hitboxes", Any{}}, {"position", kPosition},
      {"rotation", kRotation}, {"layer", Any{}}, {"tags", Any{}}, {"motion", Any{}},
      {"team", Any{}}, {"health", Range{kSmallest, kPoints.high}},
      {"extends", Name{NameKind::kActorBase}}, {"clear", ClearPath{}}});
  add<v1::Actor::Hitbox>(table, {
      {"name", Any{}}, {"shape", Any{}}, {"position", kPosition}, {"rotation", kRotation},
      {"damage_multiplier", kPoints}});
  add<v1::Motion>(table, {{"velocity", Velocity{}}, {"keyframes", Any{}}});
  add<v1::Motion::Keyframe>(table, {
      {"time", either_way(limits::kSeconds)}, {"position", kPosition}, {"rotation", kRotation}});

  add<v1::Shape>(table, {
      {"box", Any{}}, {"sphere", Any{}}, {"capsule", Any{}}, {"plane", Any{}}, {"mesh", Any{}}});
  add<v1::Shape::Box>(table, {{"size", kSize}});
  add<v1::Shape::Sphere>(table, {{"radius", kRadius}});
  add<v1::Shape::Capsule>(table, {{"radius", kRadius}, {"height", kSize}});
  add<v1::Shape::Plane>(table, {{"normal", Heading{}}});
  add<v1::Shape::Mesh>(table, {{"vertices", kPosition}, {"indices", Any{}}, {"file", Any{}}});
  add<v1::Asset>(table, {{"file", Any{}}, {"mesh", Any{}}});
}

void add_projectiles(Table& table) {
  add<v1::Projectile>(table, {
      {"name", Any{}}, {"extends", Name{NameKind::kProjectile}}, {"speed", kSpeed},
      {"lifetime", Range{kSmallest, whole(limits::kSeconds)}},
      {"max_distance", Range{kSmallest, whole(limits::kPathLength)}}, {"radius", ZeroOr{kRadius}},
      {"movement", Any{}}, {"filter", Any{}}, {"damage", Any{}}, {"keep_values", Any{}},
      {"impact", Any{}}, {"extra", Any{}}, {"clear", ClearPath{}}});
  add<v1::Movement>(table, {{"flying", Any{}}});
  add<v1::Flying>(table, {
      {"gravity", either_way(limits::kAcceleration)}, {"step_order", Choice{}},
      {"keep_per_tick", Range{0, 1}}});
  add<v1::Filter>(table, {
      {"layers", Any{}}, {"required_tag", Any{}}, {"hit_owner", Any{}}, {"skip_team", Any{}},
      {"ignore", Name{NameKind::kBody}}});
  add<v1::Damage>(table, {{"amount", kPoints}});
  add<v1::Impact>(table, {{"destroy", Any{}}});
}

void add_scenario(Table& table) {
  add<v1::Scenario>(table, {
      {"name", Any{}}, {"description", Any{}}, {"imports", Any{}},
      {"tick_rate", Range{0.1, whole(limits::kHighestTickRate)}}, {"seed", Any{}},
      {"max_ticks", Any{}}, {"world", Any{}}, {"projectiles", Any{}}, {"launchers", Any{}},
      {"timeline", Any{}}, {"actor_types", Any{}}, {"expect", Any{}},
      {"golden_detail", Choice{}}, {"assets", Any{}}});
  add<v1::Launcher>(table, {
      {"name", Any{}}, {"extends", Name{NameKind::kLauncher}},
      {"projectile", Name{NameKind::kProjectile}}, {"owner", Name{NameKind::kActor}},
      {"position", kPosition}, {"direction", Heading{}}, {"speed", kSpeed}, {"movement", Any{}},
      {"damage", Any{}}, {"layers", Any{}}, {"clear", ClearPath{}}});
  add<v1::Command>(table, {{"tick", Any{}}, {"times", kCount}, {"every", kCount}, {"fire", Any{}}});
  add<v1::Command::Fire>(table, {
      {"launcher", Name{NameKind::kLauncher}}, {"position", kPosition}, {"direction", Heading{}},
      {"modifier", Any{}}, {"number", kCount}});
}

void add_expectations(Table& table) {
  constexpr Range kValue{-1e15, 1e15};
  add<v1::Expectation>(table, {
      {"event", Any{}}, {"projectile", Any{}}, {"target", Name{NameKind::kBody}}, {"tick", Any{}},
      {"position", kPosition}, {"tolerance", kPoints}, {"count", Any{}}, {"description", Any{}},
      {"launcher", Name{NameKind::kLauncher}}, {"where", Any{}}, {"after", Any{}},
      {"before", Any{}}, {"count_range", Any{}}, {"total_damage", Any{}}, {"time_to_kill", Any{}}});
  add<v1::Expectation::Condition>(table, {
      {"field", Any{}}, {"is", Any{}}, {"equals", kValue}, {"near", kPosition}, {"min", kValue},
      {"max", kValue}});
  add<v1::Expectation::Range>(table, {{"min", kValue}, {"max", kValue}});
}
// clang-format on

}  // namespace

const Rule* rule_for(const Field& field) {
  static const Table kTable = [] {
    Table table;
    add_world(table);
    add_projectiles(table);
    add_scenario(table);
    add_expectations(table);
    return table;
  }();
  const auto entry = kTable.find(&field);
  return entry == kTable.end() ? nullptr : &entry->second;
}

}  // namespace projsim::rules
