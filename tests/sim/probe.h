// Finds what a check accepts, by changing one field at a time and putting it back.
#pragma once

#include <projsim/numbers.h>

#include <algorithm>
#include <type_traits>
#include <utility>

namespace projsim::test {

inline Fixed nudged(Fixed value, int steps) { return {value.raw + steps}; }
inline Unit nudged(Unit value, int steps) { return {value.raw + steps}; }
inline Tick nudged(Tick value, int steps) { return {value.count + steps}; }

/// `Subject` has `bool is_accepted() const`.
template <class Subject>
struct Probe : Subject {
  template <class T>
  bool allows(T& field, std::type_identity_t<T> value) const {
    std::swap(field, value);
    const bool is_allowed = this->is_accepted();
    std::swap(field, value);
    return is_allowed;
  }

  template <class T>
  bool refuses(T& field, std::type_identity_t<T> value) const {
    return this->is_accepted() && !allows(field, std::move(value));
  }

  template <class T>
  bool starts_at(T& field, T low) const {
    return allows(field, low) && refuses(field, nudged(low, -1));
  }

  template <class T>
  bool ends_at(T& field, T high) const {
    return allows(field, high) && refuses(field, nudged(high, 1));
  }

  template <class T>
  bool spans(T& field, T low, T high) const {
    return starts_at(field, low) && ends_at(field, high);
  }

  template <class T>
  bool up_to(T& field, T high) const {
    return spans(field, T{}, high);
  }

  bool either_way(Fixed& field, Fixed most) const { return spans(field, -most, most); }
  bool either_way(Angle& field, Fixed most) const { return either_way(field.degrees, most); }

  template <class T>
  bool either_way(Vector<T>& field, Fixed most) const {
    return std::all_of(kAxes.begin(), kAxes.end(),
                       [&](Axis axis) { return either_way(field[axis], most); });
  }
};

}  // namespace projsim::test
