// Vectors of doubles, for references that share no code with the simulator.
#pragma once

#include <projsim/numbers.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ostream>

namespace projsim::test {

struct Real3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Real3 operator+(Real3 a, Real3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Real3 operator-(Real3 a, Real3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Real3 operator*(Real3 v, double k) { return {v.x * k, v.y * k, v.z * k}; }
  friend double dot(Real3 a, Real3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Real3 cross(Real3 a, Real3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend double norm(Real3 v) { return std::sqrt(dot(v, v)); }
  friend Real3 unit(Real3 v) { return v * (1 / norm(v)); }
  friend std::ostream& operator<<(std::ostream& out, Real3 v) {
    out.precision(15);
    return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
  }
};

inline double real(Fixed value) { return std::ldexp(static_cast<double>(value.raw), -32); }
inline double real(Unit value) { return std::ldexp(static_cast<double>(value.raw), -62); }

template <class T>
Real3 real(const Vector<T>& v) {
  return {real(v.x), real(v.y), real(v.z)};
}

inline Fixed fixed(double value) { return {std::llround(std::ldexp(value, 32))}; }
inline Vec3 fixed(Real3 v) { return {fixed(v.x), fixed(v.y), fixed(v.z)}; }
inline Vec3 vec(double x, double y, double z) { return fixed(Real3{x, y, z}); }
inline Euler euler(Real3 degrees) {
  return {{fixed(degrees.x)}, {fixed(degrees.y)}, {fixed(degrees.z)}};
}

/// Turns `v` about an axis through the origin, by Rodrigues' formula.
inline Real3 turned_about(Real3 v, Real3 axis, double degrees) {
  const double radians = degrees * std::numbers::pi / 180;
  return v * std::cos(radians) + cross(axis, v) * std::sin(radians) +
         axis * (dot(axis, v) * (1 - std::cos(radians)));
}

/// About Z, then X, then Y.
inline Real3 turned(Real3 v, Real3 degrees) {
  return turned_about(turned_about(turned_about(v, {0, 0, 1}, degrees.z), {1, 0, 0}, degrees.x),
                      {0, 1, 0}, degrees.y);
}

inline Real3 turned_back(Real3 v, Real3 degrees) {
  return turned_about(turned_about(turned_about(v, {0, 1, 0}, -degrees.y), {1, 0, 0}, -degrees.x),
                      {0, 0, 1}, -degrees.z);
}

/// Equal to any vector within a tolerance of it: `CHECK(real(v) == Near{{1, 2, 3}})`.
struct Near {
  Real3 value;
  double tolerance = 1e-7;

  friend bool operator==(Real3 v, const Near& wanted) {
    return norm(v - wanted.value) <= wanted.tolerance;
  }
  friend std::ostream& operator<<(std::ostream& out, const Near& wanted) {
    return out << wanted.value << " within " << wanted.tolerance;
  }
};

}  // namespace projsim::test
