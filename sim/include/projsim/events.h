// The events that a step reports. Each kind is a struct in events/, whose `kFields` names its
// members in order. The digest, the text log, JSON and the comparison of logs follow from that.
//
// The strings in an event point into the simulation, and last as long as the simulation does. Those
// from a command that a game gave, and the names of what it created, last until the next step.
#pragma once

#include <projsim/events/actors.h>
#include <projsim/events/items.h>
#include <projsim/events/projectiles.h>
#include <projsim/math/words.h>
#include <projsim/scenario.h>

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

namespace projsim {

namespace events {

/// Ties the members of an event. A member that `kFields` leaves out is a compile error here.
template <class Kind>
auto members_of(const Kind& kind) {
  constexpr std::size_t kCount = Kind::kFields.size();
  if constexpr (kCount == 1) {
    const auto& [a] = kind;
    return std::tie(a);
  } else if constexpr (kCount == 2) {
    const auto& [a, b] = kind;
    return std::tie(a, b);
  } else if constexpr (kCount == 3) {
    const auto& [a, b, c] = kind;
    return std::tie(a, b, c);
  } else if constexpr (kCount == 4) {
    const auto& [a, b, c, d] = kind;
    return std::tie(a, b, c, d);
  } else if constexpr (kCount == 5) {
    const auto& [a, b, c, d, e] = kind;
    return std::tie(a, b, c, d, e);
  } else if constexpr (kCount == 6) {
    const auto& [a, b, c, d, e, f] = kind;
    return std::tie(a, b, c, d, e, f);
  } else if constexpr (kCount == 7) {
    const auto& [a, b, c, d, e, f, g] = kind;
    return std::tie(a, b, c, d, e, f, g);
  } else {
    static_assert(kCount == 10, "add a case for this number of fields");
    const auto& [a, b, c, d, e, f, g, h, i, j] = kind;
    return std::tie(a, b, c, d, e, f, g, h, i, j);
  }
}

/// Calls `field(name, member)` for every member of an event, set or not. An `EndReason` is passed
/// as its text.
template <class Kind>
void for_each_field([[maybe_unused]] const Kind& kind, [[maybe_unused]] auto&& field) {
  if constexpr (std::is_same_v<Kind, End>) {
    const auto& [reason, position] = kind;
    field(Kind::kFields[0], to_string(reason));
    field(Kind::kFields[1], position);
  } else if constexpr (!std::is_empty_v<Kind>) {
    [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
      (field(std::get<kIndex>(Kind::kFields), std::get<kIndex>(members_of(kind))), ...);
    }
    (std::make_index_sequence<Kind::kFields.size()>());
  }
}

}  // namespace events

/// The value of a boolean field, which an event reports only when it is true.
struct Flag {};

struct Event {
  /// Later releases add kinds, so give a visitor a catch-all.
  using Details = std::variant<
      events::Fire, events::NoFire, events::Impact, events::Hit, events::Kill, events::End,
      events::Ricochet, events::Bounce, events::Penetrate, events::Splash, events::Push,
      events::Enter, events::Exit, events::Attach, events::Release, events::Rest, events::Lock,
      events::LoseLock, events::ContactLimit, events::Park, events::Trail, events::Effect,
      events::EffectEnd, events::Sound, events::Reaction, events::Interact, events::HitStop,
      events::Profile, events::Callback, events::DryFire, events::Reload, events::Signal,
      events::ActionStart, events::ActionEnd, events::ActionFail, events::Charge, events::Equip,
      events::Holster, events::SwapSet, events::ModeStart, events::ModeEnd, events::Mark,
      events::Combo, events::Block, events::TriggerEnter, events::TriggerExit, events::Runaway,
      events::Spawn, events::Remove, events::Move, events::Aim, events::Align, events::Heal,
      events::SetActive, events::SetState, events::Stat, events::Strafe, events::Portal,
      events::Teleport, events::Cloud, events::Pickup, events::Intercept, events::Deflect,
      events::Strike, events::Damage, events::SetTeam, events::SetLayer, events::Immune,
      events::Ignite, events::Recall, events::Armour>;

  Tick tick;
  Fixed time;  ///< In seconds.
  std::optional<ProjectileId> projectile;
  const Extra* extra = nullptr;  ///< The extra fields of the projectile's type, or null.
  Details details;
  /// The item and the action that caused an event with no projectile. Each is empty if there is
  /// none.
  std::string_view launcher{};
  std::string_view action{};

  std::string_view name() const;

  /// Calls `field(name, value)` for each field that is set, apart from the projectile. A value is a
  /// `std::string_view`, a `Fixed`, a `Vec3`, a `Flag` or an `Extra`.
  void fields(auto&& field) const {
    const auto if_set = [&](std::string_view field_name, const auto& value) PROJSIM_INLINE_LAMBDA {
      using Value = std::remove_cvref_t<decltype(value)>;
      if constexpr (std::is_same_v<Value, bool>) {
        if (value) {
          field(field_name, Flag{});
        }
      } else if constexpr (std::is_same_v<Value, ProjectileId>) {
        field(field_name, std::string_view(to_string(value)));
      } else if constexpr (requires { value.has_value(); }) {
        if (value) {
          field(field_name, *value);
        }
      } else {
        field(field_name, value);
      }
    };
    if (!launcher.empty()) {
      field("launcher", launcher);
    }
    if (!action.empty()) {
      field("action", action);
    }
    std::visit([&](const auto& kind) { events::for_each_field(kind, if_set); }, details);
    if (extra != nullptr) {
      field("extra", *extra);
    }
  }
};

}  // namespace projsim
