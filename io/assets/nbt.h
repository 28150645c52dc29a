// Reads gzipped Named Binary Tag data as a stream, so that no claimed size takes any memory.
#pragma once

#define ZLIB_CONST
#include <zlib.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace projsim {

/// Each function throws `std::invalid_argument` if the data is damaged, or passes a limit.
class NbtReader {
 public:
  enum class Tag : std::uint8_t {
    kEnd,
    kByte,
    kShort,
    kInt,
    kLong,
    kFloat,
    kDouble,
    kBytes,
    kText,
    kList,
    kCompound,
    kInts,
    kLongs
  };

  /// `gzipped` must outlive the reader.
  explicit NbtReader(std::string_view gzipped);
  NbtReader(const NbtReader&) = delete;
  NbtReader& operator=(const NbtReader&) = delete;
  ~NbtReader();

  /// A visitor must read or skip the member of a compound that it is called for.
  using Visit = std::function<void(const std::string& name, Tag tag)>;

  /// Visits each member of the root compound, and then verifies the checksum.
  void root(const Visit& visit);

  /// Each of these reads one value of type `tag`.
  void compound(Tag tag, const Visit& visit);
  /// A byte or a short is read as unsigned.
  std::int64_t integer(Tag tag);
  /// Tells `expect` the length that a byte array claims, and gives `take` its bytes in pieces.
  void bytes(Tag tag, const std::function<void(std::uint64_t)>& expect,
             const std::function<void(std::string_view)>& take);
  void skip(Tag tag);

 private:
  /// Unpacks up to `count` bytes. The result is empty only at the end of the data.
  std::string_view take_some(std::uint64_t count);
  void take_all(std::uint64_t count, const std::function<void(std::string_view)>& take);
  std::uint64_t number(int size);
  std::uint64_t length();
  std::string text();
  Tag next_tag();
  void descend();

  z_stream stream_{};
  std::string buffer_ = std::string(1 << 16, '\0');
  std::string_view unread_;  ///< The part of `buffer_` that is unpacked but not yet read.
  std::uint64_t unpacked_ = 0;
  bool has_ended_ = false;
  std::uint64_t tags_ = 0;
  int depth_ = 0;
};

}  // namespace projsim
