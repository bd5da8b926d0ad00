// The addresses of the Hugging Face hub, for the native downloader and for a binding's.
#pragma once

#include "everygrad/io/files.h"

namespace everygrad::io {

/// Where a model's files are. Both end with a slash.
struct HubPlace {
  std::string url;
  /// Below the cache.
  std::string folder;
};

/// Internal: `text` for a URL. Letters, digits, "-_." and those of `kept` stay as they are.
std::string percent_encoded(std::string_view text, std::string_view kept = {});

/// Throws unless the name and the revision are safe as parts of both.
HubPlace hub_place(const std::string& name, const std::string& revision, const std::string& endpoint);

}  // namespace everygrad::io
