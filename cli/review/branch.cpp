#include "cli/review/branch.h"

#include "cli/system/git.h"
#include "io/file/problem.h"

namespace projsim {

Branch::Branch(std::string revision, const std::vector<Path>& goldens)
    : revision_(std::move(revision)),
      base_(git_line({"merge-base", "--end-of-options", revision_, "HEAD"})) {
  const Path top = checkout_root();
  history_ = std::make_shared<GitHistory>(top);
  std::vector<std::string> list_goldens{"ls-files", "-z", "--others", "--full-name", "--"};
  for (const Path& path : goldens) {
    list_goldens.push_back(to_string(path));
  }
  for (const auto& untracked :
       {git_list(list_goldens),
        git_list({"ls-files", "-z", "--others", "--exclude-standard"}, top)}) {
    for (const std::string& name : untracked) {
      changes_[top / path_from_text(name)] = Status::kAdded;
    }
  }
  const std::vector<std::string> listing =
      git_list({"diff", "-z", "--name-status", "--no-renames", "--no-relative", base_, "--"}, top);
  for (std::size_t i = 0; i + 1 < listing.size(); i += 2) {
    changes_[top / path_from_text(listing[i + 1])] =
        listing[i] == "A" ? Status::kAdded : Status::kEditedOrRemoved;
  }
}

std::vector<Path> Branch::changed_files() const {
  const Path here = canonical_path(std::filesystem::current_path());
  std::vector<Path> files;
  files.reserve(changes_.size());
  for (const auto& [file, status] : changes_) {
    files.push_back(file.lexically_proximate(here));
  }
  return files;
}

bool Branch::has_changed(const Path& file) const { return changes_.contains(canonical_path(file)); }

bool Branch::had(const Path& file) const {
  const auto change = changes_.find(canonical_path(file));
  return change == changes_.end() ? std::filesystem::exists(file)
                                  : change->second != Status::kAdded;
}

void Branch::require_path(const Path& path) const {
  if (!std::filesystem::exists(path) && git({"ls-tree", base_, "--", to_string(path)}).empty()) {
    throw FileError({.file = to_string(path),
                     .message = "there is no such golden or folder, now or at " + revision_});
  }
}

void Branch::prefetch(std::vector<Path> files) const {
  std::erase_if(files, [&](const Path& file) { return !has_changed(file); });
  history_->prefetch(base_, files);
}

std::string Branch::read_old(const Path& file) const {
  if (!has_changed(file)) {
    return read_file(file);
  }
  const std::string* content = history_->find(base_, file);
  if (content == nullptr) {
    throw FileError({.file = to_string(file), .message = "there is no such file at " + revision_});
  }
  return *content;
}

Path path_from_here(const Path& file) {
  return canonical_path(file).lexically_proximate(canonical_path(std::filesystem::current_path()));
}

}  // namespace projsim
