// Reads a sheet of an .xlsx workbook, as the records that saving it as CSV would give. Numbers keep all their digits,
// and dates are written as in ISO 8601.
#pragma once

#include "everygrad/io/files.h"
#include "io/text/csv.h"

namespace everygrad::io {

struct Sheet {
  Records records;
  /// Which sheet was read, if there was a choice.
  std::vector<std::string> notes;
};

/// Without a `name`, it reads the first visible sheet.
Future<Sheet> read_sheet(Bytes workbook, std::optional<std::string> name);

}  // namespace everygrad::io
