// A tokenizer of each kind that real models have, and chat templates, against what transformers gave.
#include "everygrad/everygrad.h"
#include "support/backends.h"
#include "support/errors.h"
#include "support/hub_fixtures.h"
#include "tokenizers/text_stream.h"
#include "tokenizers/tokenizer.h"

namespace everygrad::testing {
namespace {

io::Tokenizer tokenizer_of(const Json& record) {
  return pretrained::tokenizer(folder_of(tokenizer_files_of(record))).get();
}

Json rows_of(const Tensor& tensor) {
  Json rows;
  for (const Tensor& row : tensor.unbind(0)) rows.push_back(row.to_vector<int32_t>());
  return rows;
}

class Tokenizers : public ::testing::Test {
 protected:
  std::string render(const std::string& chat_template, const std::string& content = "Hi") const {
    return smol_.apply_chat_template({{"user", content}}, {.chat_template = chat_template});
  }

  DefaultDevice use_{shared_device("cpu")};
  std::vector<Json> records_ = tokenizer_records();
  io::Tokenizer smol_ = tokenizer_of(records_.at(3));
};

TEST_F(Tokenizers, EncodeAndDecodeAsTransformersDoes) {
  for (const Json& record : records_) {
    SCOPED_TRACE(record.at("name").get<std::string>());
    const io::Tokenizer tokenizer = tokenizer_of(record),
                        saved = pretrained::tokenizer(folder_of(io::tokenizer_files(tokenizer))).get();
    const auto texts = record.at("texts").get<std::vector<std::string>>();
    for (size_t i = 0; i < texts.size(); ++i) {
      const auto ids = record.at("ids").at(i).get<std::vector<int64_t>>();
      EXPECT_EQ(tokenizer.encode(texts[i]), ids) << texts[i];
      EXPECT_EQ(saved.encode(texts[i]), ids) << texts[i];
      EXPECT_EQ(tokenizer.decode(ids), record.at("decoded").at(i).get<std::string>());
      EXPECT_EQ(tokenizer.decode(ids, true), record.at("without_special").at(i).get<std::string>());
    }
    const io::EncodedBatch batch = tokenizer.encode_batch(
        {&texts[2], &texts[5]}, {.text_pair = {&texts[3], &texts[6]}, .truncation = true, .max_length = 21});
    EXPECT_EQ(rows_of(batch.input_ids), record.at("pairs").at("input_ids"));
    EXPECT_EQ(rows_of(batch.attention_mask), record.at("pairs").at("attention_mask"));
    EXPECT_EQ(rows_of(batch.token_type_ids), record.at("pairs").at("token_type_ids"));
  }
}

TEST_F(Tokenizers, PadOnEitherSide) {
  const io::EncodedBatch batch = smol_.encode_batch({"1", "123"}, {.padding_side = "left", .pad_to_multiple_of = 4});
  EXPECT_EQ(rows_of(batch.attention_mask), Json::parse("[[0, 0, 0, 1], [0, 1, 1, 1]]"));
  EXPECT_EQ(batch.input_ids[0][0].item<int64_t>(), smol_.pad_token_id());
}

TEST_F(Tokenizers, StreamTheTextThatTheyDecode) {
  const std::string text = "the tea 東京🙂 is hot";
  for (const size_t kind : {3, 6, 8}) {
    const io::Tokenizer tokenizer = tokenizer_of(records_.at(kind));
    const std::vector<int32_t> tokens = io::encode_int32(tokenizer, text, false),
                               prompt = io::encode_int32(tokenizer, "the", false);
    io::TextStream stream(tokenizer, prompt, {}, {});
    std::string streamed = "the";
    for (const int32_t token : std::span(tokens).subspan(prompt.size())) streamed += stream.push(token);
    EXPECT_EQ(streamed + stream.finish(), text);
  }
}

TEST_F(Tokenizers, RenderTemplatesAsJinjaDoes) {
  const std::vector<Json> records = read_records(source_path("tests/fixtures/hub/chat_templates.jsonl"));
  std::vector<io::ChatMessage> messages;
  for (const Json& text : records[0].at("messages")) {
    auto fields = nlohmann::ordered_json::parse(text.get<std::string>());
    io::ChatMessage& message = messages.emplace_back(fields.at("role"), fields.at("content"));
    fields.erase("role");
    fields.erase("content");
    message.fields.json = fields.dump();
  }
  for (const Json& record : std::span(records).subspan(1)) {
    const io::ChatOptions options{true, {records[0].at("variables")}, record.at("template").get<std::string>()};
    EXPECT_EQ(smol_.apply_chat_template(messages, options), record.at("text").get<std::string>())
        << record.at("template");
  }
}

TEST_F(Tokenizers, NeverRunAMessageAsATemplate) {
  EXPECT_EQ(render("{{ messages[0].content }}", "{{ 1 + 1 }}{% endfor %}"), "{{ 1 + 1 }}{% endfor %}");
}

TEST_F(Tokenizers, StopATemplateThatWouldNotEndOrWouldGrowWithoutLimit) {
  for (const char* runaway :
       {"{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "{{ 'x' * 10 ** 12 }}", "{{ range(10 ** 12) | length }}",
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{% set n = namespace(s='x') %}{% for a in range(99) %}{% set n.s = n.s + n.s %}{% endfor %}"}) {
    EXPECT_THROW(render(runaway), Error) << runaway;
  }
  EXPECT_THROW(render("{{ " + std::string(100'000, '(')), Error);
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"must alternate"},
                     [&] { render("{{ raise_exception('Roles must alternate') }}"); }));
  EXPECT_TRUE(
      throws(ErrorKind::invalid_argument, {"no chat template"}, [&] { smol_.apply_chat_template({{"user", "Hi"}}); }));
}

TEST_F(Tokenizers, MarkALastReplysReasoningAndNoneOfItsPrompt) {
  const io::ChatOptions options{
      .chat_template =
          "{% for m in messages %}{{ m.role }}:\n\n{% if m.reasoning_content %}({{ m.reasoning_content }}){% endif %}"
          "{{ m.content }}</s>{% endfor %}{{ 'assistant:\n\n' if add_generation_prompt }}"};
  std::vector<io::ChatMessage> chat{{"user", "tea?"}, {"assistant", "hot", {R"({"reasoning_content": "why"})"}}};
  const io::EncodedChat encoded = smol_.encode_chat(chat, options);
  const auto first = encoded.input_ids.end() - std::ranges::count(encoded.assistant_mask, 1);
  EXPECT_EQ(smol_.decode({first, encoded.input_ids.end()}), "(why)hot</s>");
  chat.push_back({"user", "more"});
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"cannot tell"}, [&] { smol_.encode_chat(chat, options); }));
}

TEST_F(Tokenizers, FollowOrRefuseTheFilesBesideThem) {
  io::Files files = tokenizer_files_of(records_.at(3));
  const auto load = [&] { return pretrained::tokenizer(folder_of(files)).get(); };
  files["tokenizer_config.json"] = bytes_from(R"({"added_tokens_decoder": {"400": {"content": "<new>"}}})");
  EXPECT_EQ(load().encode("<new>"), std::vector<int64_t>{400});
  files["tokenizer_config.json"] = bytes_from(R"({"split_special_tokens": true})");
  EXPECT_TRUE(throws(ErrorKind::format, {"split_special_tokens"}, load));
  files = {{"vocab.json", bytes_from("{}")},
           {"merges.txt", {}},
           {"config.json", bytes_from(R"({"model_type": "roberta"})")}};
  EXPECT_TRUE(throws(ErrorKind::format, {"tokenizer.json", "roberta"}, load));
}

TEST_F(Tokenizers, RefuseARunOfMarksThatWouldTakeLongToSort) {
  std::string text = "x";
  for (int i = 0; i < 600; ++i) text += "\u0301\u0316";
  EXPECT_TRUE(throws(ErrorKind::invalid_argument, {"2400 bytes of combining marks"},
                     [&] { tokenizer_of(records_[0]).encode(text); }));
}

TEST_F(Tokenizers, MarkTheAssistantsTokens) {
  const std::vector<io::ChatMessage> chat{
      {"user", "tea?"}, {"assistant", "the tea"}, {"user", "the tea"}, {"assistant", "is hot"}};
  for (const char* chat_template :
       {"{% for m in messages %}<s>{{ m.role }}\n{{ m.content }}</s>\n{% endfor %}{% if add_generation_prompt "
        "%}<s>assistant\n{% endif %}",
        "{% for m in messages %}<s>{{ m.role }}\n{% if m.role == 'user' %}{{ m.content }}</s>{% else %}"
        "{% generation %}{{ m.content }}</s>{% endgeneration %}{% endif %}{% endfor %}"}) {
    const io::ChatOptions options{.chat_template = chat_template};
    const io::EncodedChat encoded = smol_.encode_chat(chat, options);
    EXPECT_EQ(encoded.input_ids, smol_.encode(smol_.apply_chat_template(chat, options), false));
    std::vector<int64_t> marked;
    for (size_t i = 0; i < encoded.input_ids.size(); ++i) {
      if (encoded.assistant_mask[i] != 0) marked.push_back(encoded.input_ids[i]);
    }
    EXPECT_EQ(smol_.decode(marked), "the tea</s>is hot</s>");
  }
}

}  // namespace
}  // namespace everygrad::testing
