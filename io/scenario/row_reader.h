// Fills any struct that has `rows` from its protobuf message. The templates here only pick a
// conversion by each member's type; the reflection is in row_reader.cpp.
#pragma once

#include <functional>
#include <type_traits>

#include "io/scenario/build.h"

namespace projsim {

/// A message that is being read, with where its errors point.
struct Source {
  /// Finds where a field was last set, for a message that is merged from several.
  using Locator = std::function<Place(const char* field)>;

  template <class Written>
  const Written& as() const {
    return static_cast<const Written&>(message);
  }
  Place place_of(const char* field) const;
  void error(std::string_view problem, std::string_view hint = {}) const;
  void error_at(const char* field, std::string_view problem, std::string_view hint = {}) const;

  const Message& message;
  BuildContext& context;
  Place place{message};
  Locator locate{};  ///< If this is empty, each field is below `place`.
};

/// A definition with all that it inherits. An error points at the base that set the field.
template <class Definition>
Source resolve(const Definition& written, const Inheritance<Definition>& inheritance,
               BuildContext& context) {
  return {inheritance[written], context, {written}, [&](const char* field) {
            return Place{inheritance.source_of(written, field), field};
          }};
}

// `finish_reading` runs after a struct's rows are read. It works out the members that are
// `kComputed`, and checks the rules that relate fields.
void finish_reading(auto& /*value*/, const Source& /*source*/) {}
// movements.cpp
void finish_reading(Flying& flying, const Source& source);
void finish_reading(Homing& homing, const Source& source);
void finish_reading(Zigzag& zigzag, const Source& source);
void finish_reading(Gliding& gliding, const Source& source);
// projectiles.cpp
void finish_reading(Span& span, const Source& source);
void finish_reading(Falloff& falloff, const Source& source);
void finish_reading(Push& push, const Source& source);
void finish_reading(impacts::Bounce& bounce, const Source& source);
void finish_reading(Cloud& cloud, const Source& source);
void finish_reading(WhenStruck& struck, const Source& source);
void finish_reading(Spawn& spawn, const Source& source);
void finish_reading(Callback& callback, const Source& source);
void finish_reading(ProjectileType& type, const Source& source);
// actions.cpp
void finish_reading(Requirement& requirement, const Source& source);
void finish_reading(Processor& processor, const Source& source);
void finish_reading(Mark& mark, const Source& source);
void finish_reading(Mode& mode, const Source& source);
void finish_reading(TriggerShape& shape, const Source& source);
void finish_reading(Action& action, const Source& source);
// launchers.cpp
void finish_reading(Launcher& launcher, const Source& source);

/// Visits the rows of one struct. The values have passed `check_fields`, so they are in range.
class RowReader {
 public:
  explicit RowReader(const Source& source) : source_(source) {}

  template <HasRows T>
  void read(T& value) const {
    T::rows(value, *this);
    finish_reading(value, source_);
  }

  void operator()(Computed /*field*/, auto& /*member*/, const auto&... /*rule*/) const {}

  /// Reads the field at `path`, such as "damage.amount", if it is set.
  template <class Member>
  void operator()(std::string_view path, Member& member, const FieldRule& rule = {}) const {
    if constexpr (HasRows<Member>) {
      if (path == kSameMessage) {
        read(member);
        return;
      }
    }
    read_path(source_, path, rule, &member,
              [](const Value& value, void* out) { store(value, *static_cast<Member*>(out)); });
  }

 private:
  /// The value of a field, or one item of its list.
  struct Value : FieldValue {
    Place place() const;
    Source nested() const;
    int enum_index() const;

    const Source& source;
    const FieldRule& rule;
  };

  static void read_path(const Source& source, std::string_view path, const FieldRule& rule,
                        void* member, void (*store_one)(const Value&, void*));

  // `store` converts one value. It returns false for a name that is empty or unknown.
  static bool store(const Value& value, bool& out);
  static bool store(const Value& value, std::string& out);
  static bool store(const Value& value, std::int32_t& out);
  static bool store(const Value& value, std::uint32_t& out);
  static bool store(const Value& value, Fixed& out);
  static bool store(const Value& value, Unit& out);
  static bool store(const Value& value, Angle& out);
  static bool store(const Value& value, Tick& out);
  static bool store(const Value& value, Vec3& out);
  static bool store(const Value& value, Euler& out);
  static bool store(const Value& value, Vector<Unit>& out);
  static bool store(const Value& value, std::map<std::string, Fixed>& out);
  static bool store(const Value& value, std::map<std::string, std::string>& out);
  static bool store(const Value& value, BodyId& out);
  static bool store(const Value& value, LauncherId& out);
  static bool store(const Value& value, MaterialId& out);
  static bool store(const Value& value, LayerId& out);
  static bool store(const Value& value, TagId& out);
  static bool store(const Value& value, TeamId& out);
  static bool store(const Value& value, KindId& out);

  template <class T>
  static bool store(const Value& value, T& out) {
    if constexpr (std::is_enum_v<T>) {
      out = static_cast<T>(value.enum_index());
    } else if constexpr (!std::is_empty_v<T>) {
      RowReader(value.nested()).read(out);
    }
    return true;
  }

  template <class T>
  static bool store(const Value& value, std::optional<T>& out) {
    if (!store(value, out.emplace())) {
      out.reset();
    }
    return true;
  }

  template <class T>
  static bool store(const Value& value, std::vector<T>& out) {
    if (!store(value, out.emplace_back())) {
      out.pop_back();
    }
    return true;
  }

  /// The alternatives of a variant are in the order of the fields of its oneof.
  template <std::size_t Index = 0, class... Kind>
  static bool store(const Value& value, std::variant<Kind...>& out) {
    if constexpr (Index + 1 < sizeof...(Kind)) {
      if (value.field.index_in_oneof() != Index) {
        return store<Index + 1>(value, out);
      }
    }
    return store(value, out.template emplace<Index>());
  }

  const Source& source_;
};

/// Returns `value` with the fields that `source` sets.
template <HasRows T>
T read_rows(const Source& source, T value = {}) {
  RowReader(source).read(value);
  return value;
}

}  // namespace projsim
