// Reads gzipped Named Binary Tag data as a stream, so that no claimed size takes any memory.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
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

  static constexpr int kMostDepth = 512;  ///< The game's own limit.
  static constexpr std::uint64_t kMostBytes = std::uint64_t{640} << 20;
  static constexpr std::uint64_t kMostTags = 20'000'000;

  /// `gzipped` must outlast it.
  explicit NbtReader(std::string_view gzipped);
  NbtReader(const NbtReader&) = delete;
  NbtReader& operator=(const NbtReader&) = delete;
  ~NbtReader();

  /// `visit` reads each member of the root, and then the rest of the data is checked.
  using Visit = std::function<void(const std::string& name, Tag tag)>;
  void root(const Visit& visit);

  /// Each of these reads one value of type `tag`.
  void compound(Tag tag, const Visit& visit);
  /// A byte or a short has no sign.
  std::int64_t integer(Tag tag);
  /// Gives `take` the bytes piece by piece, after it has told `expect` how many are claimed.
  void bytes(Tag tag, const std::function<void(std::uint64_t)>& expect,
             const std::function<void(std::string_view)>& take);
  void skip(Tag tag);

 private:
  struct Inflater;

  /// Empty at the end.
  std::string_view take_some(std::uint64_t most);
  void take_all(std::uint64_t count, const std::function<void(std::string_view)>& take);
  std::uint64_t number(int size);
  std::uint64_t length();
  std::string text();
  Tag next_tag();
  void descend();

  std::unique_ptr<Inflater> inflater_;
  std::string_view ready_;
  std::uint64_t tags_ = 0;
  int depth_ = 0;
};

}  // namespace projsim
