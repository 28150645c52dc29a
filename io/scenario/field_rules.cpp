#include "io/scenario/field_rules.h"

#include <projsim/scenario.h>

#include <set>
#include <stdexcept>
#include <type_traits>

#include "io/message/numbers.h"

namespace projsim::rules {
namespace {

using google::protobuf::Descriptor;

void require_match(bool holds, const Descriptor& type, std::string_view field,
                   std::string_view problem) {
  if (!holds) {
    throw std::logic_error("the schema's " + std::string(type.name()) + "." + std::string(field) +
                           " " + std::string(problem));
  }
}

/// Gives the fields of a message the rules in the rows of the struct that is read from it.
class RowBinder {
 public:
  template <class Struct>
  static void bind_rows(Table& table, const Descriptor& type) {
    const Struct defaults{};
    const RowBinder binder(table, type);
    Struct::rows(defaults, binder);
  }

  void operator()(Computed /*field*/, const auto& /*member*/, const auto&... /*rule*/) const {}
  void operator()(std::string_view path, const auto& member, const FieldRule& rule = {}) const {
    bind({path, rule}, &member);
  }

 private:
  struct Row {
    std::string_view path;
    const FieldRule& rule;
    bool is_repeated = false;
  };

  RowBinder(Table& table, const Descriptor& type) : table_(table), type_(type) {}

  /// The pointer that `bind` takes only tells it the member's type.
  template <class T>
  static constexpr const T* kType = nullptr;

  template <class T>
  void bind(const Row& row, const T* /*type*/) const {
    if constexpr (HasRows<T>) {
      bind_rows<T>(table_, row.path == kSameMessage
                               ? type_
                               : *add(row, Field::CPPTYPE_MESSAGE).message_type());
    } else if constexpr (std::is_same_v<T, bool>) {
      add(row, Field::CPPTYPE_BOOL);
    } else if constexpr (std::is_enum_v<T>) {  // An id has 32 bits, and is written as a name.
      add(row, sizeof(T) == 1 ? Field::CPPTYPE_ENUM : Field::CPPTYPE_STRING);
    } else if constexpr (std::is_same_v<T, std::string>) {
      add(row, Field::CPPTYPE_STRING);
    } else {
      add(row, std::is_empty_v<T> ? Field::CPPTYPE_MESSAGE : Field::CPPTYPE_DOUBLE);
    }
  }
  template <class T>
  void bind(const Row& row, const Vector<T>* /*type*/) const {
    add(row, Field::CPPTYPE_MESSAGE, std::is_same_v<T, Unit> ? Heading{} : Rule());
  }
  template <class T>
  void bind(const Row& row, const std::optional<T>* /*type*/) const {
    bind(row, kType<T>);
  }
  template <class T>
  void bind(const Row& row, const std::vector<T>* /*type*/) const {
    bind({row.path, row.rule, true}, kType<T>);
  }
  template <class T>
  void bind(const Row& row, const std::map<std::string, T>* /*type*/) const {
    add({row.path, row.rule, true}, Field::CPPTYPE_MESSAGE);
  }
  template <class... Kind>
  void bind(const Row& row, const std::variant<Kind...>* /*type*/) const {
    const std::vector<std::string> paths = oneof_paths(row.path, sizeof...(Kind));
    std::size_t next = 0;
    (bind({paths[next++], row.rule}, kType<Kind>), ...);
  }

  /// `fallback` is the rule for a row that gives none.
  const Field& add(const Row& row, Field::CppType wanted, const Rule& fallback = {}) const {
    const Field& field = table_.add(
        type_, row.path, row.rule.kind == FieldRule::Kind::kAny ? fallback : of(row.rule));
    const bool is_integer = field.cpp_type() == Field::CPPTYPE_UINT32;
    require_match((is_integer ? Field::CPPTYPE_DOUBLE : field.cpp_type()) == wanted &&
                      field.is_repeated() == row.is_repeated,
                  type_, row.path, "does not have the type of its member");
    return field;
  }

  /// The path of each field of the oneof at `path`.
  std::vector<std::string> oneof_paths(std::string_view path, int count) const {
    const std::size_t name = path.rfind('.') + 1;
    const Descriptor& owner =
        name == 0 ? type_ : *table_.add(type_, path.substr(0, name - 1), {}).message_type();
    const auto* oneof = owner.FindOneofByName(std::string(path.substr(name)));
    require_match(oneof != nullptr && oneof->field_count() == count, type_, path,
                  "is not a oneof with a field for each alternative of its member");
    std::vector<std::string> paths(static_cast<std::size_t>(count), std::string(path, 0, name));
    for (int i = 0; i < count; ++i) {
      paths[static_cast<std::size_t>(i)] += oneof->field(i)->name();
    }
    return paths;
  }

  Table& table_;
  const Descriptor& type_;
};

/// `Struct` is read from the message `Written`, and the loader reads the `others` of its fields.
template <class Struct, class Written>
void add_struct(Table& table, std::initializer_list<Table::Entry> others = {}) {
  RowBinder::bind_rows<Struct>(table, *Written::descriptor());
  table.add(*Written::descriptor(), others);
}

// What follows lists the messages that the builders read rows from, and the fields that they read
// by hand. A field that has a row of its own is not listed here.
// clang-format off
using namespace allowed;
using rules::Range;

void add_world(Table& table) {
  add_struct<Scenario, v1::Scenario>(table, {
      {"name"}, {"description"}, {"schema"}, {"imports"}, {"seed"}, {"max_ticks"}, {"golden_detail"},
      {"materials"}, {"actor_types"}, {"world.solids"}, {"world.actors"}, {"world.volumes"},
      {"projectiles"}, {"launchers"}, {"timeline"}, {"expect"}, {"assets"},
      {"live.launchers", of(kLauncher)}, {"live.start"}});
  add_struct<Material, v1::Material>(table);
  add_struct<Body, v1::Solid>(table, {{"shape"}, {"material", of(kMaterial)}, {"active"}});
  add_struct<Body, v1::Actor>(table, {{"shape"}, {"hitboxes"}, {"material", of(kMaterial)}, {"active"}});
  add_struct<Actor, v1::Actor>(table, {{"extends", of(kActorOrType)}, {"clear", ClearPath{}}});
  add_struct<Part, v1::Actor::Hitbox>(table, {{"shape"}});
  add_struct<Body, v1::Volume>(table, {
      {"shape"}, {"active"}, {"trigger"}, {"portal"}, {"water"}, {"wind.velocity", Velocity{}}});
  add_struct<Medium, v1::Volume::Water>(table, {
      {"density", of(positive(limits::kRate))}, {"current", Velocity{}}});
}

void add_projectiles(Table& table) {
  add_struct<ProjectileType, v1::Projectile>(table, {
      {"extends", of(kProjectile)}, {"clear", ClearPath{}}, {"keep_values"}, {"speed", of(kSpeed)},
      {"rotation_offset", of(kRotation)}, {"spawns.projectile", of(kProjectile)},
      {"push.multiplier", of(kPoints)}, {"when_struck.destroy"},
      {"damage.falloff.start", of(up_to(limits::kPathLength))},
      {"damage.falloff.end", of(up_to(limits::kPathLength))}});
  table.add(*v1::Movement::descriptor(), {
      {"flying.rotation"}, {"rolling.rotation"}, {"rolling.align_to_ground"},
      {"homing.target_source"}, {"homing.face_travel"}});
  table.add(*v1::Rotation::descriptor(), {
      {"none"}, {"follow.roll_rate", of(kRotation)}, {"random_spin.rate", of(kRotation)},
      {"spin.axis", Heading{}}, {"spin.rate", of(kRotation)}, {"spin.follow"}});
}

void add_launchers(Table& table) {
  add_struct<Launcher, v1::Launcher>(table, {
      {"extends", of(kLauncher)}, {"clear", ClearPath{}}, {"projectile", of(kProjectile)},
      {"speed", of(kSpeed)}, {"movement"}, {"damage"}, {"layers"}, {"hit_triggers"}, {"active"},
      {"pattern.fan", Range{0, 360}}, {"pattern.ring", Range{0, 180}}, {"ammo.endless_reserve"},
      {"facing.yaw", of(kRotation)}, {"facing.pitch", Range{-90, 90}}, {"facing.side"},
      {"aim.point", of(kPosition)}, {"aim.actor", of(kActor)}, {"aim.owner"}, {"aim.high_arc"},
      {"action_sets.name"}, {"action_sets.actions"},
      {"actions.update_interval", of(positive(limits::kSeconds))}});
  table.add(*v1::Condition::descriptor(), {
      {"stat.name"}, {"stat.min", of(kAmount)}, {"stat.max", of(kAmount)},
      {"chamber.min", of(kPoints)}, {"chamber.max", of(kPoints)}, {"reserve"}, {"combo_step"},
      {"charge"}, {"health"}, {"state"}, {"stance"}, {"mode"}, {"strafing"}, {"has_target"},
      {"chamber_full"}});
}

/// A processor gets all its settings by name, so only its numbers and names need rules.
void add_processors(Table& table) {
  table.add(*v1::Processor::descriptor(), {
      {"wait.seconds", Duration{}}, {"charge.seconds", Duration{}}, {"combo.window", Duration{}},
      {"fire.uncharged_speed", of(kSpeed)}, {"fire.uncharged_damage", of(kShare)},
      {"fire.projectile", of(kProjectile)}, {"fire.count", Range{1, limits::kCount}},
      {"fire.curve", of(kShare)}, {"reload.rounds", Range{1, whole(limits::kPoints)}},
      {"do_damage.amount", of(kPoints)}, {"do_damage.multiplier", of(kPoints)},
      {"do_damage.push", of(kPoints)}, {"critical.chance", of(kShare)},
      {"critical.multiplier", of(kPoints)}, {"can_miss.chance", of(kShare)},
      {"block_actions.seconds", Duration{}}, {"holster_items.items", of(kLauncher)},
      {"damageable.arc", Range{0, 360}}, {"trigger_interact.interactor", of(kId)},
      {"align_to_target.seconds", Duration{}}, {"align_to_target.radius", of(kLength)},
      {"set_active.on", of(kBody)}, {"set_active.off", of(kBody)}, {"modify_stat.by", of(kAmount)},
      {"modify_stat.min", of(kAmount)}, {"modify_stat.max", of(kAmount)}});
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
  add_struct<PoseCommand, Written::Pose>(table);
  add_struct<AimCommand, Written::SetAim>(table);
  add_struct<HealCommand, Written::Heal>(table);
  add_struct<RemoveCommand, Written::Remove>(table);
  add_struct<SwitchCommand, Written::SetActive>(table, {{"name", of(kBody)}, {"launcher", of(kLauncher)}});
  add_struct<StateCommand, Written::SetState>(table);
  add_struct<StatCommand, Written::SetStat>(table, {{"actor", of(kActor)}, {"launcher", of(kLauncher)}});
  add_struct<StrikeCommand, Written::Strike>(table, {{"facing"}});
}

void add_expectations(Table& table) {
  constexpr Range kValue{-1e15, 1e15};
  table.add(*v1::Expectation::descriptor(), {
      {"description"}, {"event"}, {"projectile"}, {"launcher", of(kLauncher)}, {"target", of(kBody)},
      {"tick"}, {"position", of(kPosition)}, {"tolerance", of(kPoints)}, {"after"}, {"before"},
      {"where.field"}, {"where.is"}, {"where.equals", kValue}, {"where.near", of(kPosition)},
      {"where.min", kValue}, {"where.max", kValue}, {"count"}, {"count_range.min", kValue},
      {"count_range.max", kValue}, {"total_damage"}, {"time_to_kill"}});
}
// clang-format on

/// Throws unless each field at or below `type` has a rule. The kinds of command and of processor
/// need not be listed, and nor need a processor's settings other than numbers.
void require_complete(Table& table, const Descriptor& type, std::set<const Descriptor*>& seen) {
  for (int i = 0; i < type.field_count(); ++i) {
    const Field& field = *type.field(i);
    const bool is_kind =
        field.real_containing_oneof() != nullptr &&
        (&type == v1::Command::descriptor() || &type == v1::Processor::descriptor());
    const bool is_setting = type.containing_type() == v1::Processor::descriptor() &&
                            field.cpp_type() != Field::CPPTYPE_UINT32;
    if (is_kind || is_setting) {
      table.add(type, field.name(), {});
    }
    const Rule* rule = table.find(field);
    const bool is_any = std::get_if<Any>(rule) != nullptr;
    require_match(rule != nullptr && !(is_any && field.cpp_type() == Field::CPPTYPE_DOUBLE), type,
                  field.name(), "has no row in its struct, and no rule in field_rules.cpp");
    if (const Descriptor* inner = field.message_type();
        is_any && inner != nullptr && !field.is_map() && seen.insert(inner).second) {
      require_complete(table, *inner, seen);
    }
  }
}

}  // namespace

Rule of(const FieldRule& rule) {
  const Range range{static_cast<double>(rule.low_millionths) / kMillion,
                    static_cast<double>(rule.high_millionths) / kMillion};
  switch (rule.kind) {
    case FieldRule::Kind::kRange:
      return range;
    case FieldRule::Kind::kZeroOrRange:
      return ZeroOr{range};
    case FieldRule::Kind::kDuration:
      return Duration{};
    case FieldRule::Kind::kVelocity:
      return Velocity{};
    case FieldRule::Kind::kName:
      return Name{rule.names};
    default:
      return Any{};
  }
}

void Table::add(const Descriptor& type, std::initializer_list<Entry> entries) {
  for (const auto& [path, rule] : entries) {
    add(type, path, rule);
  }
}

const Field& Table::add(const Descriptor& type, std::string_view path, Rule rule) {
  const std::size_t dot = path.find('.');
  const bool is_last = dot == std::string_view::npos;
  const Field* field = type.FindFieldByName(std::string(path.substr(0, dot)));
  require_match(field != nullptr && (is_last || field->message_type() != nullptr), type, path,
                "does not exist, though a row names it");
  if (!is_last) {
    rules_.emplace(field, Any{});
    return add(*field->message_type(), path.substr(dot + 1), rule);
  }
  rules_.emplace(field, field->enum_type() != nullptr ? Choice{} : rule);
  return *field;
}

const Rule* Table::find(const Field& field) const {
  const auto entry = rules_.find(&field);
  return entry == rules_.end() ? nullptr : &entry->second;
}

const Rule* rule_for(const Field& field) {
  static const Table kTable = [] {
    Table table;
    for (const auto add : {add_world, add_shapes, add_projectiles, add_launchers, add_processors,
                           add_commands, add_expectations}) {
      add(table);
    }
    std::set<const Descriptor*> seen;
    require_complete(table, *v1::Scenario::descriptor(), seen);
    return table;
  }();
  return kTable.find(field);
}

}  // namespace projsim::rules
