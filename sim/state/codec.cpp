#include "sim/state/codec.h"

#include <stdexcept>
#include <string>
#include <type_traits>

namespace projsim {
namespace {

using Bodies = std::vector<BodyId>;

template <class T>
constexpr bool kIsWord = std::is_same_v<T, bool> || std::is_same_v<T, std::uint64_t> ||
                         std::is_same_v<T, Course::Phase> || std::is_same_v<T, EndReason>;

Bodies as_list(const std::optional<BodyId>& body) { return body ? Bodies{*body} : Bodies(); }
const Bodies& as_list(const Bodies& bodies) { return bodies; }

/// Calls `visit(name, value)` for each member that is not as it starts.
void for_each_changed(const Course& course, const auto& visit) {
  Course::fields(course, [&](std::string_view name, const auto& value) {
    if (value != std::remove_cvref_t<decltype(value)>{}) {
      visit(name, value);
    }
  });
}

template <class T>
void read(T& value, Decoder& in, BodyNames& names) {
  if constexpr (kIsWord<T>) {
    value = static_cast<T>(in.number());
  } else if constexpr (std::is_same_v<T, Tick>) {
    value = in.tick();
  } else if constexpr (requires { in.read(value); }) {
    in.read(value);
  } else {
    for (std::uint64_t count = in.number(); count > 0; --count) {
      if constexpr (std::is_same_v<T, Bodies>) {
        value.push_back(names[in.text()]);
      } else {
        value = names[in.text()];
      }
    }
  }
}

}  // namespace

BodyId BodyNames::operator[](std::string_view name) {
  for (auto index = static_cast<std::uint32_t>(ids_.size()); index < scenario_.bodies.size();
       ++index) {
    ids_.emplace(scenario_.bodies[index].name, static_cast<BodyId>(index));
  }
  const auto found = ids_.find(name);
  if (found == ids_.end()) {
    throw std::invalid_argument("the saved state is from another scenario");
  }
  return found->second;
}

void encode(const Course& course, const Scenario& scenario, Encoder& out) {
  for_each_changed(course, [&](std::string_view name, const auto& value) {
    out.add(name);
    if constexpr (kIsWord<std::remove_cvref_t<decltype(value)>>) {
      out.add(static_cast<std::uint64_t>(value));
    } else if constexpr (requires { as_list(value); }) {
      out.add(as_list(value).size());
      for (const BodyId body : as_list(value)) {
        out.add(std::string_view(scenario[body].name));
      }
    } else {
      out.add(value);
    }
  });
  out.add(std::string_view());
}

Course decode_course(Decoder& in, BodyNames& names) {
  Course course;
  for (std::string_view given = in.text(); !given.empty(); given = in.text()) {
    bool is_known = false;
    Course::fields(course, [&](std::string_view name, auto& value) {
      if (name == given) {
        read(value, in, names);
        is_known = true;
      }
    });
    if (!is_known) {
      throw std::invalid_argument("the saved state is from a later release");
    }
  }
  return course;
}

void describe(const Course& course, const Scenario& scenario, std::vector<StateField>& fields) {
  for_each_changed(course, [&](std::string_view name, const auto& value) {
    using T = std::remove_cvref_t<decltype(value)>;
    if constexpr (std::is_same_v<T, Course::Phase>) {
      fields.push_back({name, std::string(value == Course::Phase::kHeld ? "held" : "loose")});
    } else if constexpr (std::is_same_v<T, EndReason>) {
      fields.push_back({name, std::string(to_string(value))});
    } else if constexpr (std::is_same_v<T, bool>) {
      fields.push_back({name, std::string("true")});
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
      fields.push_back({name, std::to_string(value)});
    } else if constexpr (std::is_same_v<T, Tick>) {
      fields.push_back({name, std::to_string(value.count)});
    } else if constexpr (requires { as_list(value); }) {
      std::string text;
      for (const BodyId body : as_list(value)) {
        text.append(text.empty() ? "" : ", ").append(scenario[body].name);
      }
      fields.push_back({name, text});
    } else {
      fields.push_back({name, value});
    }
  });
}

void encode(const Pools::Name& name, const Pools::Stock& stock, Encoder& out) {
  out.add(std::string_view(name.first), std::string_view(name.second), stock.made,
          stock.parked.size());
  for (const std::uint32_t slot : stock.parked) {
    out.add(slot);
  }
}

void encode(const PendingEffect& effect, Encoder& out) {
  out.add(effect.deadline, effect.entry, effect.shot.id);
}

}  // namespace projsim
