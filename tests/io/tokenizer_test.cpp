// The settings of a tokenizer.json. The expected ids are those that Hugging Face's tokenizers give.
#include "tokenizers/tokenizer.h"

#include <gtest/gtest.h>

#include "everygrad/pretrained.h"
#include "io/tensors/stored.h"
#include "support/errors.h"
#include "support/fixtures.h"
#include "support/scratch.h"

namespace everygrad::testing {
namespace {

using Tokens = std::vector<int64_t>;

constexpr const char* kVocabulary = R"({"a":0,"b":1,"Ġ":2,"ab":3,"aĠ":4,"ba":5,"<":6,">":7,"_":8,"Ì":9,"ģ":10,"?":11})";

/// The parts of a tokenizer.json that the tests vary, each as JSON.
struct Parts {
  /// Added tokens, which get the ids from 12 on.
  std::vector<std::string> added = {};
  std::string post_processor = "null";
  std::string model = {};
  std::string pre_tokenizer = {};
  std::string decoder = "ByteLevel";
  std::string normalizer = "null";
};

std::string file_of(const Parts& parts) {
  std::string added;
  for (size_t i = 0; i < parts.added.size(); ++i) {
    added += concat(i > 0 ? "," : "", R"({"id":)", 12 + i, R"(,"content":)", parts.added[i], "}");
  }
  return concat(R"({"added_tokens":[)", added, R"(],"post_processor":)", parts.post_processor, R"(,"normalizer":)",
                parts.normalizer, R"(,"decoder":{"type":")", parts.decoder, R"("},"pre_tokenizer":{)",
                parts.pre_tokenizer, R"("type":"ByteLevel"},"model":{)", parts.model, R"("vocab":)", kVocabulary,
                R"(,"merges":["a b","a Ġ"]}})");
}

io::Tokenizer load(const Parts& parts) { return io::load_tokenizer(io::bytes_of(file_of(parts))); }

constexpr const char* kRoberta = R"({"type":"RobertaProcessing","cls":["<",6],"sep":[">",7]})";

// bindings/js/test/tokenizer.test.ts runs the same fixtures on JavaScript's regular expressions.
TEST(Tokenizer, GivesTheRecordedIdsOfHuggingFace) {
  const std::vector<Json> records = read_records(source_path("tests/fixtures/tokenizer.jsonl"));
  ASSERT_FALSE(records.empty());
  for (const Json& record : records) {
    const io::Tokenizer tokenizer = io::load_tokenizer(io::bytes_of(record.at("file").dump()));
    for (const Json& example : record.at("examples")) {
      SCOPED_TRACE(concat(record.at("name").dump(), " ", example.at("text").dump(-1, ' ', true)));
      const auto ids = example.at("ids").get<Tokens>();
      EXPECT_EQ(tokenizer.encode(example.at("text").get<std::string>()), ids);
      EXPECT_EQ(tokenizer.decode(ids), example.value("decoded", example.at("text").get<std::string>()));
    }
  }
}

TEST(Tokenizer, SplitsVeryLongWordsAndRunsOfSpaces) {
  constexpr size_t kLength = 1'000'000;
  EXPECT_EQ(load({}).encode(std::string(kLength, 'b')), Tokens(kLength, 1));
  EXPECT_EQ(load({}).encode(std::string(kLength, ' ') + "b").size(), kLength + 1);
}

TEST(Tokenizer, DecodesAddedTokensLiterally) {
  EXPECT_EQ(load({.added = {R"("Ġé")"}}).decode({2, 12, 9, 10}), " Ġé\u0301");
}

TEST(Tokenizer, AppliesItsPostProcessor) {
  EXPECT_EQ(load({.post_processor = kRoberta}).encode("ab"), (Tokens{6, 3, 7}));
  EXPECT_EQ(load({.post_processor = kRoberta}).encode(""), (Tokens{6, 7}));
  const char* sequence = R"({"type":"Sequence","processors":[{"type":"ByteLevel"},{"type":"TemplateProcessing",
      "single":[{"SpecialToken":{"id":"start"}},{"Sequence":{"id":"A"}},{"SpecialToken":{"id":"end"}}],
      "special_tokens":{"start":{"ids":[6,8]},"end":{"ids":[7]}}}]})";
  EXPECT_EQ(load({.post_processor = sequence}).encode("b"), (Tokens{6, 8, 1, 7}));
}

TEST(Tokenizer, TakesTheLeftmostAndLongestAddedToken) {
  const io::Tokenizer tokenizer = load({.added = {R"("<a")", R"("<a>")", R"("b<")"}});
  EXPECT_EQ(tokenizer.encode("<a><a"), (Tokens{13, 12}));
  EXPECT_EQ(tokenizer.encode("b<a>"), (Tokens{14, 0, 7}));
  // Tokens that are not normalized are cut out first.
  EXPECT_EQ(load({.added = {R"("<a>","normalized":false)", R"("b<")"}}).encode("b<a>"), (Tokens{1, 12}));
}

TEST(Tokenizer, AddedTokensTakeSpacesAndKeepOutOfWords) {
  const io::Tokenizer tokenizer =
      load({.added = {R"("<a>","lstrip":true)", R"("<b>","rstrip":true)", R"("bb","single_word":true)"}});
  EXPECT_EQ(tokenizer.encode("b \u00a0\n<a> b"), (Tokens{1, 12, 2, 1}));
  EXPECT_EQ(tokenizer.encode("b <b> \u3000b"), (Tokens{1, 2, 13, 1}));
  EXPECT_EQ(tokenizer.encode("<b>  <a>"), (Tokens{13, 12}));
  EXPECT_EQ(load({.added = {R"("  ","lstrip":true,"rstrip":true)"}}).encode("a     b"), (Tokens{0, 12, 1}));
  EXPECT_EQ(tokenizer.encode("bb <bb>"), (Tokens{14, 2, 6, 14, 7}));
  EXPECT_EQ(tokenizer.encode("_bb bb\u0301 bba"), (Tokens{8, 1, 1, 2, 1, 1, 9, 10, 2, 1, 1, 0}));
}

TEST(Tokenizer, AppliesTheOptionsOfBytePairs) {
  EXPECT_EQ(load({}).encode("ba a b"), (Tokens{1, 0, 2, 0, 2, 1}));
  EXPECT_EQ(load({.normalizer = R"({"type":"Sequence","normalizers":[]})"}).encode("ab"), Tokens{3});
  EXPECT_EQ(load({.model = R"("ignore_merges":true,)"}).encode("ba"), Tokens{5});
  EXPECT_EQ(load({.pre_tokenizer = R"("use_regex":false,)"}).encode("a b"), (Tokens{4, 1}));
  EXPECT_EQ(load({.model = R"("unk_token":"?",)"}).encode("axyb"), (Tokens{0, 11, 11, 1}));
  EXPECT_EQ(load({.model = R"("unk_token":"?","fuse_unk":true,)"}).encode("axyb"), (Tokens{0, 11, 1}));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"no token"}, [] { load({}).encode("x"); }));
}

TEST(Tokenizer, RefusesByNameWhatItDoesNotApply) {
  const std::pair<Parts, const char*> cases[] = {
      {{.model = R"("end_of_word_suffix":"</w>",)"}, "end_of_word_suffix"},
      {{.model = R"("continuing_subword_prefix":"##",)"}, "continuing_subword_prefix"},
      {{.model = R"("dropout":0.1,)"}, "dropout"},
      {{.post_processor = R"({"type":"Novel"})"}, "post_processor Novel"},
      {{.post_processor = R"({"type":"BertProcessing","cls":["<",6],"sep":[">",99]})"}, "99"},
      {{.decoder = "Metaspace"}, "decoder Metaspace"},
      {{.decoder = "Fuse"}, "decoder Fuse"},
      {{.normalizer = R"({"type":"Novel"})"}, "normalizer Novel"},
      {{.normalizer = R"({"type":"Sequence","normalizers":[{"type":"Novel"}]})"}, "normalizer Novel"},
      {{.model = R"("type":"Novel",)"}, "model Novel"},
      {{.model = R"("novel":1,)"}, "setting \"novel\""},
      {{.pre_tokenizer = R"("novel":true,)"}, "setting \"novel\""},
      {{.post_processor = R"({"type":"ByteLevel","novel":true})"}, "setting \"novel\""},
      {{.post_processor = concat(R"({"type":"Sequence","processors":[)", kRoberta, ",", kRoberta, "]}")},
       "more than one post_processor"},
  };
  for (const auto& refused : cases) {
    EXPECT_TRUE(throws(ErrorKind::format, {refused.second}, [&] { load(refused.first); }));
  }
}

TEST(Tokenizer, InAModelFileItGivesTheTokensThatTheModelWasTrainedWith) {
  const Parts parts{.added = {R"("<a")", R"("<a>")", R"("<b>","lstrip":true)"},
                    .post_processor = kRoberta,
                    .model = R"("ignore_merges":true,)"};
  const std::string text = "ba<a> <b>";
  // The first release saved the file as it found it.
  const io::Tokenizer first = io::load_saved_tokenizer(file_of(parts));
  EXPECT_EQ(first.encode(text), (Tokens{1, 0, 12, 7, 2, 14}));
  EXPECT_EQ(io::load_saved_tokenizer(first.to_json()).encode(text), first.encode(text));
  EXPECT_EQ(io::load_saved_tokenizer(load(parts).to_json()).encode(text), (Tokens{6, 5, 13, 14, 7}));
  EXPECT_EQ(io::load_saved_tokenizer(file_of({.model = R"("end_of_word_suffix":"</w>",)"})).encode("ab"), Tokens{3});
}

TEST(Tokenizer, InAModelFileItIgnoresUnknownSettings) {
  for (const char* model : {R"("novel":1,)", R"("novel":1,"everygrad":{},)"}) {
    EXPECT_EQ(io::load_saved_tokenizer(file_of({.model = model})).encode("ab"), Tokens{3});
  }
}

TEST(Tokenizer, ARepeatedMergeHasItsLaterRankExceptInTheFirstRelease) {
  const std::string file = R"({"model":{"vocab":{"a":0,"b":1,"ab":2,"ba":3},"merges":["a b","b a",["a","b"]]}})";
  EXPECT_EQ(io::load_tokenizer(io::bytes_of(file)).encode("aba"), (Tokens{0, 3}));
  EXPECT_EQ(io::load_saved_tokenizer(file).encode("aba"), (Tokens{2, 0}));
}

TEST(Tokenizer, TheModelsConfigurationSaysWhereATextEnds) {
  const Scratch folder;
  const auto saved_ends = [&] {
    const std::string file = pretrained::tokenizer(io::open_folder(folder.path())).get().to_json();
    EXPECT_EQ(io::load_tokenizer(io::bytes_of(file)).eos_token_ids(), io::load_saved_tokenizer(file).eos_token_ids());
    return io::load_saved_tokenizer(file).eos_token_ids();
  };
  folder.write("tokenizer.json", file_of({.added = {R"("<|endoftext|>")"}}));
  EXPECT_EQ(saved_ends(), Tokens{12});
  folder.write("config.json", R"({"eos_token_id":null})");
  EXPECT_EQ(saved_ends(), Tokens{});
  folder.write("config.json", R"({"eos_token_id":7})");
  EXPECT_EQ(saved_ends(), Tokens{7});
  folder.write("generation_config.json", R"({"do_sample":true})");
  EXPECT_EQ(saved_ends(), Tokens{7});
  folder.write("generation_config.json", R"({"eos_token_id":[11,50256,8]})");
  EXPECT_EQ(saved_ends(), (Tokens{11, 8}));
  folder.write("generation_config.json", R"({"eos_token_id":"end"})");
  EXPECT_TRUE(throws(ErrorKind::format, {"generation_config.json"}, saved_ends));
}

TEST(Tokenizer, OlderFilesKeepTheirAddedTokensApart) {
  const Scratch folder;
  const auto encode = [&] { return pretrained::tokenizer(io::open_folder(folder.path())).get().encode("b <a>"); };
  folder.write("vocab.json", kVocabulary);
  folder.write("merges.txt", "a b\n");
  folder.write("added_tokens.json", R"({"<a>":12})");
  EXPECT_EQ(encode(), (Tokens{1, 2, 12}));
  folder.write("tokenizer_config.json", R"({"added_tokens_decoder":{"12":{"content":"<a>","lstrip":true}}})");
  EXPECT_EQ(encode(), (Tokens{1, 12}));
  folder.write("tokenizer_config.json", R"({"added_tokens_decoder":{"12":{"content":"<a>"}},"add_prefix_space":true})");
  EXPECT_EQ(encode(), (Tokens{2, 1, 2, 12}));
  folder.write("tokenizer_config.json", R"({"add_bos_token":true})");
  EXPECT_TRUE(throws(ErrorKind::format, {"tokenizer_config.json", "add_bos_token"}, encode));
}

TEST(Tokenizer, OfCharactersAllocatesOneTokenForEach) {
  std::string text;
  for (int i = 0; i < 1000; ++i) text += "bé😀a";
  const io::Tokenizer tokenizer = io::character_tokenizer(text);
  const Tokens tokens = tokenizer.encode(text);
  const std::vector<int32_t> narrow = io::encode_int32(tokenizer, text);
  EXPECT_EQ(Tokens(tokens.begin(), tokens.begin() + 4), (Tokens{1, 2, 3, 0}));
  EXPECT_EQ(Tokens(narrow.begin(), narrow.end()), tokens);
  EXPECT_EQ(tokens.capacity(), 4000U);
  EXPECT_EQ(narrow.capacity(), 4000U);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"UTF-8"}, [&] { tokenizer.encode("a\xc3"); }));
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"UTF-8"}, [] { io::character_tokenizer("a\xff"); }));
}

}  // namespace
}  // namespace everygrad::testing
