// Fine-tunes a pretrained encoder to tell what a request asks for, with LoRA and in mixed precision. It prints the
// intent of a new request. ENCODER is a folder with the files of sentence-transformers/all-MiniLM-L6-v2.
//
//   text_classifier ENCODER examples/requests.csv "Is it going to snow"
#include <everygrad/everygrad.h>

#include <iostream>

namespace eg = everygrad;

int main(int count, char** arguments) try {
  if (count != 4) throw std::invalid_argument("usage: text_classifier ENCODER TABLE REQUEST");
  eg::set_default_device(eg::Device::open());
  const eg::tasks::Pipeline encoder = eg::tasks::from_pretrained(eg::io::open_folder(arguments[1])).get();
  const eg::io::Table table = eg::io::read_table(eg::io::read_file(arguments[2]));

  const eg::tasks::Job job = eg::tasks::table_job(table, "intent", {.base = encoder, .lora_rank = 8},
                                                  {.epochs = 2, .precision = eg::DType::float16});
  std::cout << "steps: " << job.trainer()->fit().get().step << '\n';

  const std::string row = std::string("request\n") + arguments[3];
  const eg::io::Table request =
      eg::io::read_table(std::as_bytes(std::span(row)), {.delimiter = "\t", .quoting = false});
  std::cout << "intent: " << job.pipeline().predict(request).get()[0].label << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
