#include "io/scenario/field_rules.h"

#include <fmt/format.h>
#include <projsim/body_definition.h>

#include <set>
#include <stdexcept>
#include <type_traits>

namespace projsim::rules {
namespace {

void require_match(bool holds, const MessageType& type, std::string_view field,
                   std::string_view problem) {
  if (!holds) {
    throw std::logic_error(
        fmt::format("the schema's {}.{} {}", std::string(type.name()), field, problem));
  }
}

/// Gives the field at `path` its rule, unless it has one, and returns the field.
const Field& add_field(Table& table, const MessageType& type, std::string_view path,
                       const FieldRule& rule = {}) {
  const std::size_t dot = path.find('.');
  const bool is_last = dot == std::string_view::npos;
  const Field* field = type.FindFieldByName(std::string(path.substr(0, dot)));
  require_match(field != nullptr && (is_last || field->message_type() != nullptr), type, path,
                "does not exist, though a row names it");
  table.emplace(field, is_last ? rule : FieldRule{});
  return is_last ? *field : add_field(table, *field->message_type(), path.substr(dot + 1), rule);
}

/// Adds the rows of `Struct`, which is read from messages of the type `type`.
template <class Struct>
void bind_rows(Table& table, const MessageType& type);

/// Adds one row of a struct to the table, and checks that its field has the member's type.
struct RowBinder {
  // `bind` uses only the type of its argument.
  template <class T>
  void bind(const T& /*member*/) {
    if constexpr (HasRows<T>) {
      bind_rows<T>(table,
                   path == kSameMessage ? type : *add(Field::CPPTYPE_MESSAGE).message_type());
    } else if constexpr (std::is_same_v<T, bool>) {
      add(Field::CPPTYPE_BOOL);
    } else if constexpr (IsId<T> || std::is_same_v<T, std::string>) {
      add(Field::CPPTYPE_STRING);
    } else if constexpr (std::is_enum_v<T>) {
      add(Field::CPPTYPE_ENUM);
    } else {
      add(std::is_empty_v<T> ? Field::CPPTYPE_MESSAGE : Field::CPPTYPE_DOUBLE);
    }
  }
  template <class T>
  void bind(const Vector<T>& /*member*/) {
    if (std::is_same_v<T, Unit> && rule.kind == FieldRule::Kind::kAny) {
      rule = allowed::kDirection;
    }
    add(Field::CPPTYPE_MESSAGE);
  }
  template <class T>
  void bind(const std::optional<T>& /*member*/) {
    bind(T{});
  }
  template <class T>
  void bind(const std::vector<T>& /*member*/) {
    is_repeated = true;
    bind(T{});
  }
  template <class T>
  void bind(const std::map<std::string, T>& /*member*/) {
    is_repeated = true;
    add(Field::CPPTYPE_MESSAGE);
  }
  template <class... Kind>
  void bind(const std::variant<Kind...>& /*member*/) {
    const std::size_t name = path.rfind('.') + 1;
    const MessageType& owner =
        name == 0 ? type : *add_field(table, type, path.substr(0, name - 1)).message_type();
    const auto* oneof = owner.FindOneofByName(std::string(path.substr(name)));
    require_match(oneof != nullptr && oneof->field_count() == sizeof...(Kind), type, path,
                  "is not a oneof with a field for each alternative of its member");
    int next = 0;
    (RowBinder{table, owner, oneof->field(next++)->name(), rule}.bind(Kind{}), ...);
  }

  const Field& add(Field::CppType wanted) const {
    const Field& field = add_field(table, type, path, rule);
    const bool is_integer = field.cpp_type() == Field::CPPTYPE_UINT32;
    require_match((is_integer ? Field::CPPTYPE_DOUBLE : field.cpp_type()) == wanted &&
                      field.is_repeated() == is_repeated,
                  type, path, "does not have the type of its member");
    return field;
  }

  Table& table;
  const MessageType& type;
  std::string_view path;
  FieldRule rule{};
  bool is_repeated = false;
};

template <class Struct>
void bind_rows(Table& table, const MessageType& type) {
  const auto bind_row = [&](const auto& path, const auto& member, const auto&... rule) {
    if constexpr (!std::is_same_v<decltype(path), const Computed&>) {
      RowBinder{table, type, path, rule...}.bind(member);
    }
  };
  const Struct defaults{};
  Struct::rows(defaults, bind_row);
}

/// Adds the rows of `Struct`, which is read from `Written`, and the `others` that have no row.
template <class Struct, class Written>
void add_struct(Table& table, std::initializer_list<Entry> others = {}) {
  bind_rows<Struct>(table, *Written::descriptor());
  add_fields(table, *Written::descriptor(), others);
}

// What follows lists the messages that the builders read rows from, and the fields that they read
// by hand. A field that has a row of its own is not listed here.
// clang-format off
using namespace allowed;

void add_world(Table& table) {
  add_struct<Scenario, v1::Scenario>(table, {
      {"name"}, {"description"}, {"schema"}, {"imports"}, {"seed"}, {"max_ticks"}, {"golden_detail"},
      {"materials"}, {"actor_types"}, {"world.solids"}, {"world.actors"}, {"world.volumes"},
      {"projectiles"}, {"launchers"}, {"timeline"}, {"expect"}, {"assets"},
      {"live.launchers", kLauncher}, {"live.start"}, {"external.engine"}, {"external.params"},
      {"external.inputs"}, {"external.inputs_content"}, {"world.levels"}, {"world.convention"},
      {"world.layers"}, {"world.default_filter"}});
  add_struct<Material, v1::Material>(table);
  add_struct<Body, v1::Solid>(table, {{"shape"}, {"material", kMaterial}, {"active"}, {"layer_mask"}});
  add_struct<Body, v1::Actor>(table, {
      {"shape"}, {"hitboxes"}, {"material", kMaterial}, {"active"}, {"layer_mask"},
      {"model.file"}, {"model.convention"}, {"model.scale", kScale}});
  add_struct<Actor, v1::Actor>(table, {
      {"extends", kActorOrType}, {"clear", kPathToClear}, {"merge", kPathToMerge},
      {"mixins", kActorOrType}});
  add_struct<Part, v1::Actor::Hitbox>(table, {{"shape"}, {"bone"}});
  add_struct<Body, v1::Volume>(table, {
      {"shape"}, {"active"}, {"layer_mask"}, {"trigger"}, {"portal"}, {"water"},
      {"wind.velocity", kVelocity}});
  add_fields(table, *v1::Level::descriptor(), {
      {"file"}, {"name"}, {"position", kPosition}, {"rotation", kRotation}, {"scale", kScale},
      {"convention"}, {"include"}, {"exclude"}, {"materials.from"}, {"materials.material", kMaterial},
      {"nodes.name"}, {"nodes.material", kMaterial}, {"nodes.layer"}, {"nodes.layer_mask"},
      {"nodes.tags"}, {"nodes.active"}, {"nodes.joined"}, {"nodes.motion"}, {"nodes.interactable"},
      {"nodes.pivot", kPosition}});
  add_struct<Medium, v1::Volume::Water>(table, {
      {"density", positive(limits::kRate)}, {"current", kVelocity}});
}

void add_projectiles(Table& table) {
  add_struct<ProjectileType, v1::Projectile>(table, {
      {"extends", kProjectile}, {"clear", kPathToClear}, {"keep_values"}, {"speed", kSpeed},
      {"merge", kPathToMerge}, {"mixins", kProjectile},
      {"rotation_offset", kRotation}, {"spawns.projectile", kProjectile},
      {"push.multiplier", kPoints}, {"when_struck.destroy"}, {"filter.layer_mask"},
      {"damage.headshot_multiplier", kPoints},
      {"damage.falloff.start", up_to(limits::kPathLength)},
      {"damage.falloff.end", up_to(limits::kPathLength)}});
  add_fields(table, *v1::Movement::descriptor(), {
      {"flying.rotation"}, {"rolling.rotation"}, {"rolling.align_to_ground"},
      {"homing.target_source"}, {"homing.face_travel"}});
  add_fields(table, *v1::Rotation::descriptor(), {
      {"none"}, {"follow.roll_rate", kRotation}, {"random_spin.rate", kRotation},
      {"spin.axis", kDirection}, {"spin.rate", kRotation}, {"spin.follow"}});
}

void add_launchers(Table& table) {
  add_struct<Launcher, v1::Launcher>(table, {
      {"extends", kLauncher}, {"clear", kPathToClear}, {"projectile", kProjectile},
      {"merge", kPathToMerge}, {"mixins", kLauncher}, {"modifier"},
      {"speed", kSpeed}, {"movement"}, {"damage"}, {"layers"}, {"layer_mask"}, {"hit_triggers"}, {"active"},
      {"pattern.fan", file_range(0, 360)}, {"pattern.ring", file_range(0, 180)}, {"ammo.endless_reserve"},
      {"facing.yaw", kRotation}, {"facing.pitch", file_range(-90, 90)}, {"facing.side"},
      {"aim.point", kPosition}, {"aim.actor", kActor}, {"aim.owner"}, {"aim.high_arc"}, {"aim.part"},
      {"magazine", file_range(1, 1'000'000'000)},
      {"action_sets.name"}, {"action_sets.actions"},
      {"actions.update_interval", zero_or(positive(limits::kSeconds))}});
  add_fields(table, *v1::Condition::descriptor(), {
      {"stat.name"}, {"stat.min", kAmount}, {"stat.max", kAmount},
      {"chamber.min", kPoints}, {"chamber.max", kPoints}, {"reserve"}, {"combo_step"},
      {"charge"}, {"health"}, {"state"}, {"stance"}, {"mode"}, {"strafing"}, {"has_target"},
      {"chamber_full"}, {"in_water"}});
}

/// A processor gets all its settings by name, so only its numbers and names need rules.
void add_processors(Table& table) {
  add_fields(table, *v1::Processor::descriptor(), {
      {"wait.seconds", kDuration}, {"charge.seconds", kDuration}, {"combo.window", kDuration},
      {"fire.uncharged_speed", kSpeed}, {"fire.uncharged_damage", kShare},
      {"fire.projectile", kProjectile}, {"fire.count", file_range(1, limits::kCount)},
      {"fire.curve", kShare}, {"reload.rounds", between(Fixed::whole(1), limits::kPoints)},
      {"do_damage.amount", kPoints}, {"do_damage.multiplier", kPoints},
      {"do_damage.push", kPoints}, {"critical.chance", kShare},
      {"critical.multiplier", kPoints}, {"can_miss.chance", kShare},
      {"block_actions.seconds", kDuration}, {"holster_items.items", kLauncher},
      {"damageable.arc", file_range(0, 360)}, {"trigger_interact.interactor", kId},
      {"align_to_target.seconds", kDuration}, {"align_to_target.radius", kLength},
      {"set_active.on", kBody}, {"set_active.off", kBody}, {"modify_stat.by", kAmount},
      {"modify_stat.min", kAmount}, {"modify_stat.max", kAmount}, {"dash.speed", kSpeed}});
}

void add_commands(Table& table) {
  using Written = v1::Command;
  add_struct<Command, Written>(table, {{"spawn.actor"}, {"spawn.launchers"}});
  add_struct<FireCommand, Written::Fire>(table, {{"modifier"}, {"aim"}, {"facing"}});
  add_struct<ProfileCommand, Written::SetProfile>(table, {{"profile"}});
  add_struct<InputCommand, Written::Input>(table);
  add_struct<EquipCommand, Written::Equip>(table);
  add_struct<SwapCommand, Written::SwapSet>(table);
  add_struct<SpawnCommand, Written::Respawn>(table);
  add_struct<MoveCommand, Written::Move>(table);
  add_struct<PoseCommand, Written::Pose>(table, {
      {"solid", kBody}, {"hitboxes.name"}, {"hitboxes.position", either_way(limits::kHitboxOffset)},
      {"hitboxes.rotation", kRotation}, {"packed_hitboxes"}});
  add_struct<BodyDefinition, Written::Create>(table, {{"shape"}, {"hitboxes"}, {"actor"}});
  add_struct<CreateCommand, Written::Create>(table);
  add_struct<DestroyCommand, Written::Destroy>(table);
  add_struct<DamageCommand, Written::Damage>(table);
  add_fields(table, *Written::descriptor(), {
      {"set_team.actor", kActor}, {"set_team.team"}, {"set_layer.name", kBody}, {"set_layer.layer"},
      {"detonate.projectile"}});
  add_struct<AnimateCommand, Written::Animate>(table);
  add_struct<AimCommand, Written::SetAim>(table);
  add_struct<HealCommand, Written::Heal>(table);
  add_struct<RemoveCommand, Written::Remove>(table);
  add_struct<SwitchCommand, Written::SetActive>(table, {{"name", kBody}, {"launcher", kLauncher}});
  add_struct<StateCommand, Written::SetState>(table);
  add_struct<StatCommand, Written::SetStat>(table, {{"actor", kActor}, {"launcher", kLauncher}});
  add_struct<StrikeCommand, Written::Strike>(table, {{"facing"}});
}

void add_expectations(Table& table) {
  constexpr FieldRule kValue = file_range(-1'000'000'000'000'000, 1'000'000'000'000'000);
  add_fields(table, *v1::Expectation::descriptor(), {
      {"description"}, {"event"}, {"projectile"}, {"launcher", kLauncher}, {"target", kBody},
      {"entity"}, {"tick"}, {"position", kPosition}, {"tolerance", kPoints}, {"after"}, {"before"},
      {"where.field"}, {"where.is"}, {"where.equals", kValue}, {"where.near", kPosition},
      {"where.min", kValue}, {"where.max", kValue}, {"count"}, {"count_range.min", kValue},
      {"count_range.max", kValue}, {"total_damage"}, {"time_to_kill"},
      {"seeds", file_range(1, 1'000'000)}, {"percentile", file_range(0, 100)}, {"share_of_runs"}});
}
// clang-format on

/// Throws unless each field at or below `type` has a rule. It first gives an empty rule to each
/// unlisted kind of command or processor, and to each processor setting that is not an integer.
/// Every quaternion gets the same rule.
void require_complete(Table& table, const MessageType& type, std::set<const MessageType*>& seen) {
  for (int i = 0; i < type.field_count(); ++i) {
    const Field& field = *type.field(i);
    const bool is_kind =
        field.real_containing_oneof() != nullptr &&
        (&type == v1::Command::descriptor() || &type == v1::Processor::descriptor());
    const bool is_setting = type.containing_type() == v1::Processor::descriptor() &&
                            field.cpp_type() != Field::CPPTYPE_UINT32;
    if (is_kind || is_setting) {
      table.try_emplace(&field);
    } else if (field.message_type() == v1::Quaternion::descriptor()) {
      table.try_emplace(&field, FieldRule{FieldRule::Kind::kQuaternion});
    }
    require_match(table.contains(&field), type, field.name(),
                  "has no row in its struct, and no rule in field_rules.cpp");
    const bool is_any = table[&field].kind == FieldRule::Kind::kAny;
    require_match(!is_any || field.cpp_type() != Field::CPPTYPE_DOUBLE, type, field.name(),
                  "is a number with no range");
    if (const MessageType* inner = field.message_type();
        is_any && inner != nullptr && !field.is_map() && seen.insert(inner).second) {
      require_complete(table, *inner, seen);
    }
  }
}

}  // namespace

void add_fields(Table& table, const MessageType& type, std::initializer_list<Entry> entries) {
  for (const auto& [path, rule] : entries) {
    add_field(table, type, path, rule);
  }
}

const FieldRule* rule_for(const Field& field) {
  static const Table kTable = [] {
    Table table;
    for (const auto add : {add_world, add_shapes, add_projectiles, add_launchers, add_processors,
                           add_commands, add_expectations}) {
      add(table);
    }
    std::set<const MessageType*> seen;
    require_complete(table, *v1::Scenario::descriptor(), seen);
    // The parts need no range, since the field that holds the vector or the quaternion has one.
    add_fields(table, *v1::Quaternion::descriptor(), {{"x"}, {"y"}, {"z"}, {"w"}});
    add_fields(table, *v1::Vec3::descriptor(), {{"x"}, {"y"}, {"z"}});
    return table;
  }();
  const auto entry = kTable.find(&field);
  return entry == kTable.end() ? nullptr : &entry->second;
}

}  // namespace projsim::rules
