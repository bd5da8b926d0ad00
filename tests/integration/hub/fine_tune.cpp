// Fine-tunes a language model with LoRA, for language_model.test.ts. It takes the model's name on the hub and a folder,
// which has the first adapter and the batches. It prints each loss, and saves the result there in every form.
#include <cstdio>

#include "everygrad/everygrad.h"

namespace eg = everygrad;

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape): the test shows the error.
  if (count != 3) return 2;
  const std::string name = arguments[1], folder = arguments[2];
  eg::set_default_device(eg::Device::open({.kind = eg::DeviceKind::cpu}));
  const eg::io::Folder hub = eg::io::open_hub(name);
  const auto model = eg::pretrained::load(hub).get();
  const eg::io::Adapter first = eg::io::load_adapter(eg::io::open_folder(folder + "/first")).get();
  eg::nn::LoRA lora(*model, first.options);
  lora.load_adapter_state_dict(first.state_dict);
  lora.train();

  const eg::StateDict batches = eg::io::load_file(folder + "/batches.safetensors").tensors;
  eg::optim::AdamW optimizer(lora.parameters(), {.lr = 1e-3});
  for (int64_t step = 0; step < batches.at("tokens").size(0); ++step) {
    optimizer.zero_grad();
    const eg::Tensor loss =
        model->loss(batches.at("tokens")[step], batches.at("labels")[step], {batches.at("mask")[step]});
    loss.backward();
    optimizer.step();
    std::printf("%f\n", loss.item<double>());
  }

  const eg::io::Tokenizer tokenizer = eg::pretrained::tokenizer(hub).get();
  eg::pretrained::save(*model, eg::io::create_folder(folder + "/merged"), {tokenizer}).get();
  for (const auto& [file, bytes] : eg::io::save_adapter(lora, name).get())
    eg::io::write_file(folder + "/tuned/" += file, bytes);
  for (const std::string type : {"F16", "Q8_0", "Q4_0"}) {
    eg::pretrained::save_gguf(*model, tokenizer, eg::io::create_folder(folder), {type, type + ".gguf"}).get();
  }
}
