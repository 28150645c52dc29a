#include "io/scenario/patterns.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/file/number_text.h"
#include "io/file/suggest.h"
#include "io/log/text_values.h"
#include "io/message/numbers.h"

namespace projsim {
namespace {

constexpr double kDefaultTolerance = 0.001;

Quantity quantity(double value, Fixed more) {
  return narrow<Quantity::kBits>(to_integer<Quantity::kBits>(value, Fixed::kFractionBits) +
                                 exact(more));
}

/// `written` has `min` and `max`.
QuantityRange range_of(const auto& written, Findings& findings) {
  QuantityRange range;
  if (written.has_min()) {
    range.low = quantity(written.min(), -limits::kSmallestSize);
    range.words = fmt::format("at least {}", written.min());
  }
  if (written.has_max()) {
    range.high = quantity(written.max(), limits::kSmallestSize);
    range.words = written.has_min() ? fmt::format("from {} to {}", written.min(), written.max())
                                    : fmt::format("at most {}", written.max());
  }
  if (range.words.empty()) {
    findings.error({written}, "a range needs a min or a max");
  } else if (written.has_min() && written.has_max() && written.min() > written.max()) {
    findings.error({written, "min"}, "min is above max");
  }
  return range;
}

std::vector<std::string> end_reasons() {
  std::vector<std::string> names;
  for (std::uint8_t i = 0; !to_string(static_cast<EndReason>(i)).empty(); ++i) {
    names.emplace_back(to_string(static_cast<EndReason>(i)));
  }
  return names;
}

class PatternBuilder {
 public:
  PatternBuilder(const v1::Expectation& written, BuildContext& context)
      : written_(written),
        context_(context),
        findings_(context.findings),
        tolerance_(written.has_tolerance() ? written.tolerance() : kDefaultTolerance) {}

  Pattern build() {
    if (written_.has_event()) {
      add_text("event", written_.event(), {written_, "event"});
    }
    const std::vector<std::string> events = event_names();
    const bool is_known = std::find(events.begin(), events.end(), written_.event()) != events.end();
    event_ = is_known ? written_.event() : "";
    fields_ = fields_of(event_);

    for (const char* name : {"projectile", "launcher", "target"}) {
      const Field& field = *v1::Expectation::descriptor()->FindFieldByName(name);
      if (is_set(written_, field) && has_field(name, FieldKind::kText, {written_, name})) {
        add_text(name, FieldValue{written_, field}.text(), {written_, name});
      }
    }
    if (written_.has_tick()) {
      add_range("tick", around(written_.tick(), {}));
    }
    if (written_.has_position() &&
        has_field("position", FieldKind::kVector, {written_, "position"})) {
      add_near("position", written_.position());
    }
    for (const v1::Expectation::Condition& condition : written_.where()) {
      add(condition);
    }
    return pattern_;
  }

 private:
  bool has_field(const std::string& name, FieldKind kind, const Place& place) {
    const auto field = fields_.find(name.starts_with(kExtraPrefix) ? "event" : name);  // Text too.
    if (field == fields_.end()) {
      std::vector<std::string> names;
      names.reserve(fields_.size());
      for (const auto& [known, known_kind] : fields_) {
        names.push_back(known);
      }
      findings_.error(
          place,
          fmt::format("no {}event has a field {}", event_.empty() ? "" : event_ + " ", quote(name)),
          suggest(name, names));
      return false;
    }
    if (field->second != kind) {
      constexpr std::array kAdvice{"text: test it with is",
                                   "a number: test it with equals, min or max",
                                   "a vector: test it with near, or one part, such as .y"};
      findings_.error(place, fmt::format("{} is {}", name,
                                         kAdvice.at(static_cast<std::size_t>(field->second))));
    }
    return field->second == kind;
  }

  void add(const v1::Expectation::Condition& condition) {
    const bool has_range = condition.has_min() || condition.has_max();
    const std::array tests{condition.has_is(), condition.has_equals(), condition.has_near(),
                           has_range};
    if (std::count(tests.begin(), tests.end(), true) != 1) {
      findings_.error({condition},
                      "where needs a field and one test: is, equals, near, or min and max");
      return;
    }
    const FieldKind kind = condition.has_is()     ? FieldKind::kText
                           : condition.has_near() ? FieldKind::kVector
                                                  : FieldKind::kNumber;
    if (!has_field(condition.field(), kind, {condition, "field"})) {
      return;
    }
    if (condition.has_is()) {
      add_text(condition.field(), condition.is(), {condition, "is"});
    } else if (condition.has_near()) {
      add_near(condition.field(), condition.near());
    } else {
      add_range(condition.field(), has_range ? range_of(condition, findings_)
                                             : around(condition.equals(), to_fixed(tolerance_)));
    }
  }

  void add_text(const std::string& field, const std::string& text, const Place& place) {
    check_text(field, text, place);
    pattern_.push_back({field, text, fmt::format("{} {}", printable(field), printable(text))});
  }

  void add_range(const std::string& field, const QuantityRange& range) {
    pattern_.push_back({field, range, fmt::format("{} {}", field, range.words)});
  }

  void add_near(const std::string& field, const v1::Vec3& centre) {
    pattern_.push_back(
        {field, Neighbourhood{to_vec3(centre), to_fixed(tolerance_)},
         fmt::format("{} within {} of {}", field, tolerance_, to_text(to_vec3(centre)))});
  }

  /// The values that a field can have in this scenario, if they are known.
  std::optional<std::vector<std::string>> choices_for(const std::string& field) const {
    if (field == "event") {
      return event_names();
    }
    if (field == "reason" && event_ == events::End::kName) {
      return end_reasons();
    }
    if (!context_.catalog.complete) {
      return std::nullopt;
    }
    if (field == "part") {
      std::vector<std::string> parts;
      for (const Body& body : context_.scenario.bodies) {
        for (const Part& part : body.actor ? std::span(body.parts) : std::span<const Part>()) {
          parts.push_back(part.name);
        }
      }
      return parts;
    }
    const std::map<std::string, NameKind> kinds{{"target", NameKind::kBody},
                                                {"launcher", NameKind::kLauncher},
                                                {"type", NameKind::kProjectile}};
    const auto kind = kinds.find(field);
    return kind != kinds.end() ? std::optional(context_.catalog.names(kind->second)) : std::nullopt;
  }

  void check_text(const std::string& field, const std::string& text, const Place& place) {
    if (field == "projectile") {
      const std::size_t at = text.rfind('@');
      const std::string_view rest = std::string_view(text).substr(at + 1);
      if (at == std::string::npos ||
          !parse_integer<std::uint64_t>(rest.substr(0, rest.find_first_of("./")))) {
        findings_.error(place,
                        fmt::format("{} is not a projectile's id, such as \"bow@12\"", quote(text)),
                        "for all of a launcher's shots, use launcher");
      }
      check_text("launcher", text.substr(0, at), place);
    } else if (const auto choices = choices_for(field);
               choices && std::find(choices->begin(), choices->end(), text) == choices->end()) {
      findings_.error(place, fmt::format("unknown {} {}", field, quote(text)),
                      suggest(text, *choices));
    }
  }

  const v1::Expectation& written_;
  BuildContext& context_;
  Findings& findings_;
  double tolerance_;
  std::string event_;
  std::map<std::string, FieldKind> fields_;
  Pattern pattern_;
};

}  // namespace

Pattern build_pattern(const v1::Expectation& written, BuildContext& context) {
  return PatternBuilder(written, context).build();
}

QuantityRange build_range(const v1::Expectation::Range& written, Findings& findings) {
  return range_of(written, findings);
}

QuantityRange around(double value, Fixed tolerance) {
  return {quantity(value, -tolerance), quantity(value, tolerance), fmt::format("{}", value)};
}

}  // namespace projsim
