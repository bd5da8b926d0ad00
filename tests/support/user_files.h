// Makes the files that users bring: recordings and workbooks.
#pragma once

#include <cmath>
#include <functional>
#include <numbers>
#include <string>

#include "io/tensors/stored.h"
#include "io/tensors/zip.h"

namespace everygrad::testing {

/// Returns a WAV file of 16 bits. `sample` is given the time in seconds.
inline std::string wav(double seconds, int rate, const std::function<double(double)>& sample) {
  const auto count = static_cast<uint64_t>(seconds * rate), samples_per_second = static_cast<uint64_t>(rate);
  io::Bytes file;
  io::append(file, io::bytes_of("RIFF"));
  io::append_number(file, 36 + 2 * count, 4);
  io::append(file, io::bytes_of("WAVEfmt "));
  const uint64_t fields[] = {16, 0x10001, samples_per_second, 2 * samples_per_second, 0x100002};
  for (const uint64_t field : fields) io::append_number(file, field, 4);
  io::append(file, io::bytes_of("data"));
  io::append_number(file, 2 * count, 4);
  for (uint64_t i = 0; i < count; ++i)
    io::append_number(file, static_cast<uint16_t>(std::lround(32767 * sample(static_cast<double>(i) / rate))), 2);
  return std::string(io::as_text(file));
}

inline std::string tone(double hertz, double seconds = 0.3, int rate = 16000) {
  return wav(seconds, rate, [=](double time) { return std::sin(2 * std::numbers::pi * hertz * time) / 2; });
}

/// Returns an .xlsx file with a hidden sheet, and then the sheet "Sales", which has these `rows` of XML. Its styles are
/// 1 for a date, 2 for a date in a format of its own, 3 for a time, and 4 for money.
inline std::string workbook(const std::string& rows, const std::string& texts = "", const std::string& settings = "") {
  const std::pair<const char*, std::string> parts[] = {
      {"xl/workbook.xml",
       concat("<?xml version='1.0'?><workbook>", settings, R"(<sheets><sheet name="Notes" state="hidden" r:id="a"/>)",
              R"(<sheet name="Sales" sheetId="2" r:id="b"/></sheets></workbook>)")},
      {"xl/_rels/workbook.xml.rels",
       R"(<Relationships><Relationship Id="a" Target="one.xml"/><Relationship Id="b" Target="/xl/two.xml"/>)"
       R"(<Relationship Id="c" Type="x/sharedStrings" Target="texts.xml"/>)"
       R"(<Relationship Id="d" Type="x/styles" Target="styles.xml"/></Relationships>)"},
      {"xl/styles.xml",
       R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]dd/mm/yy\ h:mm"/>)"
       R"(<numFmt numFmtId="165" formatCode="#,##0.00\ &quot;days&quot;;[Red]0"/></numFmts>)"
       R"(<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/>)"
       R"(<xf numFmtId="164"/><xf numFmtId="20"/><xf numFmtId="165"/></cellXfs></styleSheet>)"},
      {"xl/texts.xml", concat("<sst>", texts, "</sst>")},
      {"xl/one.xml", R"(<sheetData><row><c t="str"><v>note</v></c></row><row><c><v>1</v></c></row></sheetData>)"},
      {"xl/two.xml", concat("<worksheet><sheetData>", rows, "</sheetData></worksheet>")}};
  std::vector<io::ZipEntry> entries;
  for (const auto& [name, content] : parts)
    io::append(entries.emplace_back(io::ZipEntry{name, {}}).content, io::bytes_of(content));
  return std::string(io::as_text(io::write_zip(entries)));
}

}  // namespace everygrad::testing
