#pragma once

#include "everygrad/io/files.h"

namespace everygrad::io {

/// Opens a file on the disk. Its reads block, so their futures are ready.
FileReader open_file(const std::string& path);

}  // namespace everygrad::io
