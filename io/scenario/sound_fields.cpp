#include "io/scenario/sound_fields.h"

#include <bit>
#include <cmath>

#include "io/message/numbers.h"
#include "io/message/wire_sieve.h"
#include "io/scenario/field_rules.h"
#include "io/scenario/overlay.h"

namespace projsim {
namespace {

using Test = decltype(WireRule::test);

bool never(const WireValue& /*value*/) { return false; }

Test of_vector(const auto& holds) {
  return [holds](const WireValue& value) {
    const std::optional<Vector<double>> v = vector_in(value.bytes);
    return v && holds(*v);
  };
}

/// Only the rules that bulk data has are worth a test here.
Test test_for(const auto& /*rule*/, const Field& /*field*/, const Catalog& /*catalog*/) {
  return never;
}

Test test_for(const rules::Any& /*rule*/, const Field& /*field*/, const Catalog& /*catalog*/) {
  return {};
}

Test test_for(const rules::Range& range, const Field& field, const Catalog& /*catalog*/) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return of_vector([range](const Vector<double>& v) {
        return range.holds(v.x) && range.holds(v.y) && range.holds(v.z);
      });
    case Field::CPPTYPE_DOUBLE:
      return [range](const WireValue& value) {
        return range.holds(std::bit_cast<double>(value.bits));
      };
    default:
      return [range](const WireValue& value) {
        return range.holds(static_cast<std::uint32_t>(value.bits));
      };
  }
}

Test test_for(const rules::ZeroOr& rule, const Field& field, const Catalog& catalog) {
  return [in_range = test_for(rule.range, field, catalog)](const WireValue& value) {
    return value.bits == 0 || in_range(value);
  };
}

Test test_for(const rules::Duration& /*rule*/, const Field& field, const Catalog& catalog) {
  return test_for(rules::Range{0, whole(limits::kSeconds)}, field, catalog);
}

Test test_for(const rules::Velocity& /*rule*/, const Field& field, const Catalog& catalog) {
  constexpr double kSurelySlow = whole(limits::kSpeed) / 2;
  return test_for(rules::Range{-kSurelySlow, kSurelySlow}, field, catalog);
}

Test test_for(const rules::Heading& /*rule*/, const Field& /*field*/, const Catalog& /*catalog*/) {
  return of_vector([](const Vector<double>& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z) &&
           (v.x != 0 || v.y != 0 || v.z != 0);
  });
}

Test test_for(const rules::Name& rule, const Field& /*field*/, const Catalog& catalog) {
  return [rule, &catalog](const WireValue& value) { return catalog.has(rule.kind, value.bytes); };
}

}  // namespace

std::set<const Field*> sound_fields(std::string_view binary, const Catalog& catalog) {
  WireSieve sieve([&](const Field& field) {
    const rules::Rule* rule = rules::rule_for(field);
    const auto test = [&](const auto& kind) { return test_for(kind, field, catalog); };
    return WireRule{rule != nullptr ? std::visit(test, *rule) : never, alternatives_to(field)};
  });
  return sieve.sound_fields(binary, *v1::Scenario::descriptor());
}

}  // namespace projsim
