// Writes the scenario format as a JSON Schema.
#include <nlohmann/json.hpp>

#include "cli/schema/reference.h"
#include "io/scenario/field_rules.h"

namespace projsim {
namespace {

using Json = nlohmann::ordered_json;

void add_comment(Json& schema, const auto& described) {
  if (const std::string text = comment_on(described); !text.empty()) {
    schema["description"] = text;
  }
}

Json object_schema(const MessageType& type, Json& definitions);

/// Adds the schema of a message to `definitions`, unless it is there, and returns a reference to
/// it.
Json reference_to(const MessageType& type, Json& definitions) {
  const std::string name = short_name(type);
  if (!definitions.contains(name)) {
    definitions[name] = nullptr;  // This stops a message that contains itself from recursing.
    Json object = object_schema(type, definitions);
    definitions[name] = std::move(object);
  }
  return {{"$ref", "#/$defs/" + name}};
}

Json number_schema(const char* type, const std::optional<rules::Range>& range) {
  return range ? Json{{"type", type}, {"minimum", range->low}, {"maximum", range->high}}
               : Json{{"type", type}};
}

Json value_schema(const Field& field, const FieldRule& rule, Json& definitions) {
  std::optional<rules::Range> range = rules::range_of(rule);
  if (rule.kind == FieldRule::Kind::kZeroOrRange) {
    range->low = 0;
  }
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return reference_to(*field.message_type(), definitions);
    case Field::CPPTYPE_ENUM:
      return {{"enum", choice_names(*field.enum_type())}};
    case Field::CPPTYPE_STRING:
      return {{"type", "string"}};
    case Field::CPPTYPE_BOOL:
      return {{"type", "boolean"}};
    case Field::CPPTYPE_DOUBLE:
      return number_schema("number", range);
    case Field::CPPTYPE_UINT64:  // Protobuf writes these as text.
      return {{"type", {"integer", "string"}}, {"minimum", 0}, {"pattern", "^[0-9]+$"}};
    default:
      return number_schema("integer", range.value_or(rules::Range{0, UINT32_MAX}));
  }
}

Json object_schema(const MessageType& type, Json& definitions) {
  Json schema{{"type", "object"}};
  add_comment(schema, type);
  schema["properties"] = Json::object();
  for (int i = 0; i < type.field_count(); ++i) {
    const Field& field = *type.field(i);
    Json property = value_schema(field.is_map() ? *field.message_type()->map_value() : field,
                                 *rules::rule_for(field), definitions);
    if (field.is_map()) {
      property = {{"type", "object"}, {"additionalProperties", property}};
    } else if (field.is_repeated()) {
      property = {{"type", "array"}, {"items", property}};
    }
    add_comment(property, field);
    schema["properties"][std::string(field.name())] = property;
    schema["properties"][std::string(field.json_name())] = property;
  }
  schema["additionalProperties"] = false;
  return schema;
}

}  // namespace

std::string json_schema() {
  Json definitions = Json::object();
  Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
              {"title", "A projsim scenario"}};
  schema.update(object_schema(*v1::Scenario::descriptor(), definitions));
  schema["$defs"] = definitions;
  return schema.dump(2) + '\n';
}

}  // namespace projsim
