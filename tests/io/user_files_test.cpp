// Dates, JSON Lines, workbooks, chats and recordings, as people save them.
#include "support/user_files.h"

#include "everygrad/everygrad.h"
#include "io/audio/audio.h"
#include "io/text/chats.h"
#include "io/text/written_date.h"
#include "support/errors.h"
#include "support/fixtures.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

using Texts = std::vector<std::string>;
constexpr ErrorKind kFormat = ErrorKind::format;

/// The date in each order, or "-".
std::string readings(std::string_view text) {
  const std::optional<io::WrittenDate> date = io::read_date(text);
  if (!date) return "none";
  Texts all;
  for (const double days : date->days) all.push_back(std::isnan(days) ? "-" : io::iso_date(days));
  return all[0] == all[1] && all[1] == all[2] ? all[0] : concat(all[0], "|", all[1], "|", all[2]);
}

TEST(Dates, AreReadInTheirUsualSpellings) {
  for (const char* text :
       {"2021-03-04 21:05:00", "2021-03-04T21:05:00.123Z", "2021-03-04T21:05+01:00", "20210304T210500",
        "20210304210500", "2021/3/4 9:05 PM", "04.03.2021 21:05", "4 Mar 2021, 21:05", "04-MAR-21 21:05",
        "March 4th, 2021 at 9:05\u202fpm", "Thu, 04 Mar 2021 21:05:00 +0000", "2021年3月4日 21:05",
        "Thu Mar  4 21:05:00 2021", "2021-03-04 21:05:00 UTC"}) {
    EXPECT_EQ(readings(text), "2021-03-04 21:05:00") << text;
  }
  for (const char* text : {"2021-03", "03/2021", "Mar 2021", "Mar-21", "1.3.21", "20210301"})
    EXPECT_EQ(readings(text), "2021-03-01 00:00:00") << text;
  EXPECT_EQ(readings("12:30 am"), "1970-01-01 00:30:00");
  EXPECT_EQ(readings("3/4/05"), "2005-04-03 00:00:00|2005-03-04 00:00:00|-");
  EXPECT_EQ(readings("13/04/99"), "1999-04-13 00:00:00|-|-");
  for (const char* text : {"", "2021", "1.2.3", "2021-02-30", "12345678", "10731", "202103", "2021,5", "1 999", "May",
                           "25:00", "3-4", "1999.5", "10 m", "a-1-2", "555-12-3456", "2021-03-04 and more"}) {
    EXPECT_EQ(readings(text), "none") << text;
  }
}

io::Table table(const std::string& file, const io::TableOptions& options = {}) {
  return io::open_table(io::bytes_of(file), options).get();
}

TEST(JsonTables, HaveAColumnForEachField) {
  const std::string first = R"({"b": 1.5, "a": {"x": "}\"{"}})", second = R"({"b": NaN, "c": [1, true]})";
  for (const std::string& file :
       {concat("\xef\xbb\xbf", first, "\r\n\r\n", second), concat("[\n ", first, ",\n ", second, "\n]\n")}) {
    const io::Table read = table(file);
    EXPECT_EQ(read.columns(), (Texts{"b", "a.x", "c"}));
    EXPECT_EQ(read.text("a.x"), (Texts{"}\"{", ""}));
    EXPECT_EQ(read.text("c"), (Texts{"", "[1,true]"}));
    EXPECT_EQ(read.numbers("b")[0], 1.5);
  }
  EXPECT_TRUE(throws(kFormat, {"line 3"}, [&] { table(first + "\n\n{\"b\": 2\n" + second); }));
  EXPECT_TRUE(throws(kFormat, {"line 2", "not a JSON object"}, [&] { table(first + "\nb,c\n"); }));
  EXPECT_TRUE(throws(kFormat, {"cut short"}, [&] { table("[" + first); }));
}

TEST(Workbooks, GiveWhatTheirCellsShow) {
  const std::string texts =
      "<si><t>when</t></si><si><r><t>R&amp;D</t></r><r><t xml:space='preserve'> &#233;</t></r><rPh><t>x</t></rPh></si>";
  const std::string rows =
      R"(<row r="1"><c t="inlineStr"><is><t>Title</t></is></c></row>)"
      R"(<row r="3"><c r="B3" t="s"><v>0</v></c><c r="C3" t="s"><v>1</v></c><c r="D3" t="str"><f>A1</f><v>ok</v></c></row>)"
      R"(<row r="4"><c r="B4" s="1"><v>44259</v></c><c r="C4" s="4"><v>0.30000000000000004</v></c><c r="D4" t="b"><v>1</v></c></row>)"
      R"(<row r="5"><c r="B5" s="2"><v>44259.75</v></c><c r="C5" t="e"><v>#N/A</v></c><c r="D5" t="b"><v>0</v></c></row>)"
      R"(<row r="6"><c r="A6" s="1"/><c r="B6" s="3"><v>0.5</v></c></row><row r="7"/>)";
  const io::Table read = table(workbook(rows, texts));
  EXPECT_EQ(read.columns(), (Texts{"when", "R&D é", "ok"}));
  EXPECT_EQ(read.text("when"), (Texts{"2021-03-04 00:00:00", "2021-03-04 18:00:00", "12:00:00"}));
  EXPECT_EQ(read.text("R&D é"), (Texts{"0.3", "#N/A", ""}));
  EXPECT_EQ(read.text("ok"), (Texts{"TRUE", "FALSE", ""}));
  EXPECT_EQ(read.file_row(0), 4);
  EXPECT_EQ(table(workbook(rows, texts, R"(<workbookPr date1904="1"/>)")).text("when")[0], "2025-03-05 00:00:00");
  EXPECT_EQ(table(workbook(rows, texts), {.sheet = "notes"}).columns(), Texts{"note"});

  EXPECT_TRUE(
      throws(kFormat, {"no sheet \"Costs\"", "\"Sales\""}, [&] { table(workbook(rows, texts), {.sheet = "Costs"}); }));
  EXPECT_TRUE(throws(kFormat, {"B3", "damaged"}, [&] { table(workbook(rows)); }));
  EXPECT_TRUE(throws(kFormat, {"A1", "never computed"},
                     [&] { table(workbook(R"(<row><c r="A1"><f>1+1</f><v/></c></row>)")); }));
  EXPECT_TRUE(throws(kFormat, {"not an .xlsx"}, [] { io::open_table(io::write_zip({{"a.csv", {}}})).get(); }));
}

/// The first chat, and after a bar its rejected form.
std::string chat_in(const std::string& file) {
  const io::Chats chats = io::read_chats(io::bytes_of(file));
  std::string text;
  for (const io::ChatMessage& message : chats.list()[0].messages)
    text += concat(message.role[0] == 'a' ? "A:" : message.role, message.content, " ");
  for (const io::ChatMessage& message : chats.list()[0].rejected) text += concat("|", message.content);
  return text;
}

TEST(Chats, AreReadInEachOfTheirForms) {
  const std::string user = R"({"role": "user", "content": "Q"})", good = R"({"role": "assistant", "content": "yes"})",
                    bad = R"({"role": "assistant", "content": "no"})";
  for (const std::string& file :
       {concat(R"({"messages": [)", user, ",", good, "]}"),
        concat(R"({"prompt": [)", user, R"(], "completion": [)", good, "]}"),
        concat(R"({"prompt": "Q", "completion": "yes"})"),
        concat(R"([{"instruction": "Q", "input": "", "output": "yes"}])"),
        concat(R"({"conversations": [{"from": "human", "value": "Q"}, {"from": "gpt", "value": "yes"}]})"),
        concat(R"({"messages": [{"role": "user", "content": [{"type": "text", "text": "Q"}]},)", good, "]}")}) {
    EXPECT_EQ(chat_in(file), "userQ A:yes ") << file;
  }
  EXPECT_EQ(chat_in(R"({"history": [["a", "b"]], "question": "Q", "context": "C", "answer": "yes"})"),
            "usera A:b userQ\n\nC A:yes ");
  EXPECT_EQ(chat_in(R"({"system": "S", "instruction": "Q", "input": "I", "output": 4})"), "systemS userQ\n\nI A:4 ");
  for (const std::string& file :
       {concat(R"({"prompt": "Q", "chosen": "yes", "rejected": "no"})"),
        concat(R"({"prompt": [)", user, R"(], "chosen": [)", good, R"(], "rejected": [)", bad, "]}"),
        concat(R"({"prompt": "Q", "chosen": [)", user, ",", good, R"(], "rejected": [)", user, ",", bad, "]}")}) {
    EXPECT_EQ(chat_in(file), "userQ A:yes |Q|no") << file;
  }
}

TEST(Chats, ThatCannotBeLearntAreNamed) {
  const std::string fine = "{\"prompt\": \"Q\", \"completion\": \"A\"}\n";
  const std::pair<std::string, const char*> cases[] = {
      {R"({"text": "Q"})", "it has \"text\""},
      {R"({"messages": [{"role": "user", "content": "Q"}]})", "no answer"},
      {R"({"prompt": "Q", "chosen": "A"})", "only one of"},
      {R"({"prompt": "Q", "chosen": "A", "rejected": "B"})", "a file of its own"},
      {R"({"messages": [{"role": "user", "content": [{"type": "image"}]}]})", "not text"},
      {R"({"prompt": "Q", "completion": "A)", "not as it should be"}};
  for (const auto& wrong : cases)
    EXPECT_TRUE(throws(kFormat, {"line 2", wrong.second}, [&] { chat_in(fine + wrong.first); }));
  EXPECT_TRUE(throws(kFormat, {"not a file of chats"}, [] { chat_in("prompt,completion\nQ,A\n"); }));
  EXPECT_TRUE(throws(kFormat, {"--chat"}, [&] { tasks::text_job(fine + fine); }));
}

/// The largest difference from a sine, away from both ends.
double distance_from_sine(const std::vector<float>& samples, double hertz, double height) {
  double most = 0;
  for (size_t i = 800; i < 3200; ++i)
    most = std::max(most, std::abs(samples.at(i) -
                                   height * std::sin(2 * std::numbers::pi * hertz * static_cast<double>(i) / 16000)));
  return most;
}

TEST(Audio, EveryFormatAndRateGivesTheSameSound) {
  const auto decoded = [](std::span<const std::byte> file) { return io::decode_audio(file).get().to_vector<float>(); };
  for (const int rate : {8000, 16000, 22050, 96000})
    EXPECT_LT(distance_from_sine(decoded(io::bytes_of(tone(440, 0.25, rate))), 440, 0.5), 1e-3) << rate;
  // Each is a quarter of a second at 44.1 kHz, with 440 Hz at full scale on the left, and silence on the right.
  for (const char* name : {"tone.flac", "tone.ogg", "tone.mp3"})
    EXPECT_LT(
        distance_from_sine(decoded(io::read_file((source_path("tests/fixtures/sounds") / name).string())), 440, 0.5),
        0.03)
        << name;
  // What the new rate cannot hold is removed, and not folded down.
  EXPECT_LT(distance_from_sine(decoded(io::bytes_of(tone(11000, 0.25, 48000))), 0, 0), 1e-3);

  const std::pair<std::string, const char*> cases[] = {{"", "empty"},
                                                       {"%PDF-1.7", "PDF"},
                                                       {"some words", "not a WAV"},
                                                       {tone(440, 0), "no sound"},
                                                       {tone(1, 2, 100), "100 samples"}};
  for (const auto& wrong : cases)
    EXPECT_TRUE(throws(kFormat, {wrong.second}, [&] { decoded(io::bytes_of(wrong.first)); }));
}

TEST(Audio, AFewUnreadableFilesAreListedAndLeftOut) {
  const Scratch folder;
  for (int i = 0; i < 8; ++i) folder.write(concat(i % 2 ? "high/" : "low/", i, ".wav"), tone(440, 0.01));
  folder.write("low/notes.txt", "not a recording");
  folder.write("low/bad.mp3", "not a recording");
  const auto read = [&] { return io::read_audio(io::open_folder(folder.path())).get(); };
  EXPECT_EQ(read().files().size(), 8U);
  ASSERT_EQ(read().notes().size(), 1U);
  EXPECT_NE(read().notes()[0].find("low/bad.mp3"), std::string::npos);
  folder.write("middle/bad.wav", "");
  EXPECT_TRUE(throws(kFormat, {"middle/bad.wav", "no file of its class"}, read));
  for (const char* name : {"high/a.wav", "high/b.wav"}) folder.write(name, "");
  EXPECT_TRUE(throws(kFormat, {"over a tenth"}, read));
}

}  // namespace
}  // namespace everygrad::testing
