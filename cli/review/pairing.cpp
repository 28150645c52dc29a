#include "cli/review/pairing.h"

#include <google/protobuf/text_format.h>

#include <tuple>

namespace projsim {
namespace {

void add_features(const Message& message, const std::string& path, Features& features) {
  for_each_value(message, [&](const FieldValue& value) {
    const std::string field = path + '.' + std::string(value.field.name());
    if (value.field.message_type() != nullptr) {
      add_features(value.message(), field, features);
      return;
    }
    std::string text;
    google::protobuf::TextFormat::PrintFieldValueToString(
        message, &value.field, value.field.is_repeated() ? value.index : -1, &text);
    features.push_back(std::hash<std::string>()(field + ' ' + text));
  });
}

}  // namespace

Features features_of(const Message& message) {
  Features features;
  add_features(message, "", features);
  std::sort(features.begin(), features.end());
  return features;
}

double similarity(const Features& a, const Features& b) {
  Features shared;
  std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(shared));
  return shared.empty()
             ? 0
             : 2 * static_cast<double>(shared.size()) / static_cast<double>(a.size() + b.size());
}

double rename_score(double shared, const Path& old_golden, const Path& golden) {
  constexpr double kLeastSimilarity = 0.5;  // Git's threshold for a rename is a half too.
  const bool keeps_name = old_golden.filename() == golden.filename();
  if (shared == 0 || (shared < kLeastSimilarity && !keeps_name)) {
    return 0;
  }
  return shared + (keeps_name ? kLeastSimilarity : 0);
}

std::vector<std::optional<std::size_t>> pair_by_score(
    std::size_t old_count, std::size_t new_count,
    const std::function<double(std::size_t, std::size_t)>& score) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> candidates;
  for (std::size_t i = 0; i < old_count; ++i) {
    for (std::size_t k = 0; k < new_count; ++k) {
      if (const double value = score(i, k); value > 0) {
        candidates.emplace_back(-value, i, k);
      }
    }
  }
  std::sort(candidates.begin(), candidates.end());
  std::vector<std::optional<std::size_t>> partners(old_count);
  std::vector<bool> is_taken(new_count);
  for (const auto& [value, i, k] : candidates) {
    if (!partners[i] && !is_taken[k]) {
      partners[i] = k;
      is_taken[k] = true;
    }
  }
  return partners;
}

}  // namespace projsim
