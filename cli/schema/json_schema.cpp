// Writes the scenario format as a JSON Schema.
#include <nlohmann/json.hpp>

#include "cli/schema/reference.h"

namespace projsim {
namespace {

namespace pb = google::protobuf;
using Json = nlohmann::ordered_json;

void add_comment(Json& schema, const auto& described) {
  if (const std::string text = comment_on(described); !text.empty()) {
    schema["description"] = text;
  }
}

class SchemaWriter {
 public:
  Json run() {
    Json schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                {"title", "A projsim scenario"}};
    schema.update(object_of(*v1::Scenario::descriptor()));
    schema["$defs"] = definitions_;
    return schema;
  }

 private:
  Json object_of(const pb::Descriptor& type) {
    Json schema{{"type", "object"}};
    add_comment(schema, type);
    Json properties = Json::object();
    for (int i = 0; i < type.field_count(); ++i) {
      const Field& field = *type.field(i);
      const std::optional<rules::Range> range = range_of(field);
      Json property =
          field.is_map()
              ? Json{{"type", "object"},
                     {"additionalProperties", value_of(*field.message_type()->map_value(), range)}}
          : field.is_repeated() ? Json{{"type", "array"}, {"items", value_of(field, range)}}
                                : value_of(field, range);
      add_comment(property, field);
      properties[std::string(field.name())] = property;
      properties[std::string(field.json_name())] = property;
    }
    schema["properties"] = properties;
    schema["additionalProperties"] = false;
    return schema;
  }

  Json value_of(const Field& field, const std::optional<rules::Range>& range) {
    const auto within = [&](const char* type, const std::optional<rules::Range>& limits) {
      return limits ? Json{{"type", type}, {"minimum", limits->low}, {"maximum", limits->high}}
                    : Json{{"type", type}};
    };
    switch (field.cpp_type()) {
      case Field::CPPTYPE_MESSAGE:
        return reference_to(*field.message_type());
      case Field::CPPTYPE_ENUM:
        return {{"enum", names_in(*field.enum_type())}};
      case Field::CPPTYPE_STRING:
        return {{"type", "string"}};
      case Field::CPPTYPE_BOOL:
        return {{"type", "boolean"}};
      case Field::CPPTYPE_DOUBLE:
        return within("number", range);
      case Field::CPPTYPE_UINT32:
        return within("integer", range.value_or(rules::Range{0, UINT32_MAX}));
      case Field::CPPTYPE_UINT64:  // Protobuf writes these as text.
        return {{"type", {"integer", "string"}}, {"minimum", 0}, {"pattern", "^[0-9]+$"}};
      default:
        return within("integer", range);
    }
  }

  Json reference_to(const pb::Descriptor& type) {
    const std::string name = short_name(type);
    if (!definitions_.contains(name)) {
      definitions_[name] = nullptr;  // This stops a message that contains itself from recursing.
      Json object = object_of(type);
      definitions_[name] = std::move(object);
    }
    return {{"$ref", "#/$defs/" + name}};
  }

  static std::vector<std::string> names_in(const pb::EnumDescriptor& type) {
    std::vector<std::string> names;
    for (const pb::EnumValueDescriptor* value : choices_of(type)) {
      names.emplace_back(value->name());
    }
    return names;
  }

  Json definitions_ = Json::object();
};

}  // namespace

std::string json_schema() { return SchemaWriter().run().dump(2) + '\n'; }

}  // namespace projsim
