#include "cli/diff/cause.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/file/text.h"

namespace projsim {
namespace {

/// Cuts a long value, such as a file's content, to fit a line. The text format's values are ASCII.
std::string shown_value(const std::string& value) {
  constexpr std::size_t kLongest = 60;
  return value == FieldChange::kAbsent ? "unset"
         : value.size() > kLongest     ? value.substr(0, kLongest) + "..."
                                       : value;
}

std::string describe_input(const std::string& input, const std::array<Fingerprints, 2>& prints) {
  const bool is_definition = input.find(' ') != std::string::npos;
  const char* verb = prints[1].contains(input) ? "changed" : "is no longer used";
  return fmt::format("{}{} {}", is_definition ? "" : "the ", input,
                     prints[0].contains(input) ? verb : "is new");
}

}  // namespace

std::string FieldChange::words() const {
  const std::string subject = field.empty()  ? kind + ' ' + printable(name)
                              : name.empty() ? field
                                             : printable(name) + ' ' + field;
  if (values[0] == values[1]) {
    return subject + " changed";
  }
  if (values[0] == kPresent || values[1] == kPresent) {
    return subject + (values[1] == kPresent ? " added" : " removed");
  }
  return fmt::format("{} {} → {}", subject, shown_value(values[0]), shown_value(values[1]));
}

std::string FieldChange::words_and_place() const {
  return place.file == name ? words() : fmt::format("{} ({})", words(), file_and_line(place));
}

std::string file_and_line(const Problem& place) {
  return Problem{.file = place.file, .line = place.line}.place();
}

std::vector<std::string> Cause::phrases() const {
  constexpr std::size_t kMostChanges = 20;
  constexpr std::size_t kMostInputs = 8;
  std::vector<std::string> all;
  all.reserve(changes.size());
  for (const FieldChange& change : changes) {
    all.push_back(change.words_and_place());
  }
  all = abridged(std::move(all), kMostChanges);

  std::vector<std::string> rest;
  rest.reserve(inputs.size());
  for (const std::string& input : inputs) {
    rest.push_back(describe_input(input, fingerprints));
  }
  rest = abridged(std::move(rest), kMostInputs);
  rest.insert(rest.end(), notes.begin(), notes.end());
  if (!rest.empty()) {
    all.push_back(fmt::format("{}", fmt::join(rest, "; ")));
  }
  return all;
}

Lines Cause::lines() const {
  Lines lines;
  for (const std::string& phrase : phrases()) {
    lines.push_back({"cause: " + phrase, Tone::kNotice});
  }
  return lines;
}

std::string Cause::key() const {
  std::string key = fmt::format("{}\n", fmt::join(notes, "\n"));
  for (const FieldChange& change : changes) {
    key += change.words_and_place() + '\n';
  }
  for (const std::string& input : inputs) {
    key += input;
    for (const Fingerprints& side : fingerprints) {
      key += fmt::format(" {}\n", side.contains(input) ? side.at(input) : 0);
    }
  }
  return key;
}

}  // namespace projsim
