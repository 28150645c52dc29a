#include "io/scenario/field_rules.h"

#include <projsim/action.h>

#include <initializer_list>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "io/message/numbers.h"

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
constexpr Range kShare{0, 1};
constexpr Range kLength{0, whole(limits::kCoordinate)};
constexpr Range kPath{0, whole(limits::kPathLength)};
constexpr Duration kDuration;
constexpr Range kRate{0, whole(limits::kRate)};
constexpr Range kPositiveRate{kSmallest, whole(limits::kRate)};
constexpr Range kAcceleration = either_way(limits::kAcceleration);
constexpr Range kId{0, INT32_MAX};
constexpr Name kMaterial{NameKind::kMaterial};
constexpr Range kCount{1, 4'294'967'295};
constexpr Range kAmount = either_way(limits::kPoints);
constexpr Name kActor{NameKind::kActor};
constexpr Name kLauncher{NameKind::kLauncher};
constexpr Name kBody{NameKind::kBody};

using Table = std::unordered_map<const Field*, Rule>;

using Fields = std::initializer_list<std::pair<const char*, Rule>>;

const Field* field_of(const google::protobuf::Descriptor& type, const char* name) {
  const Field* field = type.FindFieldByName(name);
  if (field == nullptr) {
    throw std::logic_error(std::string("a rule names no field: ") + name);
  }
  return field;
}

void add(Table& table, const google::protobuf::Descriptor& type, Fields fields) {
  for (const auto& [name, rule] : fields) {
    table.emplace(field_of(type, name), rule);
  }
}

template <class Type>
void add(Table& table, Fields fields) {
  add(table, *Type::descriptor(), fields);
}

/// This is all that the loader needs to know of a kind of processor.
void add_processor(Table& table, const char* kind, Fields settings) {
  add<v1::Processor>(table, {{kind, Any{}}});
  add(table, *field_of(*v1::Processor::descriptor(), kind)->message_type(), settings);
}

// clang-format off
void add_world(Table& table) {
  add<v1::World>(table, {{"solids", Any{}}, {"actors", Any{}}, {"up", Heading{}},
      {"history", kDuration}, {"air", Any{}}, {"volumes", Any{}}});
  add<v1::Air>(table, {
      {"density", kPositiveRate}, {"speed_of_sound", Range{kSmallest, kSpeed.high}}, {"wind", Velocity{}}});
  add<v1::Material>(table, {{"name", Any{}}, {"hardness", kRate}});
  add<v1::Interactable>(table, {{"interactor", kId}});
  add<v1::Volume>(table, {
      {"name", Any{}}, {"shape", Any{}}, {"position", kPosition}, {"rotation", kRotation},
      {"layer", Any{}}, {"tags", Any{}}, {"motion", Any{}}, {"trigger", Any{}}, {"wind", Any{}},
      {"water", Any{}}, {"portal", Any{}}, {"interactable", Any{}}, {"active", Any{}}});
  add<v1::Volume::Wind>(table, {{"velocity", Velocity{}}});
  add<v1::Volume::Water>(table, {{"density", kPositiveRate}, {"drag", kRate}, {"current", Velocity{}}});
  add<v1::Solid>(table, {
      {"name", Any{}}, {"shape", Any{}}, {"position", kPosition}, {"rotation", kRotation},
      {"layer", Any{}}, {"tags", Any{}}, {"motion", Any{}}, {"material", kMaterial},
      {"interactable", Any{}}, {"active", Any{}}});
  add<v1::Actor>(table, {
      {"name", Any{}}, {"shape", Any{}}, {"hitboxes", Any{}}, {"position", kPosition},
      {"rotation", kRotation}, {"layer", Any{}}, {"tags", Any{}}, {"motion", Any{}},
      {"team", Any{}}, {"health", Range{kSmallest, kPoints.high}},
      {"extends", Name{NameKind::kActorBase}}, {"clear", ClearPath{}},
      {"mass", Range{kSmallest, kPoints.high}}, {"aim_target", kActor},
      {"on_ground", Any{}}, {"aim_point", kPosition}, {"friction", kRate}, {"profiles", Any{}},
      {"reaction", Any{}}, {"material", kMaterial}, {"interactable", Any{}}, {"active", Any{}},
      {"stats", kAmount}, {"state", Any{}}, {"stance", Any{}}, {"interactor", Any{}},
      {"kind", Any{}}, {"eye_height", kLength}, {"gravity", Range{0, kAcceleration.high}}});
  add<v1::Interactor>(table, {{"id", kId}, {"radius", kRadius}});
  add<v1::Actor::Profile>(table, {
      {"name", Any{}}, {"multiplier", kPoints}, {"elements", kPoints}, {"reaction", Any{}}});
  add<v1::Actor::Hitbox>(table, {
      {"name", Any{}}, {"shape", Any{}}, {"position", kPosition}, {"rotation", kRotation},
      {"damage_multiplier", kPoints}});
  add<v1::Motion>(table, {{"velocity", Velocity{}}, {"keyframes", Any{}}});
  add<v1::Motion::Keyframe>(table, {
      {"time", either_way(limits::kSeconds)}, {"position", kPosition}, {"rotation", kRotation}});

  add<v1::Shape>(table, {
      {"box", Any{}}, {"sphere", Any{}}, {"capsule", Any{}}, {"plane", Any{}}, {"mesh", Any{}},
      {"voxels", Any{}}});
  add<v1::Shape::Box>(table, {{"size", kSize}});
  add<v1::Shape::Sphere>(table, {{"radius", kRadius}});
  add<v1::Shape::Capsule>(table, {{"radius", kRadius}, {"height", kSize}});
  add<v1::Shape::Plane>(table, {{"normal", Heading{}}});
  add<v1::Shape::Mesh>(table, {{"vertices", kPosition}, {"indices", Any{}}, {"file", Any{}}});
  add<v1::Shape::Voxels>(table, {{"file", Any{}}, {"blocks", Any{}}, {"types", Any{}}});
  constexpr Range kCell{kPosition.low, kPosition.high - 1};
  add<v1::Shape::Voxels::Fill>(table, {{"block", Any{}}, {"at", kCell}, {"to", kCell}});
  add<v1::Shape::Voxels::Part>(table, {{"from", Range{-1, 2}}, {"to", Range{-1, 2}}});
  add<v1::Shape::Voxels::Type>(table, {
      {"blocks", Any{}}, {"material", kMaterial}, {"like", Any{}}, {"boxes", Any{}},
      {"portal", Any{}}});
  add<v1::Portal>(table, {{"entry", Choice{}}, {"exit", kPosition}, {"sends_owner", Any{}}});
  add<v1::Asset>(table, {{"file", Any{}}, {"mesh", Any{}}, {"schematic", Any{}}});
}

void add_projectiles(Table& table) {
  add<v1::Projectile>(table, {
      {"name", Any{}}, {"extends", Name{NameKind::kProjectile}}, {"speed", kSpeed},
      {"lifetime", Range{kSmallest, whole(limits::kSeconds)}},
      {"max_distance", Range{kSmallest, whole(limits::kPathLength)}}, {"radius", ZeroOr{kRadius}},
      {"movement", Any{}}, {"filter", Any{}}, {"damage", Any{}}, {"keep_values", Any{}},
      {"impact", Any{}}, {"extra", Any{}}, {"clear", ClearPath{}}, {"pierce", Any{}},
      {"penetration", Any{}}, {"ricochet", Any{}}, {"explosion", Any{}}, {"actor_impact", Any{}},
      {"position_offset", kPosition}, {"rotation_offset", kRotation}, {"proximity", Any{}},
      {"spawns", Any{}}, {"push", Any{}}, {"reaction", Any{}}, {"interactor", kId},
      {"hit_stop", Any{}}, {"effects", Any{}}, {"trail", Any{}}, {"pool", Any{}},
      {"callbacks", Any{}}, {"frozen_poses", Any{}}, {"actor_margin", Range{0, 1000}},
      {"size", ZeroOr{{kSmallest, whole(limits::kProjectileSize)}}}, {"lifetime_dice", kDuration},
      {"tether", kRadius}, {"teleport", Any{}}, {"cloud", Any{}}, {"pickup", Any{}},
      {"when_struck", Any{}}, {"rewind_poses_only", Any{}}});
  add<v1::Filter>(table, {
      {"layers", Any{}}, {"required_tag", Any{}}, {"hit_owner", Any{}}, {"skip_team", Any{}},
      {"ignore", kBody}, {"hit_triggers", Any{}}, {"skip_actors", Any{}}, {"skip_solids", Any{}},
      {"kinds", Any{}}, {"hit_owner_later", Any{}}, {"hit_projectiles", Any{}}, {"use_portals", Any{}}});
  add<v1::Spawn>(table, {
      {"projectile", Name{NameKind::kProjectile}}, {"on", Choice{}},
      {"count", Range{1, limits::kDescendants}}, {"toward", Choice{}}, {"cone", Range{0, 180}},
      {"speed", kSpeed}, {"inherit_velocity", kShare}, {"chance", kShare}});
  add<v1::Pool>(table, {{"size", Range{1, kId.high}}, {"parking", kPosition}});
}

void add_movements(Table& table) {
  add<v1::Movement>(table, {
      {"flying", Any{}}, {"rolling", Any{}}, {"homing", Any{}}, {"hitscan", Any{}},
      {"zigzag", Any{}}, {"gliding", Any{}}});
  add<v1::Flying>(table, {
      {"gravity", kAcceleration}, {"step_order", Choice{}}, {"keep_per_tick", kShare},
      {"gravity_after_distance", kPath}, {"ballistics", Any{}}, {"rotation", Any{}},
      {"thrust", Range{0, kAcceleration.high}}, {"burn_time", kDuration},
      {"top_speed", Range{kSmallest, kSpeed.high}}, {"linear_drag", kRate},
      {"quadratic_drag", kRate}, {"look_ahead", kLength}, {"gain_per_tick", Range{-1, 0.9}},
      {"in_water", Any{}}});
  add<v1::InWater>(table, {{"keep_per_tick", kShare}, {"fate", Choice{}}});
  add<v1::Ballistics>(table, {{"table", Choice{}}, {"coefficient", kPositiveRate}});
  add<v1::Rotation>(table, {
      {"none", Any{}}, {"follow", Any{}}, {"random_spin", Any{}}, {"spin", Any{}}});
  add<v1::Rotation::Follow>(table, {{"roll_rate", kRotation}});
  add<v1::Rotation::RandomSpin>(table, {{"rate", kRotation}});
  add<v1::Rotation::Spin>(table, {{"axis", Heading{}}, {"rate", kRotation}, {"follow", Any{}}});
  add<v1::Rolling>(table, {
      {"direction", Choice{}}, {"speed", kSpeed}, {"ground_layers", Any{}},
      {"start_offset", kPosition}, {"height_offset", kLength}, {"max_up_slope", Range{0, 90}},
      {"max_down_slope", Range{0, 90}}, {"align_to_ground", Any{}}, {"rotation", Any{}},
      {"wait", Any{}}, {"side_radius", kLength}});
  add<v1::Homing>(table, {
      {"target_source", Choice{}}, {"speed", kSpeed}, {"turn_rate", Range{kSmallest, kRotation.high}},
      {"delay", kDuration}, {"search_radius", kRadius}, {"lose_angle", Range{0, 180}},
      {"face_travel", Any{}}, {"lead", Any{}}});
  add<v1::Hitscan>(table, {{"range", kRadius}});
  add<v1::Zigzag>(table, {
      {"speed", kSpeed}, {"shortest_leg", kDuration}, {"longest_leg", kDuration},
      {"clearance", kLength}, {"gravity", kAcceleration}});
  add<v1::Gliding>(table, {{"reach", kLength}, {"rise", kLength}, {"seconds", kDuration}});
}

void add_contacts(Table& table) {
  add<v1::Damage>(table, {
      {"amount", kPoints}, {"critical_chance", kShare}, {"critical_multiplier", kPoints},
      {"miss_chance", kShare}, {"element", Any{}}, {"falloff", Any{}}, {"per_speed", kPoints},
      {"round_up", Any{}}, {"against", kPoints}});
  add<v1::Damage::Falloff>(table, {{"start", kPath}, {"end", kPath}, {"least", kShare}});
  add<v1::Push>(table, {{"force", Any{}}, {"multiplier", kPoints}, {"mode", Choice{}}});
  add<v1::Impact>(table, {
      {"destroy", Any{}}, {"disable", Any{}}, {"stop", Any{}}, {"stick", Any{}}, {"bounce", Any{}},
      {"pulse", Any{}}, {"drop", Any{}}, {"life_after", kDuration}});
  add<v1::Impact::Drop>(table, {{"rebound", kShare}});
  add<v1::Impact::Stick>(table, {{"depth", kLength}, {"into_projectiles", Any{}}});
  add<v1::Impact::Bounce>(table, {
      {"restitution", kShare}, {"friction", kShare}, {"drag", kRate}, {"sliding_friction", kRate},
      {"rolls", Any{}}, {"gravity", kAcceleration}});
  add<v1::Penetration>(table, {
      {"power", kPoints}, {"merge_gap", kLength}, {"default_hardness", kRate}, {"mean_hardness", Any{}}});
  add<v1::Ricochet>(table, {{"max_angle", Range{0, 360}}, {"speed_loss", kSpeed}, {"min_hardness", kRate}});
  add<v1::Explosion>(table, {
      {"radius", kRadius}, {"damage", kPoints}, {"skip_direct_target", Any{}},
      {"owner_multiplier", kPoints}, {"knockback", kPoints}, {"curve", Choice{}},
      {"base_damage", kPoints}, {"cover", Choice{}}, {"to_position", Any{}}, {"height", kLength},
      {"full_on_direct_target", Any{}}, {"only_on_impact", Any{}}, {"kinds", Any{}}, {"status", Any{}}});
  add<v1::Teleport>(table, {{"damage", kPoints}});
  add<v1::Cloud>(table, {
      {"radius", kRadius}, {"growth", kPosition}, {"height", kLength}, {"delay", kDuration},
      {"interval", kDuration}, {"shrink_per_use", kLength}, {"damage", kPoints}, {"kinds", Any{}},
      {"status", Any{}}, {"through_solids", Any{}}});
  add<v1::Pickup>(table, {
      {"reach", kRadius}, {"by", Name{NameKind::kActorBase}}, {"only_owner", Any{}},
      {"through_solids", Any{}}});
  add<v1::WhenStruck>(table, {{"deflect", Any{}}, {"destroy", Any{}}});
  add<v1::WhenStruck::Deflect>(table, {{"speed", kSpeed}, {"against", kPoints}});
  add<v1::Proximity>(table, {{"radius", kRadius}, {"arm_time", kDuration}});
  add<v1::Between>(table, {{"min", kPoints}, {"max", kPoints}});
  add<v1::SurfaceEffect>(table, {
      {"material", kMaterial}, {"effect", Any{}}, {"duration", kDuration}, {"sound", Any{}},
      {"volume", Any{}}, {"pitch", Any{}}});
  add<v1::HitStop>(table, {{"time", kDuration}, {"speed", kRate}});
  add<v1::Callback>(table, {{"on", Choice{}}, {"name", Any{}}, {"tag", Any{}}});
}

void add_scenario(Table& table) {
  add<v1::Scenario>(table, {
      {"name", Any{}}, {"description", Any{}}, {"imports", Any{}},
      {"tick_rate", Range{0.1, whole(limits::kHighestTickRate)}}, {"seed", Any{}},
      {"max_ticks", Any{}}, {"world", Any{}}, {"projectiles", Any{}}, {"launchers", Any{}},
      {"timeline", Any{}}, {"actor_types", Any{}}, {"expect", Any{}},
      {"golden_detail", Choice{}}, {"assets", Any{}}, {"materials", Any{}},
      {"live", Any{}}, {"schema", Any{}}});
  add<v1::Live>(table, {{"launchers", kLauncher}, {"start", Any{}}});
}

void add_launchers(Table& table) {
  add<v1::Launcher>(table, {
      {"name", Any{}}, {"extends", kLauncher}, {"projectile", Name{NameKind::kProjectile}},
      {"owner", kActor}, {"position", kPosition}, {"direction", Heading{}}, {"speed", kSpeed},
      {"movement", Any{}}, {"damage", Any{}}, {"layers", Any{}}, {"clear", ClearPath{}},
      {"aim", Any{}}, {"hit_triggers", Any{}}, {"count", Range{1, limits::kCount}},
      {"spread", Any{}}, {"inherit_velocity", Any{}}, {"ammo", Any{}}, {"actions", Any{}},
      {"pattern", Any{}}, {"elevation", Range{-90, 90}}, {"rewind", kDuration},
      {"action_sets", Any{}}, {"modes", Any{}}, {"stats", kAmount}, {"slot", Any{}},
      {"holstered", Any{}}, {"active", Any{}}, {"facing", Any{}}, {"barrel", Any{}}});
  add<v1::Facing>(table, {{"yaw", kRotation}, {"pitch", Range{-90, 90}}, {"side", Choice{}}});
  add<v1::Barrel>(table, {{"length", kPosition}, {"lift", kPosition}});
  add<v1::Aim>(table, {{"point", kPosition}, {"actor", kActor}, {"high_arc", Any{}}, {"owner", Any{}}});
  add<v1::Spread>(table, {{"cone", Range{0, 180}}, {"triangular", kShare}});
  add<v1::Pattern>(table, {{"fan", Range{0, 360}}, {"ring", Range{0, 180}}});
  add<v1::Ammo>(table, {{"chamber", kPoints}, {"reserve", kPoints}, {"endless_reserve", Any{}}});

  constexpr Range kReach = either_way(limits::kReach);
  add<v1::Action>(table, {
      {"name", Any{}}, {"processors", Any{}}, {"update_interval", Range{kSmallest, whole(limits::kSeconds)}},
      {"conditions", Any{}}, {"duration", kDuration}, {"ignore_release", Any{}},
      {"cooldown", kDuration}, {"priority", Any{}}, {"trigger", Any{}}, {"marks", Any{}},
      {"buffer", kDuration}});
  add<v1::ActionSet>(table, {{"name", Any{}}, {"actions", Any{}}});
  add<v1::Mark>(table, {{"name", Any{}}, {"time", kDuration}});
  add<v1::Mode>(table, {{"name", Any{}}, {"duration", kDuration}, {"marks", Any{}}, {"swing", Any{}}});
  add<v1::TriggerShape>(table, {
      {"base", kReach}, {"tip", kReach}, {"radius", Range{0, kReach.high}}, {"swing", Any{}},
      {"from", kDuration}, {"until", kDuration}, {"filter", Any{}}, {"once", Any{}}});
  add<v1::Condition>(table, {
      {"stat", Any{}}, {"chamber", Any{}}, {"reserve", Any{}}, {"combo_step", Any{}},
      {"state", Any{}}, {"stance", Any{}}, {"mode", Any{}}, {"strafing", Any{}},
      {"has_target", Any{}}, {"negate", Any{}}, {"only_at_start", Any{}}, {"charge", Any{}},
      {"chamber_full", Any{}}, {"health", Any{}}});
  add<v1::Condition::Range>(table, {{"min", kPoints}, {"max", kPoints}});
  add<v1::Condition::Stat>(table, {{"name", Any{}}, {"min", kAmount}, {"max", kAmount}});
}

void add_processors(Table& table) {
  add<v1::Processor>(table, {
      {"on", Choice{}}, {"active", Any{}}, {"delay", kDuration}, {"mark", Any{}}, {"conditions", Any{}}});
  add_processor(table, "play_mode", {{"name", Any{}}});
  add_processor(table, "combo", {{"steps", Any{}}, {"window", kDuration}, {"branch", Any{}}});
  add_processor(table, "charge", {{"seconds", kDuration}});
  add_processor(table, "wait", {{"seconds", kDuration}});
  add_processor(table, "do_damage", {{"stat", Any{}}, {"amount", kPoints}, {"multiplier", kPoints}, {"push", kPoints}});
  add_processor(table, "critical", {{"chance", kShare}, {"multiplier", kPoints}});
  add_processor(table, "can_miss", {{"chance", kShare}});
  add_processor(table, "add_element", {{"element", Any{}}});
  add_processor(table, "override_hit_reaction", {{"reaction", Any{}}});
  add_processor(table, "fire", {
      {"uncharged_speed", kSpeed}, {"uncharged_damage", kShare},
      {"projectile", Name{NameKind::kProjectile}}, {"count", Range{1, limits::kCount}},
      {"curve", kShare}});
  add_processor(table, "reload", {{"rounds", Range{1, kPoints.high}}, {"when_full", Any{}}});
  add_processor(table, "block_actions", {{"actions", Any{}}, {"seconds", kDuration}});
  add_processor(table, "holster_items", {{"items", kLauncher}, {"restore", Any{}}});
  add_processor(table, "strafe", {{"off", Any{}}, {"keep", Any{}}});
  add_processor(table, "damageable", {{"profile", Any{}}, {"keep", Any{}}, {"arc", Range{0, 360}}});
  add_processor(table, "align_to_target", {{"seconds", kDuration}, {"radius", kLength}, {"only_owner", Any{}}});
  add_processor(table, "owner_interactor", {});
  add_processor(table, "trigger_interact", {{"interactor", kId}});
  add_processor(table, "reactions_list", {{"reactions", Any{}}, {"on_target", Any{}}});
  add_processor(table, "surface_hit", {{"effects", Any{}}});
  add_processor(table, "sound", {{"clips", Any{}}, {"volume", Any{}}, {"pitch", Any{}}});
  add_processor(table, "signal", {{"name", Any{}}, {"hooks", Choice{}}});
  add_processor(table, "set_active", {{"on", kBody}, {"off", kBody}, {"restore", Any{}}});
  add_processor(table, "modify_stat", {{"stat", Any{}}, {"by", kAmount}, {"min", kAmount}, {"max", kAmount}});
}

void add_commands(Table& table) {
  using Command = v1::Command;
  add<Command>(table, {
      {"tick", Any{}}, {"times", kCount}, {"every", kCount}, {"fire", Any{}}, {"press", Any{}},
      {"release", Any{}}, {"interrupt", Any{}}, {"set_profile", Any{}}, {"equip", Any{}},
      {"holster", Any{}}, {"swap_set", Any{}}, {"spawn", Any{}}, {"respawn", Any{}}, {"move", Any{}},
      {"aim", Any{}}, {"heal", Any{}}, {"remove", Any{}}, {"set_active", Any{}},
      {"set_state", Any{}}, {"set_stat", Any{}}, {"strike", Any{}}, {"pose", Any{}}});
  add<Command::Fire>(table, {
      {"launcher", kLauncher}, {"position", kPosition}, {"direction", Heading{}},
      {"modifier", Any{}}, {"number", kCount}, {"aim", Any{}}, {"rewind", kDuration},
      {"facing", Any{}}});
  add<Command::Strike>(table, {
      {"actor", kActor}, {"reach", kLength}, {"direction", Heading{}}, {"facing", Any{}}});
  add<Command::SetProfile>(table, {{"actor", kActor}, {"profile", Any{}}});
  add<Command::Input>(table, {{"launcher", kLauncher}, {"action", Any{}}});
  add<Command::Equip>(table, {{"launcher", kLauncher}});
  add<Command::SwapSet>(table, {{"launcher", kLauncher}, {"set", Any{}}});
  add<Command::Spawn>(table, {{"actor", Any{}}, {"launchers", Any{}}});
  add<Command::Respawn>(table, {{"actor", kActor}, {"position", kPosition}, {"rotation", kRotation}});
  add<Command::Move>(table, {
      {"actor", kActor}, {"position", kPosition}, {"rotation", kRotation}, {"velocity", Velocity{}},
      {"seconds", kDuration}});
  add<Command::Pose>(table, {
      {"actor", kActor}, {"position", kPosition}, {"rotation", kRotation}, {"velocity", Velocity{}}});
  add<Command::SetAim>(table, {{"actor", kActor}, {"target", kActor}, {"point", kPosition}, {"turn", Any{}}});
  add<Command::Heal>(table, {{"actor", kActor}, {"amount", kPoints}});
  add<Command::Remove>(table, {{"actor", kActor}});
  add<Command::SetActive>(table, {{"name", kBody}, {"launcher", kLauncher}, {"active", Any{}}});
  add<Command::SetState>(table, {{"actor", kActor}, {"state", Any{}}, {"stance", Any{}}});
  add<Command::SetStat>(table, {{"actor", kActor}, {"launcher", kLauncher}, {"stat", Any{}}, {"value", kAmount}});
}

void add_expectations(Table& table) {
  constexpr Range kValue{-1e15, 1e15};
  add<v1::Expectation>(table, {
      {"event", Any{}}, {"projectile", Any{}}, {"target", kBody}, {"tick", Any{}},
      {"position", kPosition}, {"tolerance", kPoints}, {"count", Any{}}, {"description", Any{}},
      {"launcher", kLauncher}, {"where", Any{}}, {"after", Any{}},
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
    add_movements(table);
    add_contacts(table);
    add_scenario(table);
    add_launchers(table);
    add_processors(table);
    add_commands(table);
    add_expectations(table);
    return table;
  }();
  const auto entry = kTable.find(&field);
  return entry == kTable.end() ? nullptr : &entry->second;
}

}  // namespace projsim::rules
