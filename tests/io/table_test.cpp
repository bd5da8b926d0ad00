// Tables as people save them give the same cells as a clean one, or an error that names the row.
#include <cmath>

#include "everygrad/io.h"
#include "everygrad/random.h"
#include "io/tensors/stored.h"
#include "support/errors.h"

namespace everygrad::testing {
namespace {

using namespace std::string_literals;
using Texts = std::vector<std::string>;

io::Table table(const std::string& text, const io::TableOptions& options = {}) {
  return io::read_table(io::bytes_of(text), options);
}

/// With -1 for what is missing.
std::vector<double> numbers(const io::Table& source, const char* column) {
  std::vector<double> values = source.numbers(column);
  for (double& value : values) value = std::isnan(value) ? -1 : value;
  return values;
}

std::string utf16(const std::u16string& text) { return {reinterpret_cast<const char*>(text.data()), 2 * text.size()}; }

TEST(Table, EveryWayOfSavingOneGivesTheSame) {
  for (
      const std::string& text : {
          "city,area\n\"Köln, Süd\",1234.5\nParis,\nOslo,-0.25\n"s,
          "\xef\xbb\xbf"
          "city;area\r\nKöln, Süd;1.234,5\r\nParis;\r\nOslo;-0,25"s,
          "city\tarea\rKöln, Süd\t1 234,5\rParis\tN/A\rOslo\t−0,25\r"s,
          "Homes;\nExported 2024-01-02;\n;\ncity;area\n\nKöln, Süd;1234,5\n;\nParis;NA\nOslo;(0,25)\n\n\n"s,
          "sep=|\ncity|area\nKöln, Süd|1'234.5\nParis|?\nOslo|-25%\n"s,
          "# homes\n\"city\", \"area\" ,,\n \"Köln, Süd\" ,\"$1,234.50\",,\n Paris ,  ,,\ncity,area,,\nOslo,-2.5E-1,,\n"s,
          ",City,AREA\n,\"Köln, Süd\",\"1234,5\"\n,Paris,null\n,Oslo,\"-0,25 €\"\n"s,
          utf16(u"\ufeffcity\tarea\r\nKöln, Süd\t1234.5\r\nParis\t\r\nOslo\t-.25\r\n"),
      }) {
    SCOPED_TRACE(text);
    const io::Table read = table(text);
    EXPECT_EQ(read.columns().size(), 2U);
    EXPECT_EQ(read.text("city"), (Texts{"Köln, Süd", "Paris", "Oslo"}));
    EXPECT_EQ(numbers(read, "area"), (std::vector{1234.5, -1.0, -0.25}));
    EXPECT_TRUE(read.is_numeric("area") && !read.is_numeric("city"));
  }
}

TEST(Table, QuotesHoldDelimitersQuotesAndLineBreaks) {
  const io::Table read = table("a,b\n\"x,\"\"y\"\"\nz\",1\n5\" nail,2\n\"So\" he said,3\n");
  EXPECT_EQ(read.text("a"), (Texts{"x,\"y\"\nz", "5\" nail", "\"So\" he said"}));
  EXPECT_EQ(read.file_row(1), 3);
}

TEST(Table, AStrayQuoteJoinsNoRows) {
  const Texts titles = {"\"Classic", "plain", "screen 24\""};
  EXPECT_EQ(table("a\tb\n\"Classic\t1\nplain\t2\nscreen 24\"\t3\n").text("a"), titles);
  EXPECT_EQ(table("a\tb\n\"Classic\t1\nplain\t2\n").size(), 2);
  const std::string commas = "a,b\n\"Classic,1\nplain,2\nscreen 24\",3\n";
  EXPECT_EQ(table(commas, {.quoting = false}).text("a"), titles);
  EXPECT_EQ(table(commas, {.quoting = true}).size(), 1);
  EXPECT_EQ(table("a,b\n\"Hello, Ann\nbye\",1\n\"Yes, please\",2\n").size(), 2);
}

TEST(Table, RowsThatArePassedOverAreNamed) {
  EXPECT_EQ(table("Homes\na,b\n1,2\na,b\n3,4\n").notes(),
            (Texts{"passed over 1 row above row 2, as a title", "passed over 1 row with the header again"}));
  EXPECT_EQ(table("1,,\n,2,3\n4,5,6\n7,8,9\n1,2,3\n", {.header = false}).size(), 5);
}

TEST(Table, AMarkOrAnOptionNamesTheEncoding) {
  EXPECT_EQ(table("a\n\xe3\xf0\xf3\xf8\xe0\n", {.encoding = "windows-1251"}).text("a"), Texts{"груша"});
  EXPECT_EQ(table("a\n\x80 \xe9\n", {.encoding = "windows-1252"}).text("a"), Texts{"€ é"});
  EXPECT_EQ(table("a\n\x97\x9c\n", {.encoding = "shift_jis"}).text("a"), Texts{"梨"});
  EXPECT_EQ(table("\xef\xbb\xbf"
                  "a\né\n",
                  {.encoding = "windows-1251"})
                .text("a"),
            Texts{"é"});
  EXPECT_TRUE(throws(ErrorKind::format, {"klingon"}, [] { table("a\n1\n", {.encoding = "klingon"}); }));
}

TEST(Table, ANameMatchesInAnyCaseSpacingAndUnicodeForm) {
  EXPECT_EQ(table("Größe  Café,b\n1,2\n").column_name("GRÖSSE cafe\u0301"), "Größe  Café");
}

TEST(Table, PlainNumbersAreRoundedAsStrtodRoundsThem) {
  Generator random{1};
  std::string text = "a\n";
  std::vector<double> expected;
  for (int i = 0; i < 2000; ++i) {
    const std::string cell = concat(i % 2 ? "-" : "", random.next() % 1'000'000, ".", random.next() % 10'000'000'000);
    text += cell + "\n";
    expected.push_back(std::strtod(cell.c_str(), nullptr));
  }
  EXPECT_EQ(table(text).numbers("a"), expected);
}

TEST(Table, OtherColumnsOrAnOptionSettleADecimalMark) {
  EXPECT_EQ(numbers(table("a;b\n1.234;0,5\n"), "a"), std::vector{1234.0});
  EXPECT_EQ(numbers(table("a;b\n1.234;0.5\n"), "a"), std::vector{1.234});
  EXPECT_EQ(numbers(table("a,b\n1.234,5\n"), "a"), std::vector{1.234});
  EXPECT_EQ(numbers(table("a;b\n1.234;5\n", {.decimal = ","}), "a"), std::vector{1234.0});
  EXPECT_EQ(table("1,2\n3,4\n", {.header = false}).text("column 2"), (Texts{"2", "4"}));
}

TEST(Table, WhatIsUnclearIsAnErrorThatNamesTheRow) {
  const std::tuple<std::string, std::string_view, std::string_view> cases[] = {
      {"a;b\n1;2\n1.234;5\n", "row 3", "decimal mark"},
      {"a,b\n\"1,234\",5\n", "row 2", "decimal mark"},
      {"a;b\n1,5;2\n2,5;2\n\n3.25;5\n", "row 5", "decimal comma"},
      {"Title\na,b\n1,2\n3,4\ntwelve,5\n", "row 5", "\"twelve\" is not a number"},
      {"a,b\n1,2\n3,4\n5,6,7\n", "row 4", "3 cells"},
      {"a,b\n1,2,3\n4,5,6\n", "row 2 has 3 cells", "row 1 has 2"},
      {"a,b\n1,2\n3,4\nTotal\n", "row 4", "1 cell"},
      {"a,b\n1,2\n3,\"4\n5,6\n", "row 3", "quote"},
      {"a,b,a\n1,2,3\n", "row 1", "two columns"},
      {"1,2\n3,4\n", "row 1", "header"},
      {"a,b\n", "no rows", ""},
      {"x,y\n1,2\n", "no column \"a\"", "\"y\""},
      {"a,b\n\"Classic,1\nplain,2\nscreen 24\",3\n", "row 2", "--no-quoting"},
      {"a,b\n1,K\xf6ln\n", "line 2 is not valid UTF-8", "--text-encoding"},
      {"a\0,\0b\0\n\0"s, "zero bytes", "UTF-16LE"},
      {"%PDF-1.4\n1 0 obj\n", "PDF", ""},
      {"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0"s, ".xls", ""},
      {"PK\3\4\0\0\0\0\0\0\1\1"s, "spreadsheet", ""},
  };
  for (const auto& row : cases) {
    EXPECT_TRUE(throws(ErrorKind::format, {std::get<1>(row), std::get<2>(row)}, [&] {
      table(std::get<0>(row)).numbers("a");
    })) << std::get<0>(row);
  }
}

}  // namespace
}  // namespace everygrad::testing
