#include <projsim/math/algebra.h>
#include <projsim/math/rotation.h>

#include "tests/support/big.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace projsim::test {
namespace {

constexpr int kGuardBits = 200;

/// Machin's formula, with `kGuardBits` fraction bits.
Big big_pi() {
  const auto arctan_of_inverse = [](int n) {
    Big sum = 0;
    Big power = power_of_two(kGuardBits) / n;
    for (int k = 1; power != 0; k += 2, power /= -n * n) {
      sum += power / k;
    }
    return sum;
  };
  return 16 * arctan_of_inverse(5) - 4 * arctan_of_inverse(239);
}

/// The sine and cosine by their series, with no reduction but to one turn.
std::pair<Big, Big> big_sin_cos(Angle angle) {
  static const Big kPi = big_pi();
  const Big x = big(angle.degrees.raw) % (360 * power_of_two(32)) * kPi / (180 * power_of_two(32));
  std::pair<Big, Big> sums;
  Big term = power_of_two(kGuardBits);
  for (int n = 0; term != 0; ++n, term = term * x / power_of_two(kGuardBits) / n) {
    (n % 2 == 1 ? sums.first : sums.second) += n % 4 < 2 ? term : Big(-term);
  }
  return sums;
}

/// Whether `value` is within 2^-bits of `reference`, which has `kGuardBits`.
bool is_within(Unit value, const Big& reference, int bits) {
  return abs(big(value.raw) * power_of_two(kGuardBits - 62) - reference) <=
         power_of_two(kGuardBits - bits);
}

Vec3 any_vec3(Random& random, unsigned bits) {
  return {{random.integer(bits)}, {random.integer(bits)}, {random.integer(bits)}};
}

Big big_length_squared(const Vec3& v) {
  return big(v.x.raw) * big(v.x.raw) + big(v.y.raw) * big(v.y.raw) + big(v.z.raw) * big(v.z.raw);
}

void require_result(const std::optional<Fixed>& result, const Big& exact_raw) {
  REQUIRE(result.has_value() == (abs(exact_raw) < power_of_two(63)));
  if (result) {
    REQUIRE(big(result->raw) == exact_raw);
  }
}

TEST_CASE("products, quotients and roots are correctly rounded, or refused if out of range") {
  Random random(1);
  for (int round = 0; round < 20000; ++round) {
    const Fixed a{random.integer(63)};
    const Fixed b{random.integer(63) | 1};
    CAPTURE(a.raw, b.raw);
    require_result(multiply(a, b), rounded_quotient(big(a.raw) * big(b.raw), power_of_two(32)));
    require_result(divide(a, b), rounded_quotient(big(a.raw) * power_of_two(32), big(b.raw)));
    require_result(sqrt(abs(a)), rounded_root(abs(big(a.raw)) * power_of_two(32)));
  }
  CHECK_FALSE(divide(Fixed{1}, Fixed{}));
  CHECK_FALSE(sqrt(Fixed{-1}));
}

TEST_CASE("a tie rounds away from zero") {
  CHECK((Fixed{1} * kHalf).raw == 1);
  CHECK((Fixed{-1} * kHalf).raw == -1);
  CHECK((Fixed{5} * kHalf).raw == 3);
  CHECK((Fixed{-5} * kHalf).raw == -3);
}

TEST_CASE("lengths and directions hold from one raw step to the edge of the range") {
  Random random(2);
  for (int round = 0; round < 10000; ++round) {
    const Vec3 v = any_vec3(random, static_cast<unsigned>(random.below(62)) + 1);
    REQUIRE(big(length(v).raw) == rounded_root(big_length_squared(v)));
    REQUIRE(normalize(v).has_value() == (v != Vec3{}));
    if (const auto direction = normalize(v)) {
      const Big fine_length = sqrt(big_length_squared(v) * power_of_two(2 * kGuardBits));
      for (const Axis axis : kAxes) {
        REQUIRE(is_within((*direction)[axis],
                          big(v[axis].raw) * power_of_two(2 * kGuardBits) / fine_length, 60));
      }
      REQUIRE(normalize(-v) == -*direction);
    }
  }
  CHECK(normalize({.y = Fixed{-3}}) == Direction{.y = -Unit::one()});
}

TEST_CASE("sine and cosine are within 2^-61, and exactly odd and even") {
  Random random(3);
  for (int round = 0; round < 20000; ++round) {
    const Angle angle{round % 2 == 0 ? Fixed{random.integer(63)}
                                     : fixed(random.between(-360, 360))};
    CAPTURE(angle.degrees.raw);
    const auto [sin, cos] = big_sin_cos(angle);
    REQUIRE(is_within(sin_cos(angle).sin, sin, 61));
    REQUIRE(is_within(sin_cos(angle).cos, cos, 61));
    REQUIRE(sin_cos({-angle.degrees}).sin == -sin_cos(angle).sin);
    REQUIRE(sin_cos({-angle.degrees}).cos == sin_cos(angle).cos);
  }
  CHECK(sin_cos({Fixed::whole(135)}).sin == sin_cos({Fixed::whole(45)}).sin);
}

TEST_CASE("quarter turns are exact, and go the way that the format says") {
  CHECK(Rotation(euler({0, 90, 0})).apply(vec(0, 0, 7)) == vec(7, 0, 0));
  CHECK(Rotation(euler({90, 0, 0})).apply(vec(0, 7, 0)) == vec(0, 0, 7));
  CHECK(Rotation(euler({0, 0, 90})).apply(vec(7, 0, 0)) == vec(0, 7, 0));
  // Z takes +X to +Y, X takes that to +Z, and Y takes that back to +X.
  CHECK(Rotation(euler({90, 90, 90})).apply(vec(1e6, 0, 0)) == vec(1e6, 0, 0));
}

TEST_CASE("a turned point is within one raw step of three exact turns") {
  Random random(4);
  for (int round = 0; round < 3000; ++round) {
    const Euler angles = euler(random.in_cube(400));
    const Vec3 v = fixed(random.in_cube(2e6));
    Vector<Big> want = each(v, [](Fixed part) { return Big(big(part.raw) * power_of_two(32)); });
    for (const Axis axis : {Axis::kZ, Axis::kX, Axis::kY}) {
      const auto [sin, cos] = big_sin_cos(angles[axis]);
      Big& a = want[next_axis(axis)];
      Big& b = want[next_axis(next_axis(axis))];
      const Big turned_a = (a * cos - b * sin) / power_of_two(kGuardBits);
      b = (a * sin + b * cos) / power_of_two(kGuardBits);
      a = turned_a;
    }
    const Rotation rotation(angles);
    const Vec3 got = rotation.apply(v);
    for (const Axis axis : kAxes) {
      REQUIRE(abs(big(got[axis].raw) * power_of_two(32) - want[axis]) < power_of_two(32));
    }
    REQUIRE(max_abs_component(rotation.undo(got) - v).raw <= 2);
  }
}

TEST_CASE("a tick's time is within 2^-64 s at any rate") {
  Random random(5);
  for (int round = 0; round < 5000; ++round) {
    const double rate = random.scale(0.1, 1e6);
    const Tick tick{static_cast<std::int64_t>(random.scale(1, rate * 2e9))};
    const Big want = big(tick.count) * power_of_two(64 + 32 + 8) / big(fixed(rate).raw);
    REQUIRE(abs(big(Clock(fixed(rate)).seconds(tick)) * 256 - want) <= 256);
  }
}

TEST_CASE("a rate times a time is correctly rounded") {
  Random random(6);
  for (int round = 0; round < 20000; ++round) {
    const Fixed rate{random.integer(50)};
    const Seconds time({random.bits() << random.below(64), random.below(4096)});
    const Big product = big(rate.raw) * big(time);
    REQUIRE(big(integrate(rate, time).raw) == rounded_quotient(product, power_of_two(64)));
    REQUIRE(big(integrate<1>(rate, time).raw) == rounded_quotient(product, power_of_two(65)));
  }
}

TEST_CASE("a duration rounds up to whole ticks, unless it is within a millionth of one") {
  const Clock clock(Fixed::whole(60));
  const auto ticks = [&](double seconds) { return clock.ticks(to_seconds(fixed(seconds))).count; };
  CHECK(ticks(0) == 0);
  CHECK(ticks(0.1) == 6);
  CHECK(ticks(0.105) == 7);
  CHECK(ticks(6.0000009 / 60) == 6);
  CHECK(ticks(6.0000011 / 60) == 7);
  CHECK(ticks(1e9) == 60'000'000'000);
}

TEST_CASE("an arc tangent undoes a sine and cosine exactly, and a frame's angles rebuild it") {
  Random random(21);
  for (int i = 0; i < 300; ++i) {
    const Angle angle{fixed(i < 4 ? 180 - 90.0 * i : random.between(-180, 180))};
    REQUIRE(arc_tangent(sin_cos(angle).sin, sin_cos(angle).cos) == angle);

    Real3 angles = random.in_cube(180);
    angles.x = i % 9 == 0 ? 90 : angles.x;
    const Rotation given(euler(angles));
    const Frame frame{given.apply(Direction{.z = Unit::one()}),
                      given.apply(Direction{.y = Unit::one()})};
    REQUIRE(real(Rotation(frame.angles()).apply(vec(1, 2, 3))) ==
            Near{turned({1, 2, 3}, angles), 1e-8});
  }
}

}  // namespace
}  // namespace projsim::test
