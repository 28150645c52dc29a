// Reads gzipped Named Binary Tag data as a stream, so that no claimed size takes any memory.
#pragma once

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/assets/require.h"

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
  explicit NbtReader(std::string_view gzipped) {
    constexpr int kGzipOnly = 16;
    require(gzipped.starts_with(kGzipMagic), "it is not compressed with gzip");
    require(gzipped.size() <= kMaxBytes, "it is larger than the limit of 640 MiB");
    stream_.next_in = reinterpret_cast<const Bytef*>(gzipped.data());
    stream_.avail_in = static_cast<uInt>(gzipped.size());
    if (inflateInit2(&stream_, MAX_WBITS + kGzipOnly) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  NbtReader(const NbtReader&) = delete;
  NbtReader& operator=(const NbtReader&) = delete;
  ~NbtReader() { inflateEnd(&stream_); }

  /// A visitor must read or skip the member of a compound that it is called for.
  using Visit = std::function<void(const std::string& name, Tag tag)>;

  /// Visits each member of the root compound, and then verifies the checksum at the end.
  void root(const Visit& visit) {
    require(next_tag() == Tag::kCompound, "it holds no NBT data");
    text();  // This skips the root's name.
    compound(Tag::kCompound, visit);
    while (!has_ended_) {
      unpack_block();
    }
  }

  void compound(Tag tag, const Visit& visit) {
    require_type(tag == Tag::kCompound);
    descend();
    for (Tag member = next_tag(); member != Tag::kEnd; member = next_tag()) {
      visit(text(), member);
    }
    --depth_;
  }

  /// A byte or a short is read as unsigned.
  std::int64_t integer(Tag tag) {
    require_type(Tag::kByte <= tag && tag <= Tag::kInt);
    return static_cast<std::int32_t>(number(size_of(tag)));
  }

  /// Reads the length of a byte array. The caller must then read that many bytes.
  std::uint64_t start_bytes(Tag tag) {
    require_type(tag == Tag::kBytes);
    return array_size(tag);
  }

  std::uint8_t byte() {
    while (next_ == filled_) {
      require(!has_ended_, "it is cut short");
      unpack_block();
    }
    return buffer_[next_++];
  }

  void skip(Tag tag) {
    if (tag == Tag::kCompound) {
      compound(tag, [&](const std::string& /*name*/, Tag member) { skip(member); });
    } else if (tag == Tag::kText) {
      text();
    } else if (tag == Tag::kList) {
      const Tag item = next_tag();
      const std::uint64_t count = length();
      count_tags(count);
      descend();
      for (std::uint64_t i = 0; i < count; ++i) {
        skip(item);
      }
      --depth_;
    } else {
      number(tag <= Tag::kDouble ? size_of(tag) : array_size(tag));
    }
  }

 private:
  static constexpr std::uint64_t kMaxBytes = std::uint64_t{640} << 20;
  static constexpr std::string_view kGzipMagic = "\x1f\x8b";

  /// The size in bytes of a number, or of each item of an array. It is 0 for other tags.
  static std::uint64_t size_of(Tag tag) {
    constexpr std::array<std::uint64_t, 13> kSizes{0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};
    return kSizes.at(static_cast<std::size_t>(tag));
  }

  static void require_type(bool holds) { require(holds, "it has a value of the wrong type"); }

  void unpack_block() {
    stream_.next_out = buffer_.data();
    stream_.avail_out = static_cast<uInt>(buffer_.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    require(status != Z_BUF_ERROR, "it is cut short");
    require(status == Z_OK || status == Z_STREAM_END, "its compressed data is damaged");
    if (status == Z_STREAM_END) {
      // A gzip file is a series of members (RFC 1952, 2.2).
      const std::string_view rest(reinterpret_cast<const char*>(stream_.next_in), stream_.avail_in);
      has_ended_ = !rest.starts_with(kGzipMagic) || inflateReset(&stream_) != Z_OK;
    }
    next_ = 0;
    filled_ = buffer_.size() - stream_.avail_out;
    unpacked_ += filled_;
    require(unpacked_ <= kMaxBytes, "it unpacks to more than the limit of 640 MiB");
  }

  /// Reads `size` bytes, and returns the last eight as a big-endian number.
  std::uint64_t number(std::uint64_t size) {
    std::uint64_t value = 0;
    for (std::uint64_t i = 0; i < size; ++i) {
      value = value << 8 | byte();
    }
    return value;
  }

  std::uint64_t length() {
    const std::uint64_t count = number(4);
    require(count <= INT32_MAX, "it has a length below 0");
    return count;
  }

  /// Reads the length of an array, and returns its size in bytes.
  std::uint64_t array_size(Tag tag) {
    const std::uint64_t size = length() * size_of(tag);
    require(size <= kMaxBytes, "it claims to unpack to more than the limit of 640 MiB");
    return size;
  }

  std::string text() {
    std::string text(static_cast<std::size_t>(number(2)), '\0');
    for (char& c : text) {
      c = static_cast<char>(byte());
    }
    return text;
  }

  Tag next_tag() {
    const auto tag = static_cast<Tag>(byte());
    require(tag <= Tag::kLongs, "it has a tag of an unknown type");
    count_tags(1);
    return tag;
  }

  void count_tags(std::uint64_t count) {
    tags_ += count;
    require(tags_ <= 20'000'000, "it has more than the limit of 20,000,000 tags");
  }

  // Minecraft has the same limit.
  void descend() { require(++depth_ <= 512, "it is nested deeper than the limit of 512"); }

  z_stream stream_{};
  std::vector<Bytef> buffer_ = std::vector<Bytef>(1 << 16);
  std::size_t next_ = 0;    ///< The first byte of `buffer_` that has not been read.
  std::size_t filled_ = 0;  ///< The number of unpacked bytes in `buffer_`.
  std::uint64_t unpacked_ = 0;
  bool has_ended_ = false;
  std::uint64_t tags_ = 0;
  int depth_ = 0;
};

}  // namespace projsim
