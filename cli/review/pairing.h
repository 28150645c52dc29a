// Pairs the items of an old list with those of a new one, when they have no names to go by.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/file/files.h"
#include "io/message/format.h"

namespace projsim {

/// Returns the indices of the messages in each list that have no equal in the other.
std::array<std::vector<int>, 2> unmatched_items(const auto& before, const auto& after) {
  std::multimap<std::string, int> old_items;
  for (int i = 0; i < before.size(); ++i) {
    old_items.emplace(serialize(before[i], Format::kBinary), i);
  }
  std::array<std::vector<int>, 2> unmatched;
  for (int i = 0; i < after.size(); ++i) {
    const std::string bytes = serialize(after[i], Format::kBinary);
    if (const auto equal = old_items.lower_bound(bytes);
        equal != old_items.end() && equal->first == bytes) {
      old_items.erase(equal);
    } else {
      unmatched[1].push_back(i);
    }
  }
  for (const auto& [bytes, index] : old_items) {
    unmatched[0].push_back(index);
  }
  std::sort(unmatched[0].begin(), unmatched[0].end());
  return unmatched;
}

/// The sorted hashes of the things that an item is made of.
using Features = std::vector<std::size_t>;

/// Returns a feature for each value in a message at any depth, made of its field and the value.
Features features_of(const Message& message);

/// Returns the share of the features that are in both lists, from 0 to 1: their Dice coefficient.
double similarity(const Features& a, const Features& b);

/// Scores two goldens as the sides of a rename, given the similarity of their scenarios. The score
/// is 0 unless the scenarios share half of their features, or some features and their file's name.
double rename_score(double shared, const Path& old_golden, const Path& golden);

/// Returns the new item, if any, that each old one is paired with. The pairs with the highest
/// scores are made first, and none is made with a score of 0.
std::vector<std::optional<std::size_t>> pair_by_score(
    std::size_t old_count, std::size_t new_count,
    const std::function<double(std::size_t, std::size_t)>& score);

}  // namespace projsim
