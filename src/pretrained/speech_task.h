// Chooses the language and the task that Whisper is prompted with.
#pragma once

#include "everygrad/pretrained.h"
#include "pretrained/hub_config.h"

namespace everygrad::pretrained {

/// Two tokens. A model of English alone has neither. With only a task, the language is to be detected.
struct SpeechTask {
  std::optional<int64_t> language, task;
};

/// `settings` is the content of generation_config.json, which the `options` overrule.
SpeechTask choose_speech_task(const HubConfig& settings, const GenerateOptions& options);

}  // namespace everygrad::pretrained
