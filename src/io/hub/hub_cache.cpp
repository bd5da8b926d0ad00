#include "io/hub/hub_cache.h"

#include <algorithm>

#include "io/tensors/stored.h"
#include "io/text/text_codecs.h"

namespace everygrad::io {
namespace {

constexpr const char* kAbsent = "absent";

}  // namespace

Future<std::optional<bool>> HubCache::find(std::string commit) const {
  const bool is_held = co_await hold(concat("snapshots/", commit, "/", file_));
  if (is_held) co_return true;
  const std::optional<std::string> absence = co_await read(concat(".no_exist/", commit, "/", file_));
  co_return absence ? std::optional(false) : std::nullopt;
}

Future<std::optional<HubFile>> HubCache::find_offline() const {
  const std::optional<std::string> version = co_await read(unversioned_path("versions"));
  if (version && *version != kAbsent) {
    const bool is_held = co_await hold(unversioned_path("files"));
    if (is_held) co_return HubFile{true, place_.commit};
  }
  if (place_.commit.empty()) {
    std::string commit = (co_await read(concat("refs/", place_.revision))).value_or("");
    std::erase_if(commit, [](unsigned char c) { return c <= ' '; });
    if (is_plain_word(commit)) {
      const std::optional<bool> exists = co_await find(commit);
      if (exists) co_return HubFile{*exists, commit};
    }
  }
  if (version == kAbsent) co_return HubFile{false, place_.commit};
  co_return std::nullopt;
}

Future<bool> HubCache::find_blob(const std::string& hash) const { return hold(concat("blobs/", hash)); }

Future<bool> HubCache::find_unversioned(std::string version) const {
  const std::optional<std::string> kept = co_await read(unversioned_path("versions"));
  if (version.empty() || kept != version) co_return false;
  co_return co_await hold(unversioned_path("files"));
}

Future<> HubCache::keep(std::string commit, std::string hash) const {
  if (hash.empty()) {
    co_await save_held(concat("snapshots/", commit, "/", file_));
  } else {
    co_await save_held(concat("blobs/", hash));
    co_await link(commit, hash);
  }
}

Future<> HubCache::link(std::string commit, std::string hash) const {
  if (place_.folder.empty()) co_return;
  std::string target = "../../";
  for (auto depth = std::ranges::count(file_, '/'); depth > 0; --depth) target += "../";
  const std::string path = concat(place_.folder, "/snapshots/", commit, "/", file_);
  target += concat("blobs/", hash);
  co_await host_.link(path, target);
}

Future<> HubCache::keep_unversioned(std::string version) const {
  // The version is cleared first, so that it never describes other content.
  co_await write(unversioned_path("versions"), "");
  const bool is_kept = co_await save_held(unversioned_path("files"));
  if (is_kept) co_await write(unversioned_path("versions"), version);
}

Future<> HubCache::record_absence(const std::string& commit) const {
  if (commit.empty()) return write(unversioned_path("versions"), kAbsent);
  return write(concat(".no_exist/", commit, "/", file_), "");
}

Future<> HubCache::record_commit(std::string commit) const {
  const std::string path = concat("refs/", place_.revision);
  const std::optional<std::string> recorded = co_await read(path);
  if (recorded != commit) co_await write(path, commit);
}

std::string HubCache::unversioned_path(const char* kind) const {
  // The address leaves out any password that the endpoint holds.
  std::string_view server = place_.endpoint;
  server.remove_prefix(server.find("//") + 2);
  const size_t password_end = server.substr(0, server.find('/')).rfind('@');
  if (password_end != server.npos) server.remove_prefix(password_end + 1);
  const std::string address = concat(server, place_.commit.empty() ? place_.revision : place_.commit);
  return concat(".unversioned/", percent_encode(address), "/", kind, "/", file_);
}

Future<bool> HubCache::hold(std::string path) const {
  if (place_.folder.empty()) co_return false;
  path = concat(place_.folder, "/", path);
  const HeldFile held = co_await host_.hold(path);
  co_return held.size.has_value();
}

Future<bool> HubCache::save_held(std::string path) const {
  if (place_.folder.empty()) co_return false;
  path = concat(place_.folder, "/", path);
  const HeldFile kept = co_await host_.keep(path);
  co_return kept.size.has_value();
}

Future<std::optional<std::string>> HubCache::read(std::string path) const {
  if (place_.folder.empty()) co_return std::nullopt;
  path = concat(place_.folder, "/", path);
  const std::optional<Bytes> bytes = co_await host_.read_small(path);
  if (!bytes) co_return std::nullopt;
  co_return std::string(as_text(*bytes));
}

Future<> HubCache::write(std::string path, std::string text) const {
  if (place_.folder.empty()) co_return;
  path = concat(place_.folder, "/", path);
  Bytes bytes;
  append(bytes, bytes_of(text));
  co_await host_.write_small(path, bytes);
}

}  // namespace everygrad::io
