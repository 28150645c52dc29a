// The canonical bytes that are hashed and saved. Every number is 8 bytes, little-endian, in two's
// complement. Text is its length, as a number, and then its UTF-8.
#pragma once

#include <projsim/events.h>
#include <projsim/math/word.h>
#include <projsim/numbers.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace projsim {

inline constexpr std::size_t kNumberSize = 8;

inline void store_number(std::byte* place, std::uint64_t value) {
  if constexpr (std::endian::native == std::endian::little) {
    std::memcpy(place, &value, kNumberSize);
  } else {
    for (std::size_t i = 0; i < kNumberSize; ++i) {
      place[i] = static_cast<std::byte>(value >> (8 * i));
    }
  }
}

class Encoder {
 public:
  std::span<const std::byte> bytes() const { return {buffer_.data(), size_}; }
  void clear() { size_ = 0; }

  template <class... Values>
  PROJSIM_INLINE Encoder& add(const Values&... values) {
    const std::size_t end = (size_ + ... + size_of(values));
    if (end > buffer_.size()) {
      grow(end);
    }
    std::byte* place = buffer_.data() + std::exchange(size_, end);
    (put(place, values), ...);
    return *this;
  }

 private:
  static constexpr std::size_t size_of(std::uint64_t /*value*/) { return kNumberSize; }
  static constexpr std::size_t size_of(Fixed /*value*/) { return kNumberSize; }
  static constexpr std::size_t size_of(Tick /*tick*/) { return kNumberSize; }
  static constexpr std::size_t size_of(const Vec3& /*v*/) { return 3 * kNumberSize; }
  static constexpr std::size_t size_of(Flag /*flag*/) { return 0; }
  static constexpr std::size_t size_of(std::string_view text) { return kNumberSize + text.size(); }

  static std::size_t size_of(const ProjectileId& id) {
    return size_of(id.launcher) + (2 + depth_of(id)) * kNumberSize;
  }

  static std::size_t size_of(const Extra& extra) {
    std::size_t size = kNumberSize;
    for (const auto& [key, value] : extra) {
      size += size_of(key) + size_of(value);
    }
    return size;
  }

  static std::size_t depth_of(const ProjectileId& id) {
    return id.lineage[0] == 0
               ? 0
               : static_cast<std::size_t>(std::find(id.lineage.begin(), id.lineage.end(), 0) -
                                          id.lineage.begin());
  }

  // Each moves `place` on.
  PROJSIM_INLINE static void put(std::byte*& place, std::uint64_t value) {
    store_number(place, value);
    place += kNumberSize;
  }
  PROJSIM_INLINE static void put(std::byte*& place, Fixed value) {
    put(place, static_cast<std::uint64_t>(value.raw));
  }
  PROJSIM_INLINE static void put(std::byte*& place, Tick tick) {
    put(place, static_cast<std::uint64_t>(tick.count));
  }
  PROJSIM_INLINE static void put(std::byte*& /*place*/, Flag /*flag*/) {}

  PROJSIM_INLINE static void put(std::byte*& place, const Vec3& v) {
    put(place, v.x);
    put(place, v.y);
    put(place, v.z);
  }

  PROJSIM_INLINE static void put(std::byte*& place, std::string_view text) {
    put(place, text.size());
    if (!text.empty()) {
      std::memcpy(place, text.data(), text.size());
    }
    place += text.size();
  }

  PROJSIM_INLINE static void put(std::byte*& place, const ProjectileId& id) {
    put(place, id.launcher);
    put(place, id.fired);
    put(place, id.number);
    for (const std::uint16_t child : std::span(id.lineage).first(depth_of(id))) {
      put(place, child);
    }
  }

  static void put(std::byte*& place, const Extra& extra) {
    put(place, extra.size());
    for (const auto& [key, value] : extra) {
      put(place, key);
      put(place, value);
    }
  }

  PROJSIM_APART void grow(std::size_t size) { buffer_.resize(2 * size); }

  std::vector<std::byte> buffer_;
  std::size_t size_ = 0;
};

/// Throws `std::invalid_argument` if the bytes run out.
class Decoder {
 public:
  explicit Decoder(std::span<const std::byte> bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  std::uint64_t number() {
    const std::span<const std::byte> bytes = take(kNumberSize);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < kNumberSize; ++i) {
      value |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
    }
    return value;
  }

  Fixed fixed() { return {static_cast<std::int64_t>(number())}; }
  Tick tick() { return {static_cast<std::int64_t>(number())}; }

  std::string_view text() {
    const std::span<const std::byte> bytes = take(number());
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

  void read(Fixed& value) { value = fixed(); }
  void read(Tick& value) { value = tick(); }
  void read(std::string& value) { value = text(); }
  void read(Vec3& v) { v = {fixed(), fixed(), fixed()}; }

 private:
  std::span<const std::byte> take(std::uint64_t count) {
    if (count > rest_.size()) {
      throw std::invalid_argument("the saved state is cut short");
    }
    const auto taken = rest_.first(static_cast<std::size_t>(count));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  std::span<const std::byte> rest_;
};

/// XXH3, 64 bits, with no seed.
std::uint64_t hash_bytes(std::span<const std::byte> bytes);

std::uint64_t hash_of(const ProjectileId& id);

}  // namespace projsim
