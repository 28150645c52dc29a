#include "io/scenario/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace projsim {
namespace {

/// Returns such as `solid "wall"` for a definition with a name, and nothing for other messages.
std::string subject_of(const Message& message, const Field& list) {
  const Field* name = message.GetDescriptor()->FindFieldByName("name");
  if ((!list.is_repeated() && list.name() != "actor") || name == nullptr ||
      FieldValue{message, *name}.text().empty()) {
    return {};
  }
  const std::string kind = list.name() == "actor_types"
                               ? "actor type"
                               : lower_case(std::string(message.GetDescriptor()->name()));
  return fmt::format("{} {}", kind, quote(FieldValue{message, *name}.text()));
}

}  // namespace

Place Place::operator/(std::string_view field) const {
  return {anchor, path.empty() ? std::string(field) : path + "." + std::string(field)};
}

void Diagnostics::add(const Document& document) {
  documents_.push_back(&document);
  add(document.problems());
  problems_.insert(problems_.end(), document.warnings().begin(), document.warnings().end());
  warnings_ += document.warnings().size();
}

void Diagnostics::add(const std::vector<Problem>& problems) {
  problems_.insert(problems_.end(), problems.begin(), problems.end());
  has_errors_ = has_errors_ || !problems.empty();
}

void Diagnostics::error(const Place& place, std::string_view message, std::string_view hint) {
  has_errors_ = true;
  record(place, message, hint, Problem::Severity::kError);
  if (problems_.size() > warnings_ + limit_value(Limit::kErrors)) {
    std::vector<Problem> errors = in_order();
    std::erase_if(errors,
                  [](const Problem& one) { return one.severity != Problem::Severity::kError; });
    stop_if_too_many(errors);
  }
}

void Diagnostics::past_limit(Limit limit, const Place& place, std::string_view subject) {
  const Problem problem = projsim::past_limit(limit, subject);
  error(place, problem.message, problem.hint);
}

void Diagnostics::warn(const Place& place, std::string_view message, std::string_view hint) {
  if (const std::size_t before = problems_.size(); warnings_ < limit_value(Limit::kErrors)) {
    record(place, message, hint, Problem::Severity::kWarning);
    warnings_ += problems_.size() - before;
  }
}

std::string Diagnostics::where(const Place& place) { return locate(place).place(); }

std::string Diagnostics::key_of(const Place& place) {
  const std::string field = locate(place).field;
  return fmt::format("{:x} {}", origins_.at(&place.anchor).document->content_hash(), field);
}

void Diagnostics::note_import(const Path& file, const Place& place) {
  imports_.emplace_back(input_name(file), place);
}

std::vector<Problem> Diagnostics::in_order() {
  // A long chain of imports gets a note for its first link, and for the links nearest the error.
  constexpr std::size_t kNearLinks = 3;
  std::map<std::string, std::size_t> links_to_error;
  for (const Problem& problem : problems_) {
    if (problem.severity == Problem::Severity::kError) {
      links_to_error[problem.file] = 0;
    }
  }
  // Going backward visits each file before the file that imports it.
  for (auto link = imports_.rbegin(); link != imports_.rend(); ++link) {
    const auto& [file, place] = *link;
    if (!links_to_error.contains(file)) {
      continue;
    }
    const std::size_t links = links_to_error.at(file);
    links_to_error.try_emplace(locate(place).file, links + 1);
    if (links < kNearLinks || &place.anchor == &documents_.front()->scenario()) {
      record(place,
             printable(file) + " is imported here" +
                 (links > kNearLinks
                      ? fmt::format(", and leads to the error through {} more imports", links)
                      : ""),
             {}, Problem::Severity::kNote);
    }
  }
  std::map<std::string, std::size_t> file_rank;
  for (const Document* document : documents_) {
    file_rank.emplace(input_name(document->path()), file_rank.size());
  }
  for (const Problem& problem : problems_) {
    file_rank.emplace(problem.file, file_rank.size());
  }
  std::vector<Problem> problems = problems_;
  std::stable_sort(problems.begin(), problems.end(), [&](const Problem& a, const Problem& b) {
    return std::tie(file_rank[a.file], a.line, a.column) <
           std::tie(file_rank[b.file], b.line, b.column);
  });
  return problems;
}

void Diagnostics::clear() {
  reported_.clear();
  problems_.clear();
  warnings_ = 0;
  has_errors_ = false;
}

void Diagnostics::index_below(const Message& message, const Document& document) {
  for_each_value(message, [&](const FieldValue& value) {
    if (value.field.cpp_type() == Field::CPPTYPE_MESSAGE && !value.field.is_map()) {
      origins_[&value.message()] = {&document, &message, &value.field, value.index};
      index_below(value.message(), document);
    }
  });
}

Problem Diagnostics::locate(const Place& place) {
  for (; indexed_ < documents_.size(); ++indexed_) {
    const Document& document = *documents_[indexed_];
    origins_[&document.scenario()] = {&document};
    index_below(document.scenario(), document);
  }
  if (!origins_.contains(&place.anchor)) {
    return {.field = place.path};
  }
  std::string path = place.path;
  std::string subject;
  const Message* message = &place.anchor;
  for (; origins_.at(message).parent != nullptr; message = origins_.at(message).parent) {
    const Origin& origin = origins_.at(message);
    path.insert(0, FieldValue{*origin.parent, *origin.field, origin.index}.label() +
                       (path.empty() ? "" : "."));
    if (const std::string outer = subject_of(*message, *origin.field); !outer.empty()) {
      subject.insert(0, outer + (subject.empty() ? "" : ", "));
    }
  }
  Problem problem = origins_.at(message).document->place_of(path);
  problem.message = subject;
  return problem;
}

void Diagnostics::record(const Place& place, std::string_view message, std::string_view hint,
                         Problem::Severity severity) {
  Problem problem = locate(place);
  const bool is_error = severity == Problem::Severity::kError;
  if (reported_.emplace(problem.file, problem.field, is_error ? "" : message).second) {
    problem.message += (problem.message.empty() ? "" : ": ") + std::string(message);
    problem.hint = hint;
    problem.severity = severity;
    problems_.push_back(problem);
  }
}

}  // namespace projsim
