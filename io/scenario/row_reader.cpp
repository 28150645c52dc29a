#include "io/scenario/row_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/file/text.h"
#include "io/scenario/field_rules.h"

namespace projsim {
namespace {

template <class Map>
std::optional<typename Map::mapped_type> find_id(const Map& ids, std::string_view name) {
  const auto found = ids.find(name);
  return found != ids.end() ? std::optional(found->second) : std::nullopt;
}

/// The field of that name, or the member that is set of the oneof of that name. Null if it is
/// unset.
const Field* find_set_field(const Message& message, std::string_view name) {
  // Most messages have few fields, so a scan is quicker than protobuf's own lookup.
  const auto& type = *message.GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    if (const Field* field = type.field(i); field->name() == name) {
      return is_set(message, *field) ? field : nullptr;
    }
  }
  return message.GetReflection()->GetOneofFieldDescriptor(message,
                                                          type.FindOneofByName(std::string(name)));
}

const v1::Vec3& vector_of(const FieldValue& value) {
  return static_cast<const v1::Vec3&>(value.message());
}

std::pair<std::string, FieldValue> map_entry_of(const FieldValue& value) {
  const auto& type = *value.field.message_type();
  return {FieldValue{value.message(), *type.map_key()}.text(),
          {value.message(), *type.map_value()}};
}

template <class T>
bool assign_if(const std::optional<T>& found, T& out) {
  out = found.value_or(out);
  return found.has_value();
}

template <class T>
bool assign_to(T& out, std::type_identity_t<T> value) {
  out = std::move(value);
  return true;
}

/// An empty name stands for no label, except in a list.
template <class Id>
bool store_label(const FieldValue& value, Labels& labels, Id& out) {
  const std::string name = value.text();
  return (!name.empty() || value.field.is_repeated()) && assign_to(out, Id{labels[name]});
}

/// A preset may name labels that a world does not use, so this is not an error.
void warn_if_unused(std::string_view noun, const std::string& name,
                    const std::vector<std::string>& in_world, const Place& place,
                    BuildContext& context) {
  if (context.catalog.complete && !std::binary_search(in_world.begin(), in_world.end(), name)) {
    context.diagnostics.warn(place,
                             fmt::format("nothing in the world has the {} {}", noun, quote(name)),
                             suggest(name, in_world));
  }
}

}  // namespace

std::uint32_t Labels::operator[](const std::string& name) {
  return numbers.try_emplace(name, static_cast<std::uint32_t>(numbers.size())).first->second;
}

std::vector<std::string> Labels::names() const { return keys_of(numbers); }

Tick BuildContext::ticks(double seconds) const {
  return seconds == 0 ? Tick{} : std::max(clock.ticks(to_seconds(seconds)), Tick{1});
}

std::optional<MaterialId> BuildContext::material(std::string_view name) const {
  return find_id(material_ids, name);
}
std::optional<BodyId> BuildContext::body(std::string_view name) const {
  return find_id(body_ids, name);
}
std::optional<LauncherId> BuildContext::launcher(std::string_view name) const {
  return find_id(launcher_ids, name);
}

Place Source::place_of(const char* field) const { return locate ? locate(field) : place / field; }

void Source::error(std::string_view problem, std::string_view hint) const {
  context.diagnostics.error(place, problem, hint);
}

void Source::error_at(const char* field, std::string_view problem, std::string_view hint) const {
  context.diagnostics.error(place_of(field), problem, hint);
}

Place RowReader::Value::place() const {
  const Place whole = source.place_of(std::string(field.name()).c_str());
  return field.is_repeated() ? whole[index] : whole;
}

Source RowReader::Value::nested() const { return {message(), source.context, place()}; }

/// A struct's enum lists the schema's values in order, without an unspecified one. Any other value
/// has been reported, and reads as the first.
int RowReader::Value::enum_index() const {
  const auto* named = field.enum_type()->FindValueByNumber(enum_number());
  const int skipped = is_unspecified(*field.enum_type()->value(0)) ? 1 : 0;
  return named != nullptr ? std::max(named->index() - skipped, 0) : 0;
}

void RowReader::read_path(const Source& source, std::string_view path, const FieldRule& rule,
                          void* member, void (*store_one)(const Value&, void*)) {
  const std::size_t dot = path.find('.');
  const Field* field = find_set_field(source.message, path.substr(0, dot));
  if (field == nullptr) {
    if (!rule.if_missing.empty()) {
      source.error(rule.if_missing);
    }
  } else if (dot != std::string_view::npos) {
    const Value outer{{source.message, *field}, source, rule};
    read_path(outer.nested(), path.substr(dot + 1), rule, member, store_one);
  } else {
    for_each_value(source.message, *field, [&](const FieldValue& value) {
      store_one({value, source, rule}, member);
    });
  }
}

bool RowReader::store(const Value& value, bool& out) {
  return assign_to(out, value.reflection().GetBool(value.owner, &value.field));
}
bool RowReader::store(const Value& value, std::string& out) { return assign_to(out, value.text()); }
bool RowReader::store(const Value& value, std::int32_t& out) {
  return assign_to(out, static_cast<std::int32_t>(value.number()));
}
bool RowReader::store(const Value& value, std::uint32_t& out) {
  return assign_to(out, static_cast<std::uint32_t>(value.number()));
}
bool RowReader::store(const Value& value, Fixed& out) {
  return assign_to(out, to_fixed(value.number()));
}
bool RowReader::store(const Value& value, Unit& out) {
  return assign_to(out, to_unit(value.number()));
}
bool RowReader::store(const Value& value, Angle& out) { return store(value, out.degrees); }

/// A double is a number of seconds, and an integer a number of ticks.
bool RowReader::store(const Value& value, Tick& out) {
  return assign_to(out, value.field.cpp_type() == Field::CPPTYPE_DOUBLE
                            ? value.source.context.ticks(value.number())
                            : Tick{static_cast<std::int64_t>(value.number())});
}

bool RowReader::store(const Value& value, Vec3& out) {
  return assign_to(out, to_vec3(vector_of(value)));
}
bool RowReader::store(const Value& value, Euler& out) {
  return assign_to(out, to_euler(vector_of(value)));
}

/// A vector with a range is three shares. One with none is a direction, and is normalised.
bool RowReader::store(const Value& value, Vector<Unit>& out) {
  const v1::Vec3& v = vector_of(value);
  return value.rule.kind == FieldRule::Kind::kRange
             ? assign_to(out, {to_unit(v.x()), to_unit(v.y()), to_unit(v.z())})
             : assign_if(to_direction(v), out);
}

bool RowReader::store(const Value& value, std::map<std::string, Fixed>& out) {
  // `check_fields` reports a map's value that is out of range, but does not replace it.
  const auto [key, item] = map_entry_of(value);
  return assign_to(out[key],
                   to_fixed(is_within(item.number(), limits::kPoints) ? item.number() : 0));
}
bool RowReader::store(const Value& value, std::map<std::string, std::string>& out) {
  const auto [key, item] = map_entry_of(value);
  return assign_to(out[key], item.text());
}

bool RowReader::store(const Value& value, BodyId& out) {
  return assign_if(value.source.context.body(value.text()), out);
}
bool RowReader::store(const Value& value, LauncherId& out) {
  return assign_if(value.source.context.launcher(value.text()), out);
}
bool RowReader::store(const Value& value, MaterialId& out) {
  return assign_if(value.source.context.material(value.text()), out);
}

bool RowReader::store(const Value& value, LayerId& out) {
  BuildContext& context = value.source.context;
  if (value.rule.kind == FieldRule::Kind::kLabelInWorld) {
    warn_if_unused("layer", value.text(), context.layers_in_world, value.place(), context);
  }
  return store_label(value, context.layers, out);
}
bool RowReader::store(const Value& value, TagId& out) {
  BuildContext& context = value.source.context;
  if (value.rule.kind == FieldRule::Kind::kLabelInWorld && !value.text().empty()) {
    warn_if_unused("tag", value.text(), context.tags_in_world, value.place(), context);
  }
  return store_label(value, context.tags, out);
}
bool RowReader::store(const Value& value, TeamId& out) {
  return store_label(value, value.source.context.teams, out);
}
bool RowReader::store(const Value& value, KindId& out) {
  return store_label(value, value.source.context.kinds, out);
}

}  // namespace projsim
