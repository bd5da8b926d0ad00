#include "pretrained/speech_task.h"

#include <cctype>

#include "io/json_fields.h"

namespace everygrad::pretrained {
namespace {

/// A fine-tuned model's files often give a language's English name, where the token has its code.
constexpr std::string_view kLanguageCodes =
    ",english=en,chinese=zh,german=de,spanish=es,russian=ru,korean=ko,french=fr,japanese=ja,portuguese=pt,"
    "turkish=tr,polish=pl,catalan=ca,dutch=nl,arabic=ar,swedish=sv,italian=it,indonesian=id,hindi=hi,finnish=fi,"
    "vietnamese=vi,hebrew=he,ukrainian=uk,greek=el,malay=ms,czech=cs,romanian=ro,danish=da,hungarian=hu,tamil=ta,"
    "norwegian=no,thai=th,urdu=ur,croatian=hr,bulgarian=bg,lithuanian=lt,latin=la,maori=mi,malayalam=ml,welsh=cy,"
    "slovak=sk,telugu=te,persian=fa,latvian=lv,bengali=bn,serbian=sr,azerbaijani=az,slovenian=sl,kannada=kn,"
    "estonian=et,macedonian=mk,breton=br,basque=eu,icelandic=is,armenian=hy,nepali=ne,mongolian=mn,bosnian=bs,"
    "kazakh=kk,albanian=sq,swahili=sw,galician=gl,marathi=mr,punjabi=pa,sinhala=si,khmer=km,shona=sn,yoruba=yo,"
    "somali=so,afrikaans=af,occitan=oc,georgian=ka,belarusian=be,tajik=tg,sindhi=sd,gujarati=gu,amharic=am,"
    "yiddish=yi,lao=lo,uzbek=uz,faroese=fo,haitian creole=ht,pashto=ps,turkmen=tk,nynorsk=nn,maltese=mt,"
    "sanskrit=sa,luxembourgish=lb,myanmar=my,tibetan=bo,tagalog=tl,malagasy=mg,assamese=as,tatar=tt,hawaiian=haw,"
    "lingala=ln,hausa=ha,bashkir=ba,javanese=jw,sundanese=su,cantonese=yue,burmese=my,valencian=ca,flemish=nl,"
    "haitian=ht,letzeburgesch=lb,pushto=ps,panjabi=pa,moldavian=ro,moldovan=ro,sinhalese=si,castilian=es,"
    "mandarin=zh,";

/// Takes a name, a code or a token, and returns the token, such as "<|fr|>".
std::string language_token(std::string language) {
  for (char& letter : language) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (const size_t at = kLanguageCodes.find(concat(",", language, "=")); at != std::string_view::npos) {
    const std::string_view rest = kLanguageCodes.substr(at + language.size() + 2);
    language = rest.substr(0, rest.find(','));
  }
  return language.starts_with("<|") ? language : concat("<|", language, "|>");
}

/// Older files fix the prompt by pairs of a position and a token.
std::optional<int64_t> forced_token(const HubConfig& settings, int64_t position) {
  for (const io::Json& pair : io::field_of(settings.json(), "forced_decoder_ids")) {
    if (pair.is_array() && pair.size() == 2 && pair[0] == position && pair[1].is_number_unsigned())
      return pair[1].get<int32_t>();
  }
  return std::nullopt;
}

}  // namespace

SpeechTask choose_speech_task(const HubConfig& settings, const GenerateOptions& options) {
  const std::string language = options.language.value_or(settings.text("language", ""));
  const std::string task = options.task.value_or(settings.text("task", ""));
  if (!settings.flag("is_multilingual", false)) {
    check((language.empty() || language_token(language) == "<|en|>") && (task.empty() || task == "transcribe"),
          "generate: this model only transcribes English");
    return {};
  }
  SpeechTask chosen;
  if (language.empty() && task.empty()) chosen = {forced_token(settings, 1), forced_token(settings, 2)};
  const auto look_up = [&](const char* table, const char* what, const std::string& key) {
    check(settings.object(table).has(key.c_str()), "generate: the model has no ", what, " \"", key, "\"");
    return settings.object(table).integer(key.c_str(), 0);
  };
  if (!language.empty()) chosen.language = look_up("lang_to_id", "language", language_token(language));
  if (!chosen.task) chosen.task = look_up("task_to_id", "task", task.empty() ? "transcribe" : task);
  return chosen;
}

}  // namespace everygrad::pretrained
