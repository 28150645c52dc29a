// Hashing, saving and describing any state that lists its `fields`. Bodies go by name.
//
// A struct is the name and value of each member that is not as it starts, and then an empty name.
// A list, a map and an optional value are each a count and then their items.
#pragma once

#include <projsim/encoding.h>
#include <projsim/queries.h>
#include <projsim/simulation.h>

#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace projsim {

template <class T>
concept HasFields = requires(T& value) {
  T::fields(value, [](std::string_view, auto&) {});
};
template <class T>
concept IsOptional = requires(T& value) {
  value.has_value();
};
template <class T>
concept IsMap = requires {
  typename T::mapped_type;
};
template <class T>
concept IsList = std::is_same_v<T, std::vector<typename T::value_type>>;
template <class T>
concept IsWord = std::is_integral_v<T> || std::is_enum_v<T>;

void for_each_changed(const HasFields auto& state, const auto& visit) {
  state.fields(state, [&]<class T>(std::string_view name, const T& value) {
    // A body's number depends on the order of a list, so none stands for "unset".
    if (std::is_same_v<T, BodyId> || value != T{}) {
      visit(name, value);
    }
  });
}

template <class T>
void encode(const T& value, const Scenario& scenario, Encoder& out) {
  if constexpr (std::is_same_v<T, BodyId>) {
    out.add(std::string_view(scenario[value].name));
  } else if constexpr (IsWord<T>) {
    out.add(static_cast<std::uint64_t>(value));
  } else if constexpr (HasFields<T>) {
    for_each_changed(value, [&](std::string_view name, const auto& member) {
      encode(member, scenario, out.add(name));
    });
    out.add(std::string_view());
  } else if constexpr (IsOptional<T>) {
    out.add(std::uint64_t{value.has_value()});
    if (value) {
      encode(*value, scenario, out);
    }
  } else if constexpr (IsMap<T>) {
    out.add(value.size());
    for (const auto& [key, item] : value) {
      encode(item, scenario, out.add(key));
    }
  } else if constexpr (IsList<T>) {
    out.add(value.size());
    for (const auto& item : value) {
      encode(item, scenario, out);
    }
  } else {
    out.add(value);
  }
}

inline std::invalid_argument another_scenario(std::string_view name) {
  return std::invalid_argument("the saved state is from another scenario: \"" + std::string(name) +
                               "\" is missing here, or is of another kind");
}

/// Throws `std::invalid_argument` for a name that it does not know.
template <class T>
T decode(Decoder& in, BodyNames& names) {
  T value{};
  if constexpr (std::is_same_v<T, BodyId>) {
    const std::string_view name = in.text();
    const std::optional<BodyId> body = names.find(name);
    if (!body) {
      throw another_scenario(name);
    }
    value = *body;
  } else if constexpr (IsWord<T>) {
    value = static_cast<T>(in.number());
  } else if constexpr (HasFields<T>) {
    for (std::string_view given = in.text(); !given.empty(); given = in.text()) {
      bool is_known = false;
      T::fields(value, [&]<class Member>(std::string_view name, Member& member) {
        if (name == given) {
          member = decode<Member>(in, names);
          is_known = true;
        }
      });
      if (!is_known) {
        throw std::invalid_argument("the saved state is from a later release");
      }
    }
  } else if constexpr (IsOptional<T> || IsMap<T> || IsList<T>) {
    for (std::uint64_t count = in.number(); count > 0; --count) {
      if constexpr (IsMap<T>) {
        const std::string key(in.text());
        value[key] = decode<typename T::mapped_type>(in, names);
      } else if constexpr (IsList<T>) {
        value.push_back(decode<typename T::value_type>(in, names));
      } else {
        value = decode<typename T::value_type>(in, names);
      }
    }
  } else {
    in.read(value);
  }
  return value;
}

/// For people: a field for each number, vector or text, by a path such as "timers[0].deadline".
template <class T>
void describe(const T& value, const std::string& path, const Scenario& scenario,
              std::vector<StateField>& fields) {
  const auto below = [&](std::string_view name) {
    return path + (path.empty() ? "" : ".") + std::string(name);
  };
  if constexpr (std::is_same_v<T, BodyId>) {
    fields.push_back({path, scenario[value].name});
  } else if constexpr (std::is_same_v<T, bool>) {
    fields.push_back({path, std::string(value ? "true" : "false")});
  } else if constexpr (std::is_enum_v<T>) {
    fields.push_back({path, std::string(to_string(value))});
  } else if constexpr (IsWord<T>) {
    fields.push_back({path, std::to_string(value)});
  } else if constexpr (std::is_same_v<T, Tick>) {
    fields.push_back({path, std::to_string(value.count)});
  } else if constexpr (HasFields<T>) {
    for_each_changed(value, [&](std::string_view name, const auto& member) {
      describe(member, below(name), scenario, fields);
    });
  } else if constexpr (IsOptional<T>) {
    describe(*value, path, scenario, fields);
  } else if constexpr (IsMap<T>) {
    for (const auto& [key, item] : value) {
      describe(item, below(key), scenario, fields);
    }
  } else if constexpr (IsList<T>) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      describe(value[i], path + '[' + std::to_string(i) + ']', scenario, fields);
    }
  } else {
    fields.push_back({path, value});
  }
}

}  // namespace projsim
