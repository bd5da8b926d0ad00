// One file of a model, in the cache that Hugging Face's own client keeps. Below the model's folder:
//
//   refs/REVISION            the commit that the revision last named
//   blobs/HASH               a file's content
//   snapshots/COMMIT/FILE    a link to its blob
//   .no_exist/COMMIT/FILE    empty, if that commit has no such file
//
// A plain web server states no commit. What it gives is kept apart, by its address, where no other client looks:
//
//   .unversioned/ADDRESS/files/FILE      the content
//   .unversioned/ADDRESS/versions/FILE   the headers that tell whether it has changed, or "absent"
#pragma once

#include "io/hub/hub.h"

namespace everygrad::io {

/// The place and the host must outlive it, and it must outlive each wait. With no cache it finds and keeps nothing.
class HubCache {
 public:
  HubCache(const HubPlace& place, std::string file, const HubHost& host)
      : place_(place), file_(std::move(file)), host_(host) {}

  /// Whether the commit has the file, which the host then holds; or none if the cache does not know.
  Future<std::optional<bool>> find(std::string commit) const;
  /// What the cache knows when the hub cannot be asked.
  Future<std::optional<HubFile>> find_offline() const;
  /// Whether there is content with that hash, which the host then holds.
  Future<bool> find_blob(const std::string& hash) const;
  /// Whether there is that version from a plain web server, which the host then holds.
  Future<bool> find_unversioned(std::string version) const;

  /// Keeps the held file, under its hash if the hub states one.
  Future<> keep(std::string commit, std::string hash) const;
  /// Makes a blob the commit's file.
  Future<> link(std::string commit, std::string hash) const;
  Future<> keep_unversioned(std::string version) const;
  /// The commit is empty if the answer came from a plain web server.
  Future<> record_absence(const std::string& commit) const;
  Future<> record_commit(std::string commit) const;

 private:
  std::string unversioned_path(const char* kind) const;
  Future<bool> hold(std::string path) const;
  Future<bool> save_held(std::string path) const;
  Future<std::optional<std::string>> read(std::string path) const;
  Future<> write(std::string path, std::string text) const;

  const HubPlace& place_;
  std::string file_;
  const HubHost& host_;
};

}  // namespace everygrad::io
