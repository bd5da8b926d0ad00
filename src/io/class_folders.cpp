#include "io/class_folders.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/fingerprint.h"
#include "base/text.h"
#include "io/named.h"
#include "io/tensors/stored.h"
#include "io/text/spelling.h"

namespace everygrad::io {
namespace {

/// A file's path, and the suffix of that path that is still to be parsed.
struct Entry {
  std::string_view path, rest;
};
using Entries = std::vector<Entry>;
/// Files grouped by the next folder in their paths. Files with no further folder are under "".
using Subfolders = std::map<std::string_view, Entries>;

Subfolders subfolders_of(const Entries& entries) {
  Subfolders subfolders;
  for (const auto& [path, rest] : entries) {
    const size_t slash = rest.find('/');
    subfolders[slash == rest.npos ? "" : rest.substr(0, slash)].push_back({path, rest.substr(slash + 1)});
  }
  return subfolders;
}

/// The kind of split that a folder holds, in order of preference.
enum class Role : uint8_t { training, validation, test, none };

/// Splits a folder's name into its role and its remaining words, the stem. "seg_train" is training, with the stem
/// "seg".
std::pair<Role, std::string> read_name(std::string_view name) {
  static const std::map<std::string_view, Role> kRoles = {
      {"train", Role::training},        {"training", Role::training},
      {"val", Role::validation},        {"valid", Role::validation},
      {"dev", Role::validation},        {"validate", Role::validation},
      {"validation", Role::validation}, {"test", Role::test},
      {"testing", Role::test},          {"eval", Role::test},
      {"evaluation", Role::test},       {"holdout", Role::test}};
  constexpr std::string_view kFillers[] = {"dataset", "set",      "data",   "images", "image", "imgs",
                                           "img",     "pictures", "photos", "split",  "audio", "clips"};
  std::vector<std::string> words(1);
  for (size_t i = 0; i < name.size(); ++i) {
    const auto letter = static_cast<unsigned char>(name[i]);
    const bool is_letter = std::isalpha(letter) != 0 || letter >= 0x80;
    const bool follows_lower = i > 0 && std::islower(static_cast<unsigned char>(name[i - 1])) != 0;
    if (!is_letter || (std::isupper(letter) != 0 && follows_lower)) words.emplace_back();
    if (is_letter) words.back() += static_cast<char>(std::tolower(letter));
  }
  std::pair<Role, std::string> read{Role::none, ""};
  for (std::string_view word : words) {
    const auto* filler = std::ranges::find_if(kFillers, [&](std::string_view own) { return word.ends_with(own); });
    if (filler != std::end(kFillers)) word.remove_suffix(filler->size());
    const auto role = kRoles.find(word);
    if (role != kRoles.end() && read.first == Role::none) {
      read.first = role->second;
    } else {
      read.second += word;
    }
  }
  return read;
}

/// Returns the subfolders whose names denote splits, by role. "test_tube" counts only next to a "train_tube".
std::multimap<Role, std::string_view> find_splits(const Subfolders& subfolders) {
  std::map<std::string, std::multimap<Role, std::string_view>> by_stem;
  for (const auto& [name, entries] : subfolders) {
    if (const auto [role, stem] = read_name(name); role != Role::none) by_stem[stem].emplace(role, name);
  }
  std::multimap<Role, std::string_view> splits;
  for (auto& [stem, alike] : by_stem) {
    if (stem.empty() || alike.begin()->first != alike.rbegin()->first) splits.merge(alike);
  }
  return splits;
}

bool has_class_folders(const Entries& entries) {
  return std::ranges::any_of(entries, [](const Entry& entry) { return entry.rest.find('/') != entry.rest.npos; });
}

/// Descends through folders that contain only one other folder, as unpacked archives often do.
Subfolders below_wrappers(const Entries& entries) {
  Subfolders subfolders = subfolders_of(entries);
  while (subfolders.size() == 1 && !subfolders.contains("")) {
    Subfolders inner = subfolders_of(subfolders.begin()->second);
    if (inner.contains("")) break;
    subfolders = std::move(inner);
  }
  return subfolders;
}

/// The class folders of the training split and of the held-out split.
using Layout = std::pair<Subfolders, Subfolders>;

/// Returns the layout if every class has its own splits, as in "cat/train/1.jpg".
std::optional<Layout> splits_within_classes(const Subfolders& classes) {
  Layout layout;
  for (const auto& [name, entries] : classes) {
    const Subfolders inner = subfolders_of(entries);
    const auto splits = find_splits(inner);
    if (splits.size() != inner.size() || splits.count(Role::training) != 1) return std::nullopt;
    layout.first[name] = inner.at(splits.begin()->second);
    if (splits.size() > 1) layout.second[name] = inner.at(std::next(splits.begin())->second);
  }
  return layout;
}

Layout find_layout(const Folder& folder, const Subfolders& top, const FileKind& kind) {
  const auto splits = find_splits(top);
  const auto as_classes = [&] { return splits_within_classes(top).value_or(Layout{top, {}}); };
  if (splits.empty()) return as_classes();
  const std::string_view first = splits.begin()->second;
  const bool has_classes = has_class_folders(top.at(first));
  if (splits.size() == 1 && top.size() > 1) {
    // "train" is a class next to "bus", but a split next to a folder of the same classes or of loose files.
    if (!has_classes || splits_within_classes(top)) return as_classes();
    const Subfolders own = below_wrappers(top.at(first));
    const auto has_own_classes = [&](const auto& other) {
      const auto is_own = [&](const auto& inner) { return inner.first.empty() || own.contains(inner.first); };
      return std::ranges::all_of(below_wrappers(other.second), is_own);
    };
    check_format(splits.begin()->first == Role::training && std::ranges::all_of(top, has_own_classes),
                 label_of(folder, first),
                 " may be a class or a split; give the folder that holds the classes' folders, ",
                 "and rename that class if it is one");
  }
  check_format(has_classes, label_of(folder, first), " is a split, and not a class; ", "put its ", kind.plural,
               " into a folder for each class, below it");
  check_format(splits.count(Role::training) <= 1, folder.name, " has more than one folder for training, such as ",
               first, "; give one of them, or join them");
  Layout layout{below_wrappers(top.at(first)), {}};
  // A split of loose files has no labels, so it cannot be used for evaluation.
  const auto held = std::find_if(std::next(splits.begin()), splits.end(),
                                 [&](const auto& split) { return has_class_folders(top.at(split.second)); });
  if (held == splits.end()) return layout;
  layout.second = subfolders_of(top.at(held->second));
  if (!layout.first.contains(layout.second.begin()->first)) layout.second = below_wrappers(top.at(held->second));
  return layout;
}

/// Visits a file, and adds it to the fingerprint. Returns the error if it cannot be read.
Future<std::optional<Error>> visit_file(const Folder& folder, const LabelledFile& file, bool is_test,
                                        const FileVisitor& visit, Fingerprint& fingerprint) {
  try {
    const Bytes bytes = co_await read_needed(folder, file.path);
    Future<> visiting = named_later(label_of(folder, file.path), visit(bytes, is_test));
    co_await visiting;
    fingerprint.add(std::span(bytes));
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::format && error.kind() != ErrorKind::io) throw;
    co_return error;
  }
  co_return std::nullopt;
}

}  // namespace

bool has_extension(std::string_view name, std::initializer_list<std::string_view> extensions) {
  const std::string_view own = name.substr(std::min(name.rfind('.'), name.size()));
  return std::ranges::any_of(extensions, [&](std::string_view known) { return same_but_for_case(own, known); });
}

std::vector<std::string> paths_of(const std::vector<LabelledFile>& files) {
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const LabelledFile& file : files) paths.push_back(file.path);
  return paths;
}

ClassFolders find_class_folders(const Folder& folder, const FileKind& kind) {
  Entries samples;
  for (const std::string& file : folder.files) {
    const bool is_hidden = file.starts_with('.') || file.find("/.") != file.npos || file.find("__MACOSX/") != file.npos;
    if (kind.is_name(file) && !is_hidden) samples.push_back({file, file});
  }
  if (samples.empty()) fail(ErrorKind::io, folder.name, " ", kind.if_absent);
  const auto [training, test] = find_layout(folder, below_wrappers(samples), kind);

  ClassFolders found;
  std::map<std::string, int32_t> by_key;
  for (const auto& [name, entries] : training) {
    const auto [known, is_new] = by_key.try_emplace(caseless_key(name), found.classes.size());
    // If classes differ only in case, such as "a" and "A", each matches only its exact name.
    if (!is_new) known->second = -1;
    found.classes.emplace_back(name);
  }
  const auto label = [&](const Subfolders& classes, std::vector<LabelledFile>& files) {
    for (const auto& [name, entries] : classes) {
      const std::string example = label_of(folder, entries[0].path);
      check_format(!name.empty(), example, " has no class: each class needs a folder of its own");
      const auto exact = std::ranges::lower_bound(found.classes, name, std::less<>());
      const auto alike = by_key.find(caseless_key(name));
      const int32_t place = exact != found.classes.end() && *exact == name
                                ? static_cast<int32_t>(exact - found.classes.begin())
                            : alike != by_key.end() ? alike->second
                                                    : -1;
      check_format(place >= 0, example, " is of a class that has no ", kind.plural, " to train on");
      for (const Entry& entry : entries) files.push_back({std::string(entry.path), place});
    }
  };
  label(training, found.training);
  label(test, found.test);
  return found;
}

Future<std::string> read_each_file(const Folder& folder, ClassFolders& layout, const FileVisitor& visit) {
  const size_t most_left_out = std::max<size_t>((layout.training.size() + layout.test.size()) / 10, 3);
  Fingerprint fingerprint;
  std::vector<std::string> causes(layout.classes.size());
  for (const bool is_test : {false, true}) {
    std::vector<LabelledFile>& files = is_test ? layout.test : layout.training;
    std::vector<LabelledFile> kept;
    std::vector<int32_t> labels;
    for (const LabelledFile& file : files) {
      const std::optional<Error> error = co_await visit_file(folder, file, is_test, visit, fingerprint);
      if (!error) {
        kept.push_back(file);
        labels.push_back(file.label);
        continue;
      }
      causes[file.label] = error->what();
      if (layout.notes.size() == most_left_out)
        fail(error->kind(), error->what(), "; over a tenth of the files cannot be read");
      layout.notes.push_back(concat("left out ", error->what()));
    }
    fingerprint.add(std::span<const int32_t>(labels));
    for (int32_t label = 0; !is_test && label < std::ssize(causes); ++label)
      check_format(std::ranges::binary_search(labels, label), causes[label], "; no file of its class can be read");
    files = std::move(kept);
  }
  co_return fingerprint.text();
}

}  // namespace everygrad::io
