// Reads and writes one model file in the cache, which has the layout of Hugging Face's own client. In a model's folder:
//
//   refs/REVISION            the commit that the revision last named
//   blobs/HASH               a file's content
//   snapshots/COMMIT/FILE    a link to its blob
//   .no_exist/COMMIT/FILE    empty, if that commit has no such file
//
// A plain web server reports no commit. Its files are stored by address, in a folder that other clients ignore:
//
//   .unversioned/ADDRESS/files/FILE      the content
//   .unversioned/ADDRESS/versions/FILE   the headers that tell whether it has changed, or "absent"
#pragma once

#include "io/hub/hub.h"

namespace everygrad::io {

/// `place` and `host` must outlive this object, and it must outlive the futures that it returns. If `place` has no
/// cache folder, it finds and stores nothing.
class HubCache {
 public:
  HubCache(const HubPlace& place, std::string file, const HubHost& host)
      : place_(place), file_(std::move(file)), host_(host) {}

  /// Returns whether the commit has the file, or nothing if the cache does not know. If it does, the host holds the
  /// file.
  Future<std::optional<bool>> find(std::string commit) const;
  /// Looks the file up using only the cache, for when the hub is unreachable.
  Future<std::optional<HubFile>> find_offline() const;
  /// Returns true, and has the host hold the blob, if the cache has one with this hash.
  Future<bool> find_blob(const std::string& hash) const;
  /// Returns true, and has the host hold the file, if the cache has this version from a plain web server.
  Future<bool> find_unversioned(std::string version) const;

  /// Stores the held file: as a blob if the hub gave a hash, and otherwise directly in the snapshot.
  Future<> keep(std::string commit, std::string hash) const;
  /// Links the file in the commit's snapshot to a blob.
  Future<> link(std::string commit, std::string hash) const;
  Future<> keep_unversioned(std::string version) const;
  /// Records that the file does not exist. `commit` is empty if the answer came from a plain web server.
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
