// Minecraft's block states: their collision boxes, from blocks.txt, and their water and portals.
#pragma once

#include <projsim/voxels.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace projsim {

struct BlockState {
  std::string id;  ///< With its namespace.
  std::map<std::string, std::string> properties{};

  /// From "oak_slab[type=top]", whose namespace is "minecraft". Nothing if it has no such form.
  static std::optional<BlockState> parse(std::string_view text);

  /// With its properties in order of name.
  std::string text() const;
};

/// Why a state has no boxes.
struct UnknownBlock {
  std::string message;
  std::string hint{};
};

/// A property that is left out has its default.
std::variant<Block, UnknownBlock> find_block(const BlockState& state);

/// One that its block does not have, with a hint. A file from another version of the game may have
/// one, so `find_block` ignores it.
std::optional<UnknownBlock> find_stray_property(const BlockState& state);

}  // namespace projsim
