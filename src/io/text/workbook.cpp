// A workbook is a zip archive of XML files, as ECMA-376 describes. Its cells refer to a list of shared texts, and a
// date is a number of days whose style has a date's format.
#include "io/text/workbook.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "base/text.h"
#include "io/tensors/stored.h"
#include "io/tensors/zip.h"
#include "io/text/table_cells.h"
#include "io/text/unicode.h"
#include "io/text/written_date.h"
#include "io/text/xml.h"

namespace everygrad::io {
namespace {

enum class Format : uint8_t { number, date, time };

/// What a sheet's cells refer to.
struct Workbook {
  std::vector<std::string> texts;
  /// Of each style.
  std::vector<Format> formats;
  bool counts_from_1904 = false;
};

size_t to_index(std::string_view digits) {
  size_t index = SIZE_MAX;
  std::from_chars(digits.data(), digits.data() + digits.size(), index);
  return index;
}

/// Returns no bytes if the archive lacks the file.
Future<Bytes> read_part(const std::vector<ZipListing>& files, std::string name) {
  constexpr uint64_t kLargestPart = uint64_t{1} << 30;
  const auto found = std::ranges::find(files, name, &ZipListing::name);
  if (found == files.end()) co_return Bytes();
  check_format(found->size <= kLargestPart, "its part ", name, " unpacks to ", format_bytes(found->size),
               ", and the most is 1 GiB; save the sheet as CSV");
  co_return co_await unzip(*found);
}

/// Reads the text of the element `name`, which the cursor has opened. It leaves out any guide to its pronunciation.
std::string read_rich_text(XmlCursor& xml, std::string_view name) {
  std::string text;
  for (bool is_guide = false; !xml.closes(name) && xml.next();) {
    is_guide = (is_guide || xml.opens("rPh")) && !xml.closes("rPh");
    if (xml.opens("t") && !is_guide) text += xml.text();
  }
  // Excel writes a carriage return in this way.
  constexpr std::string_view kReturn = "_x000D_";
  std::string plain;
  size_t start = 0;
  for (size_t at = 0; (at = text.find(kReturn, start)) != text.npos; start = at + kReturn.size())
    plain.append(text, start, at - start).append("\r");
  plain.append(text, start);
  unify_line_ends(plain);
  check_format(is_utf8(plain), "it holds a text that is not valid UTF-8");
  return plain;
}

/// Classifies a format such as `dd/mm/yy;@` by its letters outside quotes and brackets. A duration stays a number.
Format format_of(std::string_view code) {
  if (mentions(code, "[h") || mentions(code, "[m]") || mentions(code, "[mm]") || mentions(code, "[s"))
    return Format::number;
  std::string letters;
  for (size_t i = 0; i < code.size(); ++i) {
    const char letter = code[i];
    if (letter == '"' || letter == '[') i = std::min(code.find(letter == '[' ? ']' : '"', i + 1), code.size());
    if (letter == '\\' || letter == '_' || letter == '*') ++i;
    letters += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  if (letters.find_first_of("dy") != letters.npos || mentions(letters, "mmm")) return Format::date;
  return letters.find_first_of("hs") != letters.npos ? Format::time : Format::number;
}

std::vector<Format> read_formats(std::string_view styles) {
  // The standard numbers these formats.
  std::map<size_t, Format> by_id;
  for (const size_t id : {14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58}) by_id[id] = Format::date;
  for (const size_t id : {18, 19, 20, 21, 32, 33, 45, 47}) by_id[id] = Format::time;
  std::vector<Format> formats;
  bool is_in_list = false;
  for (XmlCursor xml(styles); xml.next() && !xml.closes("cellXfs");) {
    is_in_list = is_in_list || xml.opens("cellXfs");
    if (xml.opens("numFmt")) by_id[to_index(xml.attribute("numFmtId"))] = format_of(xml.attribute("formatCode"));
    if (is_in_list && xml.opens("xf")) formats.push_back(by_id[to_index(xml.attribute("numFmtId"))]);
  }
  return formats;
}

std::string number_text(const std::string& value, Format format, const Workbook& book) {
  if (value.empty()) return value;
  const double number = std::strtod(value.c_str(), nullptr);
  constexpr double kLastDay = 2'958'465, kDaysFrom1900 = 25'569, kDaysFrom1904 = 24'107;
  if (format != Format::number && number >= 0 && number <= kLastDay) {
    const std::string text = iso_date(number - (book.counts_from_1904 ? kDaysFrom1904 : kDaysFrom1900));
    return format == Format::time && number < 1 ? text.substr(text.find(' ') + 1) : text;
  }
  // A spreadsheet shows 15 digits, and stores 17.
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.15g", number);
  return value.find('.') != value.npos ? digits : value;
}

/// Reads the cell that the cursor has opened.
std::string read_cell(XmlCursor& xml, const Workbook& book) {
  const std::string type = xml.attribute("t"), place = xml.attribute("r");
  const size_t style = to_index(xml.attribute("s"));
  std::string value;
  bool has_formula = false;
  while (!xml.closes("c") && xml.next()) {
    has_formula = has_formula || xml.opens("f");
    if (xml.opens("v")) value = xml.text();
    if (xml.opens("is")) value = read_rich_text(xml, "is");
  }
  check_format(!has_formula || !value.empty() || type == "str", "the cell ", place,
               " has a formula that was never computed; open the file in a spreadsheet program, and save it");
  if (type == "s") {
    check_format(to_index(value) < book.texts.size(), "the cell ", place, " is damaged");
    return book.texts[to_index(value)];
  }
  if (type == "b") return value == "1" ? "TRUE" : "FALSE";
  if (!type.empty() && type != "n") return value;
  return number_text(value, style < book.formats.size() ? book.formats[style] : Format::number, book);
}

/// The index of the column of a cell such as "AB12", or `fallback` if the cell does not say.
size_t column_of(std::string_view place, size_t fallback) {
  size_t number = 0;
  for (const char letter : place.substr(0, 3)) {
    if (letter >= 'A' && letter <= 'Z') number = 26 * number + (letter - 'A' + 1);
  }
  return number > 0 ? number - 1 : fallback;
}

Records read_rows(std::string_view sheet, const Workbook& book) {
  Records records;
  std::vector<std::string> cells;
  size_t row = 0, column = 0, width = 0;
  for (XmlCursor xml(sheet); xml.next();) {
    if (xml.opens("row")) {
      const size_t stated = to_index(xml.attribute("r"));
      row = stated <= UINT32_MAX ? stated : row + 1;
      column = 0;
      cells.clear();
    }
    if (xml.opens("c")) {
      column = column_of(xml.attribute("r"), column) + 1;
      std::string text = read_cell(xml, book);
      if (text.empty()) continue;
      cells.resize(std::max(cells.size(), column));
      cells[column - 1] = std::move(text);
    }
    if (xml.closes("row")) {
      width = std::max(width, cells.size());
      check_extent(width, records.list.size(), sheet.size());
      records.add(static_cast<uint32_t>(row), cells);
    }
  }
  records.pad_to(width);
  return records;
}

/// Returns the id of the chosen sheet's part.
std::string choose_sheet(std::string_view index, const std::optional<std::string>& wanted, Workbook& book,
                         std::vector<std::string>& notes) {
  std::string id, chosen, names;
  int64_t visible = 0;
  for (XmlCursor xml(index); xml.next();) {
    // An extension may have a second tag of this name.
    if (xml.opens("workbookPr") && (xml.attribute("date1904") == "1" || xml.attribute("date1904") == "true"))
      book.counts_from_1904 = true;
    if (!xml.opens("sheet")) continue;
    const std::string name = xml.attribute("name");
    const bool is_visible = !mentions(xml.attribute("state"), "hidden");
    if (is_visible && ++visible <= 20) names += concat(names.empty() ? "" : ", ", in_quotes(name));
    if (id.empty() && (wanted ? same_but_for_case(name, *wanted) : is_visible)) {
      id = xml.attribute("id");
      chosen = name;
    }
  }
  check_format(visible > 0 || !id.empty(), "it is an Excel workbook with no visible sheet; it may be damaged");
  check_format(!id.empty(), "it has no sheet ", in_quotes(wanted.value_or("")), ", only ", names);
  if (!wanted && visible > 1) {
    notes.push_back(concat("read the sheet ", in_quotes(chosen), " of ", names,
                           "; name another with --sheet or the option `sheet`"));
  }
  return id;
}

}  // namespace

Future<Sheet> read_sheet(Bytes workbook, std::optional<std::string> name) {
  const std::vector<ZipListing> files = list_zip(workbook);
  const Bytes index = co_await read_part(files, "xl/workbook.xml");
  check_format(!index.empty(), "it is a zip archive, and not an .xlsx workbook",
               std::ranges::count(files, "content.xml", &ZipListing::name) > 0
                   ? "; it looks like an OpenDocument file, so save it as .xlsx or CSV"
                   : "; unpack it first");
  Workbook book;
  Sheet sheet;
  const std::string id = choose_sheet(as_text(index), name, book, sheet.notes);

  const Bytes links = co_await read_part(files, "xl/_rels/workbook.xml.rels");
  std::string sheet_path, texts_path, styles_path;
  for (XmlCursor xml(as_text(links)); xml.next();) {
    const std::string target = xml.attribute("Target"), type = xml.attribute("Type");
    const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
    if (xml.attribute("Id") == id) sheet_path = path;
    if (type.ends_with("/sharedStrings")) texts_path = path;
    if (type.ends_with("/styles")) styles_path = path;
  }
  const Bytes texts = co_await read_part(files, texts_path);
  for (XmlCursor xml(as_text(texts)); xml.next();) {
    if (xml.opens("si")) book.texts.push_back(read_rich_text(xml, "si"));
  }
  const Bytes styles = co_await read_part(files, styles_path);
  book.formats = read_formats(as_text(styles));
  const Bytes cells = co_await read_part(files, sheet_path);
  sheet.records = read_rows(as_text(cells), book);
  co_return sheet;
}

}  // namespace everygrad::io
