// What the C API's functions share: checking pointers, and converting arguments and results.
#pragma once

#include <bit>

#include "bindings/c/guard.h"
#include "bindings/c/handle.h"

namespace projsim {

/// Throws an error that names the parameter if `pointer` is null.
template <class T>
T* not_null(T* pointer, const char* name) {
  if (pointer == nullptr) {
    throw std::invalid_argument(std::string(name) + " is null");
  }
  return pointer;
}

inline Number number_of(double value) { return value; }
inline Number number_of(std::int64_t raw) { return Fixed{raw}; }

std::optional<Number> optional_number(const auto* value) {
  return value != nullptr ? std::optional(number_of(*value)) : std::nullopt;
}

std::optional<Triple> optional_triple(const auto* v) {
  return v != nullptr ? std::optional(Triple(number_of(v->x), number_of(v->y), number_of(v->z)))
                      : std::nullopt;
}

/// Returns `*sim`. Throws if it is null, or if an earlier call left it half-changed.
template <class Sim>
Sim& usable(Sim* sim) {
  if (not_null(sim, "sim")->needs_restore) {
    throw std::logic_error("an earlier call failed half-way, so restore a saved state first");
  }
  return *sim;
}

/// Runs a call that changes the simulation. After an internal error only a restore is accepted.
projsim_result change(projsim_sim* sim, const auto& call) {
  const projsim_result result = guarded(call);
  if (result == PROJSIM_ERROR_INTERNAL && sim != nullptr) {
    sim->needs_restore = true;
  }
  return result;
}

/// Points the caller at the list that `get()` returns, or at an empty list on failure.
template <class T>
projsim_result return_list(const T** items, std::size_t* count, const auto& get) {
  return guarded([&] {
    *not_null(count, "the pointer for the size") = 0;
    *not_null(items, "the pointer for the result") = nullptr;
    const auto& list = get();
    *items = list.data();
    *count = list.size();
  });
}

inline Triple triple_of(const projsim_vec3& v) { return {v.x, v.y, v.z}; }

inline std::optional<Ref> unless_none(projsim_handle handle) {
  return handle != 0 ? std::optional<Ref>(handle) : std::nullopt;
}

/// The flags of a definition, which say which of its optional members are given.
class Flags {
 public:
  /// Throws if there is a flag that is not among `allowed`.
  Flags(std::uint32_t flags, std::uint32_t allowed) : flags_(flags) {
    if ((flags & ~allowed) != 0) {
      throw std::invalid_argument("a definition has a flag that does not apply to it");
    }
  }

  bool has(std::uint32_t flag) const { return (flags_ & flag) != 0; }
  /// These throw for a member that is not zero and lacks its flag, since that is a slip.
  std::optional<Number> given(std::uint32_t flag, double value) const {
    return is_given(flag, value != 0) ? std::optional<Number>(value) : std::nullopt;
  }
  std::optional<Triple> given(std::uint32_t flag, const projsim_vec3& v) const {
    return is_given(flag, v.x != 0 || v.y != 0 || v.z != 0) ? std::optional(triple_of(v))
                                                            : std::nullopt;
  }
  bool is_given(std::uint32_t flag, bool has_value) const {
    static constexpr std::array kNames{"POSITION",     "ROTATION", "VELOCITY", "DIRECTION",
                                       "AIM_POINT",    "SPEED",    "REWIND",   "SEED",
                                       "DAMAGE_SCALE", "LIFETIME", "HEALTH"};
    if (has_value && !has(flag)) {
      throw std::invalid_argument(
          std::string("a definition has a value, but lacks its flag PROJSIM_SET_") +
          kNames.at(static_cast<std::size_t>(std::countr_zero(flag))));
    }
    return has(flag);
  }

 private:
  std::uint32_t flags_;
};

/// `shot` may be null. Defined in commands.cpp.
LiveShot shot_of(const projsim_shot_def* shot);

}  // namespace projsim
