// What a scenario file may say for each field of the schema. The rules come from the `rows` of the
// simulator's structs, and from a list of the fields that only the loader reads.
#pragma once

#include <initializer_list>
#include <string_view>
#include <unordered_map>
#include <variant>

#include "io/message/reflection.h"
#include "io/scenario/catalog.h"

namespace projsim {
namespace rules {

/// Any value of the field's type. The fields of a message have rules of their own.
struct Any {};

/// Limits a number, or each part of a Vec3. Both ends are allowed.
struct Range {
  double low = 0;
  double high = 0;

  bool holds(double number) const { return low <= number && number <= high; }
};

/// Seconds, from 0. A processor gets them as ticks.
struct Duration {};

/// A number that is in a range, or is 0.
struct ZeroOr {
  Range range;
};

/// A Vec3 that is not zero.
struct Heading {};

/// A Vec3 no longer than the highest speed.
struct Velocity {};

/// A value of the field's enum, other than an unspecified one.
struct Choice {};

/// The name of a definition. An empty name stands for none.
struct Name {
  NameKind kind;
};

/// A path to an inherited field.
struct ClearPath {};

using Rule = std::variant<Any, Range, Duration, ZeroOr, Heading, Velocity, Choice, Name, ClearPath>;

/// The part of a row's rule that applies to files.
Rule of(const FieldRule& rule);

/// Returns null only for a field that is not part of a scenario, or is part of a Vec3. Throws
/// `std::logic_error` if the schema and the rules do not match, so no field can be silently
/// ignored.
const Rule* rule_for(const Field& field);

class Table {
 public:
  struct Entry {
    std::string_view path;  ///< A field's name, or a path such as "push.multiplier".
    Rule rule{};
  };

  /// Gives fields of a message their rules.
  void add(const google::protobuf::Descriptor& type, std::initializer_list<Entry> entries);
  const Field& add(const google::protobuf::Descriptor& type, std::string_view path, Rule rule);
  const Rule* find(const Field& field) const;

 private:
  std::unordered_map<const Field*, Rule> rules_;
};

/// Defined in shapes.cpp, beside the code that builds the shapes.
void add_shapes(Table& table);

}  // namespace rules

inline bool is_unspecified(const google::protobuf::EnumValueDescriptor& value) {
  return std::string_view(value.name()).ends_with("UNSPECIFIED");
}

/// Checks each field of a scenario or a command against its rule. A number that breaks its
/// rule is replaced with one that does not, so that later checks can go on and trust the ranges.
void check_fields(Message& message, const Catalog& catalog, Diagnostics& diagnostics);

}  // namespace projsim
