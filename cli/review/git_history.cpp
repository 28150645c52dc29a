#include "cli/review/git_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "cli/golden/layout.h"
#include "cli/system/git.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Git reads its lists a line at a time, so a name with a line end cannot be in one.
bool fits_a_line(std::string_view name) { return name.find_first_of("\r\n") == std::string::npos; }

std::string object_name(const std::string& commit, const std::string& name) {
  return commit + ':' + name;
}

std::string_view take_item(std::string_view& list) {
  const std::string_view item = list.substr(0, list.find('\0'));
  list.remove_prefix(std::min(list.size(), item.size() + 1));
  return item;
}

}  // namespace

void GitHistory::prefetch(const std::string& commit, const std::vector<Path>& files) {
  std::set<std::string> names;
  for (const Path& file : std::set(files.begin(), files.end())) {
    if (std::string name = name_of(file);
        !name.empty() && !blobs_.contains(object_name(commit, name))) {
      names.insert(std::move(name));
    }
  }
  find_blobs(commit, names);
  std::map<std::string, std::string> wanted;
  for (const std::string& name : names) {
    const std::string& blob = blobs_.at(object_name(commit, name));
    if (!blob.empty() && !contents_.contains(blob)) {
      wanted.emplace(blob, name);
    }
  }
  fetch_blobs(wanted);
}

const std::string* GitHistory::find(const std::string& commit, const Path& file) {
  const std::string name = name_of(file);
  if (name.empty()) {
    return nullptr;
  }
  const std::string object = object_name(commit, name);
  if (!blobs_.contains(object)) {
    prefetch(commit, {file});
  }
  const auto content = contents_.find(blobs_.at(object));
  return content == contents_.end() ? nullptr : &content->second;
}

std::vector<std::string> GitHistory::last_changes(const std::vector<Path>& files, std::size_t count,
                                                  Wanted wanted) const {
  std::string names;
  for (const Path& file : std::set(files.begin(), files.end())) {
    if (const std::string name = name_of(file); !name.empty() && fits_a_line(name)) {
      names += name + '\n';
    }
  }
  if (names.empty()) {
    return {};
  }
  // Git puts a line "commit ID" before each line of the format.
  std::istringstream output(
      run({"rev-list", fmt::format("--max-count={}", count),
           wanted == Wanted::kParents ? "--format=%P" : "--format=%H", "--stdin"},
          "HEAD\n--\n" + names));
  std::vector<std::string> commits;
  for (std::string word; output >> word;) {
    if (word == "commit") {
      output >> word;
    } else {
      commits.push_back(word);
    }
  }
  return commits;
}

std::string GitHistory::name_of(const Path& file) const {
  const Path path = canonical_path(file);
  return is_in(path, top_) ? to_string(path.lexically_relative(top_)) : "";
}

std::string GitHistory::run(const std::vector<std::string>& arguments, std::string input) const {
  Invocation invocation = git_invocation(arguments, top_);
  invocation.input = std::move(input);
  return run_git(invocation);
}

void GitHistory::find_blobs(const std::string& commit, const std::set<std::string>& names) {
  const auto blob_in = [](std::string_view answer) {
    return answer.starts_with("blob ") ? std::string(answer.substr(5)) : "";
  };
  constexpr std::string_view kFormat = "%(objecttype) %(objectname)";
  std::string list;
  for (const std::string& name : names) {
    const std::string object = object_name(commit, name);
    if (fits_a_line(name)) {
      list += object + '\n';
    } else {
      std::istringstream entry(run({"ls-tree", commit, "--", name}));
      std::string mode;
      std::string type;
      std::string blob;
      entry >> mode >> type >> blob;
      blobs_[object] = type == "blob" ? blob : "";
    }
  }
  const std::string output =
      list.empty() ? "" : run({"cat-file", fmt::format("--batch-check={}", kFormat)}, list);
  std::string_view answers = output;
  for (const std::string& name : names) {
    if (fits_a_line(name)) {
      blobs_[object_name(commit, name)] = blob_in(take_line(answers));
    }
  }
}

void GitHistory::fetch_blobs(const std::map<std::string, std::string>& names) {
  if (names.empty()) {
    return;
  }
  std::string list;
  for (const auto& [blob, name] : names) {
    list += name + '\0';
  }
  // In a batch, git gives a file's size before filtering, so a filtered file is fetched alone.
  const std::string attributes = run({"check-attr", "-z", "--stdin", "filter"}, list);
  std::string_view rest = attributes;
  list.clear();
  for (const auto& [blob, name] : names) {
    take_item(rest);  // The file's name.
    take_item(rest);  // The attribute's name.
    if (take_item(rest) == "unspecified") {
      list += blob + '\n';
    } else {
      contents_[blob] = run({"cat-file", "--filters", "--path=" + name, blob});
    }
  }
  const std::string output =
      list.empty() ? "" : run({"cat-file", "--batch=%(objectsize) %(objectname)"}, list);
  for (rest = output; !rest.empty();) {
    const std::string_view header = take_line(rest);
    const std::size_t space = header.find(' ');
    const auto size = parse_integer<std::size_t>(header.substr(0, space));
    if (!size || *size >= rest.size()) {
      throw std::runtime_error("git cat-file failed: " + printable(header));
    }
    contents_[std::string(header.substr(space + 1))] = rest.substr(0, *size);
    rest.remove_prefix(*size + 1);
  }
}

ReadFile commit_reader(std::shared_ptr<GitHistory> history, std::string commit) {
  return [history = std::move(history), commit = std::move(commit)](const Path& file) {
    const std::string* content = history->find(commit, file);
    return content != nullptr ? *content : read_file(file);
  };
}

}  // namespace projsim
