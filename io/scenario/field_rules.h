// Each field that the engine implements, and what its value may be. A field with no rule is
// refused, so one that is added to the schema cannot be silently ignored.
#pragma once

#include <variant>

#include "io/message/reflection.h"
#include "io/scenario/catalog.h"

namespace projsim::rules {

/// Any value of its type; or a message, whose fields have rules of their own.
struct Any {};

/// For a number, or each part of a Vec3. Both ends are allowed.
struct Range {
  double low = 0;
  double high = 0;

  bool holds(double number) const { return low <= number && number <= high; }
};

/// Seconds, from 0. A processor gets them as ticks.
struct Duration {};

/// A number that may be 0 as well.
struct ZeroOr {
  Range range;
};

/// A Vec3 that is not zero.
struct Heading {};

/// A Vec3 no longer than the highest speed.
struct Velocity {};

/// A value of its enum, other than an unspecified one.
struct Choice {};

/// The name of a definition. Empty stands for none.
struct Name {
  NameKind kind;
};

/// A path to an inherited field.
struct ClearPath {};

using Rule = std::variant<Any, Range, Duration, ZeroOr, Heading, Velocity, Choice, Name, ClearPath>;

/// Null for a field that is not implemented.
const Rule* rule_for(const Field& field);

}  // namespace projsim::rules
